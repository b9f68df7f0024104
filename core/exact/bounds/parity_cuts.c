/* Every walk crosses a set's border an odd number of times if just one end is in the set, and otherwise an
 * even number: so with the same parity as the sample walk does. For each corridor on the border take as its
 * slack either its use, or 1 less its use. The sum of the slacks then has the same parity for every walk, and
 * none is negative. If that parity is odd, the sum is at least 1. That is the cut. A domino's slack can stand
 * for the corridors of its line.
 *
 * A border is a closed tour through the faces. So a broken cut is an odd tour whose slacks add up to less
 * than 1, and Dijkstra's search from one of its faces meets itself on the far side, with the two parities
 * unequal. The faces close to a searched one are left out from then on, which keeps the whole near-linear. */
#include "core/exact/bounds/dominoes.h"
#include "core/heap.h"

enum {
  MOST_SLACK = TOUR_UNIT * 95 / 100,
  CLOSE = TOUR_UNIT / 10,
  LONGEST_TOUR = MOST_SLACK + CLOSE,
  CUTS_A_CROSSING = 2, /* in one round */
};

/* A step of a tour, with the slack that it takes. */
typedef struct {
  int32_t index; /* of a corridor; or, from the count of corridors on, of a domino */
  bool is_complement;
} crossing;

typedef struct {
  int32_t seen; /* the last search that came here; the rest is of that search */
  int32_t cost, parent, depth;
  crossing from_parent;
  bool is_odd, is_settled;
  bool is_left_out;
} face_state;

/* Where two branches of the search close an odd tour. */
typedef struct {
  int32_t faces[2];
  crossing between;
} meeting;

typedef struct {
  relaxation *relaxation;
  lp *lp;
  const dual_graph *dual;
  dominoes dominoes;
  face_state *states;
  uint8_t *cuts_through; /* for each crossing's index */
  int32_t *path;         /* room for a list of faces */
  int32_t search;
  heap open, cheapest_meetings;
  meeting *meetings;
  size_t meeting_capacity;
} tour_search;

static const domino *domino_of(const tour_search *s, crossing x) {
  int32_t index = x.index - s->relaxation->graph->corridor_count;
  return index < 0 ? NULL : &s->dominoes.all[index];
}

static int32_t cost_of(const tour_search *s, crossing x) {
  const domino *d = domino_of(s, x);
  if (d)
    return domino_cost(d);
  float use = relaxation_use(s->relaxation, x.index);
  return (int32_t)((x.is_complement ? 1 - use : use) * TOUR_UNIT) + 1;
}

static void note_meeting(tour_search *s, meeting m) {
  int32_t cost = s->states[m.faces[0]].cost + cost_of(s, m.between) + s->states[m.faces[1]].cost;
  size_t count = s->cheapest_meetings.count;
  if (cost >= LONGEST_TOUR)
    return;
  if (BUDGET_RESERVE(s->lp->budget, s->meetings, s->meeting_capacity, count + 1) &&
      heap_push(&s->cheapest_meetings, cost, (int32_t)count, s->lp->budget))
    s->meetings[count] = m;
  else
    s->lp->out_of_memory = true;
}

/* `is_odd` is the parity of the crossing's slack for the sample walk. */
static void cross(tour_search *s, int32_t from, int32_t to, crossing x, bool is_odd) {
  const face_state *here = &s->states[from];
  face_state *there = &s->states[to];
  is_odd ^= here->is_odd;
  if (there->is_left_out)
    return;
  if (there->seen == s->search && there->is_settled) {
    /* A corridor's other slack has the other parity, so it can always close an odd tour. */
    bool is_even = is_odd == there->is_odd;
    x.is_complement ^= is_even;
    if (x.index != here->from_parent.index && !(is_even && domino_of(s, x)))
      note_meeting(s, (meeting){{from, to}, x});
    return;
  }
  int32_t cost = here->cost + cost_of(s, x);
  if (2 * cost >= LONGEST_TOUR || (there->seen == s->search && cost >= there->cost))
    return;
  *there = (face_state){s->search, cost, from, here->depth + 1, x, .is_odd = is_odd};
  s->lp->out_of_memory |= !heap_push(&s->open, cost, to, s->lp->budget);
}

static void settle(tour_search *s, int32_t face) {
  const dual_graph *dual = s->dual;
  s->states[face].is_settled = true;
  for (const face_edge *e = &dual->edges[dual->first[face]]; e < &dual->edges[dual->first[face + 1]]; e++) {
    crossing cheaper = {e->corridor, relaxation_use(s->relaxation, e->corridor) > 0.5F};
    cross(s, face, e->face, cheaper, cheaper.is_complement != dual->on_sample[e->corridor]);
    budget_spend(s->lp->budget, 6);
  }
  for (int32_t at = s->dominoes.first_at[face]; at != NO_DOMINO && lp_spend(s->lp, 3);) {
    const domino *d = &s->dominoes.all[at];
    bool end = d->faces[1] == face;
    cross(s, face, d->faces[!end], (crossing){.index = s->relaxation->graph->corridor_count + at}, d->is_odd);
    at = d->next[end];
  }
}

/* Adds the slack's terms, negated, to the cut being written, and returns its constant. */
static int32_t add_slack(tour_search *s, crossing x) {
  const domino *d = domino_of(s, x);
  s->cuts_through[x.index]++;
  if (d) {
    domino_add_terms(&s->dominoes, d, s->relaxation);
    return 1;
  }
  lp_add_note(s->lp, x.is_complement ? PART_DISUSE : PART_USE);
  lp_add_note(s->lp, x.index);
  lp_add_term(s->lp, x.index, x.is_complement ? 1 : -1);
  return x.is_complement;
}

/* The tour goes back along both branches to where they part. */
static void add_cut(tour_search *s, meeting m) {
  int32_t length = 0, cost = cost_of(s, m.between);
  if (s->cuts_through[m.between.index] >= CUTS_A_CROSSING)
    return;
  while (m.faces[0] != m.faces[1]) {
    int32_t *deeper = &m.faces[s->states[m.faces[1]].depth > s->states[m.faces[0]].depth];
    const face_state *state = &s->states[s->path[length++] = *deeper];
    if (s->cuts_through[state->from_parent.index] >= CUTS_A_CROSSING || !lp_spend(s->lp, 2))
      return;
    cost += cost_of(s, state->from_parent);
    *deeper = state->parent;
  }
  if (cost - length > MOST_SLACK)
    return;
  int32_t constants = add_slack(s, m.between);
  while (length > 0)
    constants += add_slack(s, s->states[s->path[--length]].from_parent);
  lp_end_row(s->lp, LP_CUT, constants - 1);
}

static void search_from(tour_search *s, int32_t source) {
  int32_t close_count = 0;
  s->states[source] = (face_state){.seen = ++s->search, .from_parent.index = NO_CORRIDOR};
  s->lp->out_of_memory |= !heap_push(&s->open, 0, source, s->lp->budget);
  while (s->open.count > 0 && lp_spend(s->lp, 10)) {
    heap_entry next = heap_pop(&s->open);
    if (s->states[next.item].is_settled)
      continue;
    if (next.key <= CLOSE)
      s->path[close_count++] = next.item;
    settle(s, next.item);
  }
  while (close_count > 0)
    s->states[s->path[--close_count]].is_left_out = true;
  while (s->cheapest_meetings.count > 0 && lp_spend(s->lp, 4))
    add_cut(s, s->meetings[heap_pop(&s->cheapest_meetings).item]);
}

void parity_cuts_add(relaxation *r, int32_t domino_size) {
  lp *p = &r->lp;
  const dual_graph *dual = &r->dual;
  budget *b = p->budget;
  tour_search s = {.relaxation = r, .lp = p, .dual = dual};
  dominoes_find(&s.dominoes, r, domino_size);
  s.states = budget_zalloc(b, (size_t)dual->count, sizeof *s.states);
  s.cuts_through = budget_zalloc(b, (size_t)r->graph->corridor_count + s.dominoes.count, 1);
  s.path = budget_alloc(b, (size_t)dual->count, sizeof *s.path);
  p->out_of_memory |= !s.states || !s.cuts_through || !s.path;
  /* Faces with many edges go first, so that the others need not search through them. */
  for (int32_t least_edges = 256, first = rng_below(&r->random, dual->count); least_edges > 0;
       least_edges /= 16)
    for (int32_t i = 0; i < dual->count && lp_spend(p, 1); i++) {
      int32_t face = (first + i) % dual->count;
      if (!s.states[face].is_left_out && dual->first[face + 1] - dual->first[face] >= least_edges)
        search_from(&s, face);
    }
  dominoes_free(&s.dominoes, b);
  budget_free(b, s.states);
  budget_free(b, s.cuts_through);
  budget_free(b, s.path);
  budget_free(b, s.open.entries);
  budget_free(b, s.cheapest_meetings.entries);
  budget_free(b, s.meetings);
}
