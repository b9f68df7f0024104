/* Every walk crosses a set's border an odd number of times if just one end is in the set, and otherwise an
 * even number: so with the same parity as the sample walk does. For each corridor on the border take as its
 * slack either its use, or 1 less its use. The sum of the slacks then has the same parity for every walk, and
 * none is negative. If that parity is odd, the sum is at least 1. That is the cut. A domino's slack can stand
 * for the corridors of its line.
 *
 * A border is a circuit through the faces. So a broken cut is an odd circuit whose slacks add up to less
 * than 1, and Dijkstra's search from one of its faces meets itself on the far side, with the two parities
 * unequal. The faces close to a searched one are left out from then on, which keeps the whole near-linear. */
#include "core/exact/bounds/separation.h"
#include "core/heap.h"

enum {
  MOST_SLACK = SLACK_COST * 95 / 100,
  CLOSE = SLACK_COST / 10,
  LONGEST_CIRCUIT = MOST_SLACK + CLOSE,
  CUTS_A_PASSAGE = 3, /* in one round */
  LARGE_FACE = 16,    /* edges */
};

typedef struct {
  int32_t seen;          /* the last search that came here; the rest is of that search */
  int32_t parent, index; /* of the passage from the parent */
  int16_t cost, depth;
  bool is_odd, is_settled;
  bool is_left_out;
} face_mark;

/* Where two branches of the search close an odd circuit. */
typedef struct {
  int32_t faces[2];
  int32_t index;   /* of the passage between them */
  int16_t cost;    /* of that alone */
  bool is_flipped; /* it takes its corridor's greater slack */
} meeting;

typedef struct {
  const survey *survey;
  const passages *passages;
  findings *cuts;
  budget *budget;
  bool skips_large_faces;
  face_mark *marks;
  uint8_t *cuts_through; /* for each passage's index */
  int32_t *path;         /* room for a list of faces */
  int32_t search;
  heap open, cheapest_meetings;
  meeting *meetings;
  size_t meeting_capacity;
} circuit_search;

static bool may_go_on(const circuit_search *s, uint64_t work) {
  return budget_spend(s->budget, work) && !s->cuts->out_of_memory;
}

static bool is_left_out(const circuit_search *s, int32_t face) {
  return s->marks[face].is_left_out ||
         (s->skips_large_faces && dual_graph_edge_count(s->survey->dual, face) >= LARGE_FACE);
}

/* A corridor's other slack has the other parity, so it can always close an odd circuit. */
static void meet(circuit_search *s, int32_t from, const passage *way) {
  const face_mark *here = &s->marks[from], *there = &s->marks[way->to];
  meeting m = {{from, way->to}, way->index, way->cost, (here->is_odd != way->is_odd) == there->is_odd};
  if (m.is_flipped)
    m.cost = (int16_t)(SLACK_COST + 2 - m.cost);
  int32_t cost = here->cost + m.cost + there->cost;
  if (cost >= LONGEST_CIRCUIT || way->index == here->index ||
      (m.is_flipped && way->index >= s->survey->graph->corridor_count))
    return;
  size_t count = s->cheapest_meetings.count;
  if (BUDGET_RESERVE(s->budget, s->meetings, s->meeting_capacity, count + 1) &&
      heap_push(&s->cheapest_meetings, cost, (int32_t)count, s->budget))
    s->meetings[count] = m;
  else
    s->cuts->out_of_memory = true;
}

static void settle(circuit_search *s, int32_t face) {
  const passages *p = s->passages;
  face_mark *here = &s->marks[face];
  here->is_settled = true;
  for (const passage *way = &p->all[p->first[face]]; way < &p->all[p->first[face + 1]]; way++) {
    face_mark *there = &s->marks[way->to];
    bool is_seen = there->seen == s->search;
    int32_t cost = here->cost + way->cost;
    if (is_seen && there->is_settled) {
      meet(s, face, way);
    } else if (2 * cost < LONGEST_CIRCUIT && (is_seen ? cost < there->cost : !is_left_out(s, way->to))) {
      *there = (face_mark){s->search,
                           face,
                           way->index,
                           (int16_t)cost,
                           (int16_t)(here->depth + 1),
                           .is_odd = here->is_odd != way->is_odd};
      s->cuts->out_of_memory |= !heap_push(&s->open, cost, way->to, s->budget);
    }
  }
  budget_spend(s->budget, 2 * (uint64_t)(p->first[face + 1] - p->first[face]));
}

static void write_part(circuit_search *s, int32_t index, bool is_flipped) {
  int32_t corridors = s->survey->graph->corridor_count;
  s->cuts_through[index]++;
  if (index < corridors) {
    bool is_used = s->survey->uses[index] > 0.5F;
    findings_add(s->cuts, is_used != is_flipped ? PART_DISUSE : PART_USE, s->budget);
    findings_add(s->cuts, index, s->budget);
    return;
  }
  const domino *d = &s->passages->dominoes[index - corridors];
  const int32_t *members = &s->passages->lists[d->task].members.numbers[d->members];
  findings_add(s->cuts, PART_DOMINO, s->budget);
  findings_add_set(s->cuts, members, d->first_half, s->budget);
  findings_add_set(s->cuts, members + d->first_half, d->size - d->first_half, s->budget);
  for (int half = 0; half < 2; half++)
    findings_add(s->cuts, d->visited[half], s->budget);
}

/* The circuit goes back along both branches to where they part. */
static void write_cut(circuit_search *s, meeting m) {
  if (s->cuts_through[m.index] >= CUTS_A_PASSAGE)
    return;
  int32_t length = 0, cost = s->marks[m.faces[0]].cost + m.cost + s->marks[m.faces[1]].cost;
  while (m.faces[0] != m.faces[1]) {
    int32_t *deeper = &m.faces[s->marks[m.faces[1]].depth > s->marks[m.faces[0]].depth];
    const face_mark *mark = &s->marks[s->path[length++] = *deeper];
    if (s->cuts_through[mark->index] >= CUTS_A_PASSAGE || !may_go_on(s, 1))
      return;
    *deeper = mark->parent;
  }
  if (cost - 2 * s->marks[m.faces[0]].cost - length > MOST_SLACK)
    return;
  write_part(s, m.index, m.is_flipped);
  while (length > 0)
    write_part(s, s->marks[s->path[--length]].index, false);
  findings_add(s->cuts, PART_END, s->budget);
}

/* Faces that are close cost nothing in the end, since they are left out afterwards. The others are limited.
 */
static void search_from(circuit_search *s, int32_t source) {
  int32_t close_count = 0;
  int64_t allowance =
      (int64_t)s->survey->face_reach * (dual_graph_edge_count(s->survey->dual, source) / SIDES + 1) / 2;
  s->marks[source] = (face_mark){.seen = ++s->search, .index = NO_CORRIDOR};
  s->cuts->out_of_memory |= !heap_push(&s->open, 0, source, s->budget);
  while (s->open.count > 0 && allowance > 0 && may_go_on(s, 10)) {
    heap_entry next = heap_pop(&s->open);
    if (s->marks[next.item].is_settled)
      continue;
    if (next.key <= CLOSE)
      s->path[close_count++] = next.item;
    allowance += next.key <= CLOSE ? 2 : -1;
    settle(s, next.item);
  }
  s->open.count = 0;
  while (close_count > 0)
    s->marks[s->path[--close_count]].is_left_out = true;
  while (s->cheapest_meetings.count > 0 && may_go_on(s, 4))
    write_cut(s, s->meetings[heap_pop(&s->cheapest_meetings).item]);
}

/* A circuit through a face takes two of its passages. */
static bool may_lie_on_circuit(const circuit_search *s, int32_t face) {
  const passages *p = s->passages;
  int32_t least = SLACK_COST, second = SLACK_COST;
  for (const passage *way = &p->all[p->first[face]]; way < &p->all[p->first[face + 1]]; way++) {
    int32_t cost = s->marks[way->to].is_left_out ? SLACK_COST : way->cost;
    int32_t greater = cost > least ? cost : least;
    least = cost < least ? cost : least;
    second = greater < second ? greater : second;
  }
  return least + second <= MOST_SLACK;
}

static bool is_stirred(const circuit_search *s, int32_t face) {
  const dual_graph *dual = s->survey->dual;
  for (int32_t e = dual->first[face]; e < dual->first[face + 1]; e++) {
    const int32_t *ends = s->survey->graph->corridors[dual->edges[e]].ends;
    if (s->survey->is_stirred[ends[0]] && s->survey->is_stirred[ends[1]])
      return true;
  }
  return false;
}

/* Starts anywhere, so that each round finds other cuts. */
static void search_faces(circuit_search *s, int32_t from, int32_t to, int32_t least_edges) {
  int32_t face = from + rng_below(&(rng){s->survey->seed}, to - from);
  for (int32_t left = to - from; left > 0 && may_go_on(s, 1); left--) {
    face = face + 1 < to ? face + 1 : from;
    if (dual_graph_edge_count(s->survey->dual, face) < least_edges || is_left_out(s, face) ||
        !may_go_on(s, 4) || !is_stirred(s, face))
      continue;
    if (may_lie_on_circuit(s, face))
      search_from(s, face);
    s->marks[face].is_left_out = true;
  }
}

static circuit_search begin_search(const survey *s, const passages *p, findings *cuts, budget *b) {
  size_t faces = (size_t)s->dual->count, indices = (size_t)s->graph->corridor_count + (size_t)p->domino_count;
  circuit_search search = {.survey = s,
                           .passages = p,
                           .cuts = cuts,
                           .budget = b,
                           .marks = budget_zalloc(b, faces, sizeof *search.marks),
                           .cuts_through = budget_zalloc(b, indices, sizeof *search.cuts_through),
                           .path = budget_alloc(b, faces, sizeof *search.path)};
  cuts->out_of_memory = !search.marks || !search.cuts_through || !search.path;
  return search;
}

static void end_search(circuit_search *s) {
  void *blocks[] = {s->marks,   s->cuts_through, s->path, s->open.entries, s->cheapest_meetings.entries,
                    s->meetings};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(s->budget, blocks[i]);
}

/* The largest faces go first, so that the others need not search through them. */
void parity_cuts_find_large(const survey *s, const passages *p, findings *cuts, budget *b) {
  circuit_search search = begin_search(s, p, cuts, b);
  search_faces(&search, 0, s->dual->count, LARGE_FACE * LARGE_FACE);
  search_faces(&search, 0, s->dual->count, LARGE_FACE);
  end_search(&search);
}

void parity_cuts_find(const survey *s, const passages *p, findings *cuts, budget *b) {
  circuit_search search = begin_search(s, p, cuts, b);
  search.skips_large_faces = true;
  search_faces(&search, cuts->from, cuts->to, 0);
  end_search(&search);
}
