/* A domino is two sets of junctions that touch. Take a junction a in one half and b in the other, and let the
 * line be the corridors between the halves. Then
 *
 *   slack = uses on the domino's border + uses on its line + 1 - uses at a - uses at b
 *
 * is never negative for a walk: to visit one half it crosses the border twice, and to visit both it crosses
 * the line as well, or the border twice more. The border and the junctions count evenly, so the slack is odd
 * exactly when the line's uses are even. That is all that a parity cut needs of its parts. These are
 * Letchford's domino-parity cuts, for a walk that may leave junctions out.
 *
 * Little slack needs sets with little use on their borders. From each stirred junction with a fractional
 * corridor, a set is grown by the neighbour that adds the least to its border, and any two stages make a
 * domino. */
#include "core/exact/bounds/separation.h"

#include <assert.h>

/* The use on a set's border, past the two crossings that every set has. */
static const float MOST_IN_HALF = 1.2F, MOST_WHILE_GROWING = 3;
static const float MOST_SLACK = 0.7F, NEGLIGIBLE = 0.05F;

enum {
  SIZE_FOR_EVERY_SEED = 16, /* larger sets are grown from a share of the seeds */
  RECENT_BITS = 12,
};

/* A set as it stood with some number of junctions. */
typedef struct {
  float border;
  int32_t border_corridors;
  float most_visit;
  int32_t most_visited;
} stage;

typedef struct {
  int32_t junction;
  float cost;
} neighbour;

typedef struct {
  const survey *survey;
  domino_list *found;
  budget *budget;
  uint8_t task;
  rng random;
  int32_t *recent; /* a hash table of the dominoes found, by their places from 1 */
  uint8_t *rank;   /* for each junction, its place in the growing set from 1, or 0 */
  int32_t members[DOMINO_MOST_JUNCTIONS];
  bool is_kept; /* some domino needs the members */
  int32_t size;
  stage stages[DOMINO_MOST_JUNCTIONS + 1];
  neighbour neighbours[SIDES * DOMINO_MOST_JUNCTIONS];
  int32_t neighbour_count;
} growth;

/* The corridors between the halves. A face is a loose end while an odd number of them lie beside it. */
typedef struct {
  float use;
  float plain_cost; /* of crossing them one by one */
  int32_t corridors;
  bool is_odd;
  int32_t loose_ends[2 * SIDES * DOMINO_MOST_JUNCTIONS], loose_count;
} line;

static float spare(const stage *s) {
  return s->border - 2 * s->most_visit;
}

/* Costs favour a short border and a round shape, and some chance makes each round find other sets. */
static void offer(growth *w, int32_t j, float use) {
  int32_t i = 0;
  while (i < w->neighbour_count && w->neighbours[i].junction != j)
    i++;
  if (i == w->neighbour_count) {
    int32_t demerits = w->size + rng_below(&w->random, 4);
    FOR_EACH_CORRIDOR (c, w->survey->graph, j)
      demerits++;
    w->neighbours[w->neighbour_count++] =
        (neighbour){j, 2 * w->survey->visits[j] + NEGLIGIBLE * (float)demerits};
  }
  w->neighbours[i].cost -= 2 * (use + NEGLIGIBLE);
}

static void take_in(growth *w, int32_t j, int32_t shunned) {
  const graph *g = w->survey->graph;
  stage s = w->stages[w->size];
  w->members[w->size++] = j;
  w->rank[j] = (uint8_t)w->size;
  if (w->survey->visits[j] > s.most_visit)
    s = (stage){s.border, s.border_corridors, w->survey->visits[j], j};
  FOR_EACH_CORRIDOR (c, g, j) {
    int32_t next = graph_across(g, c, j), sign = w->rank[next] ? -1 : 1;
    s.border += (float)sign * w->survey->uses[c];
    s.border_corridors += sign;
    if (sign > 0 && next != shunned && !junction_is_end(&g->junctions[next]))
      offer(w, next, w->survey->uses[c]);
  }
  w->stages[w->size] = s;
}

static int32_t pop_cheapest(growth *w) {
  neighbour *best = w->neighbours;
  for (neighbour *n = best + 1; n < w->neighbours + w->neighbour_count; n++)
    best = n->cost < best->cost ? n : best;
  int32_t j = best->junction;
  *best = w->neighbours[--w->neighbour_count];
  return j;
}

/* Mostly the seed's fullest corridor stays on the border, or the set would only run along it. */
static void grow(growth *w, int32_t seed, int32_t most) {
  int32_t fullest = NO_CORRIDOR;
  FOR_EACH_CORRIDOR (c, w->survey->graph, seed)
    fullest = fullest == NO_CORRIDOR || w->survey->uses[c] > w->survey->uses[fullest] ? c : fullest;
  int32_t shunned = rng_below(&w->random, 4) ? graph_across(w->survey->graph, fullest, seed) : seed;
  w->size = w->neighbour_count = 0;
  take_in(w, seed, shunned);
  while (w->size < most && w->neighbour_count > 0 && spare(&w->stages[w->size]) < MOST_WHILE_GROWING &&
         budget_spend(w->budget, 32 + (uint64_t)w->neighbour_count))
    take_in(w, pop_cheapest(w), shunned);
}

static void extend_line(line *l, const growth *w, int32_t c) {
  float use = w->survey->uses[c];
  l->use += use;
  l->plain_cost += use < 0.5F ? use : 1 - use;
  l->corridors++;
  l->is_odd ^= w->survey->dual->on_sample[c];
  for (int end = 0; end < 2; end++) {
    int32_t i = 0, face = w->survey->dual->beside[c][end];
    while (i < l->loose_count && l->loose_ends[i] != face)
      i++;
    if (i < l->loose_count)
      l->loose_ends[i] = l->loose_ends[--l->loose_count];
    else
      l->loose_ends[l->loose_count++] = face;
  }
}

/* Two faces keep one domino of each parity, the cheapest. Seeds that come close together find the same ones,
 * so it is enough to remember the recent. */
static void keep(growth *w, domino fresh) {
  domino_list *list = w->found;
  uint64_t key = (uint64_t)fresh.faces[0] << 32 | (uint64_t)fresh.faces[1] << 1 | fresh.is_odd;
  int32_t *place = &w->recent[rng_next(&(rng){key}) >> (64 - RECENT_BITS)];
  domino *slot = *place ? &list->all[*place - 1] : NULL;
  if (slot && slot->faces[0] == fresh.faces[0] && slot->faces[1] == fresh.faces[1] &&
      slot->is_odd == fresh.is_odd) {
    if (slot->cost <= fresh.cost)
      return;
  } else if (BUDGET_RESERVE(w->budget, list->all, list->capacity, list->count + 1) && list->all) {
    slot = &list->all[list->count++];
    *place = (int32_t)list->count;
  } else {
    list->members.out_of_memory = true;
    return;
  }
  *slot = fresh;
  w->is_kept = true;
}

static void try_second_halves(growth *w, int32_t first_half) {
  const graph *g = w->survey->graph;
  const stage *first = &w->stages[first_half];
  line l;
  l.use = l.plain_cost = 0;
  l.corridors = l.loose_count = 0;
  l.is_odd = true;
  int32_t visited = w->members[first_half];
  for (int32_t size = first_half + 1; size <= w->size && budget_spend(w->budget, 6); size++) {
    int32_t j = w->members[size - 1];
    visited = w->survey->visits[j] > w->survey->visits[visited] ? j : visited;
    FOR_EACH_CORRIDOR (c, g, j) {
      int32_t rank = w->rank[graph_across(g, c, j)];
      if (rank > 0 && rank <= first_half)
        extend_line(&l, w, c);
    }
    float slack = w->stages[size].border + l.use + 1 - 2 * first->most_visit - 2 * w->survey->visits[visited];
    if (l.loose_count != 2 || slack > MOST_SLACK || slack > l.plain_cost - NEGLIGIBLE)
      continue;
    bool swap = l.loose_ends[0] > l.loose_ends[1];
    keep(w, (domino){.faces = {l.loose_ends[swap], l.loose_ends[!swap]},
                     .cost = (int32_t)((slack > 0 ? slack : 0) * SLACK_COST) +
                             w->stages[size].border_corridors + l.corridors,
                     .is_odd = l.is_odd,
                     .task = w->task,
                     .first_half = (uint8_t)first_half,
                     .size = (uint8_t)size,
                     .members = (int32_t)w->found->members.count,
                     .visited = {first->most_visited, visited}});
  }
}

static bool is_seed(const survey *s, int32_t j) {
  if (!s->is_stirred[j] || s->visits[j] <= 0.3F || junction_is_end(&s->graph->junctions[j]))
    return false;
  FOR_EACH_CORRIDOR (c, s->graph, j)
    if (s->uses[c] > NEGLIGIBLE && s->uses[c] < 1 - NEGLIGIBLE)
      return true;
  return false;
}

static void try_seed(growth *w, int32_t seed, int32_t size) {
  grow(w, seed, size);
  w->is_kept = false;
  for (int32_t first_half = 1; first_half < w->size; first_half++)
    if (spare(&w->stages[first_half]) < MOST_IN_HALF)
      try_second_halves(w, first_half);
  for (int32_t i = 0; i < w->size; i++) {
    w->rank[w->members[i]] = 0;
    if (w->is_kept)
      findings_add(&w->found->members, w->members[i], w->budget);
  }
}

void dominoes_find(const survey *s, int32_t size, uint8_t task, domino_list *found, budget *b) {
  assert(size <= DOMINO_MOST_JUNCTIONS);
  findings *members = &found->members;
  growth w = {.survey = s,
              .found = found,
              .budget = b,
              .task = task,
              .random = {s->seed + task},
              .recent = budget_zalloc(b, 1 << RECENT_BITS, sizeof *w.recent),
              .rank = budget_zalloc(b, (size_t)s->graph->junction_count, sizeof *w.rank)};
  members->out_of_memory = !w.recent || !w.rank;
  for (int32_t seed = members->from; seed < members->to && !members->out_of_memory && budget_spend(b, 1);
       seed++)
    if (is_seed(s, seed) && rng_below(&w.random, size) < SIZE_FOR_EVERY_SEED)
      try_seed(&w, seed, size);
  budget_free(b, w.recent);
  budget_free(b, w.rank);
}
