/* Take a junction a in one half and b in the other, and let the line be the corridors between the halves.
 * Then
 *
 *   slack = uses on the domino's border + uses on its line + 1 - uses at a - uses at b
 *
 * is never negative for a walk: to visit one half it crosses the border twice, and to visit both it crosses
 * the line as well, or the border twice more. The border and the junctions count evenly, so the slack is odd
 * exactly when the line's uses are even. That is all that a parity cut needs of its parts. These are
 * Letchford's domino-parity cuts, for a walk that may leave junctions out.
 *
 * Little slack needs sets with little use on their borders. From each junction with a fractional corridor, a
 * set is grown by the neighbour that adds the least to its border, and any two stages make a domino. */
#include "core/exact/bounds/dominoes.h"

#include <assert.h>

/* The use on a set's border, past the two crossings that every set has. */
static const float MOST_IN_HALF = 1.2F, MOST_WHILE_GROWING = 3;
static const float MOST_SLACK = 0.7F, NEGLIGIBLE = 0.05F;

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
  dominoes *found;
  const relaxation *relaxation;
  lp *lp;
  const dual_graph *dual;
  rng *random;
  int32_t *members; /* of the growing set; each has its place, from 1, as its rank */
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
    int32_t demerits = w->size + rng_below(w->random, 4);
    FOR_EACH_CORRIDOR (c, w->relaxation->graph, j)
      demerits++;
    w->neighbours[w->neighbour_count++] =
        (neighbour){j, 2 * relaxation_visit(w->relaxation, j) + NEGLIGIBLE * (float)demerits};
  }
  w->neighbours[i].cost -= 2 * (use + NEGLIGIBLE);
}

static void take_in(growth *w, int32_t j, int32_t shunned) {
  const graph *g = w->relaxation->graph;
  stage s = w->stages[w->size];
  w->members[w->size++] = j;
  w->found->rank[j] = (uint8_t)w->size;
  if (relaxation_visit(w->relaxation, j) > s.most_visit)
    s = (stage){s.border, s.border_corridors, relaxation_visit(w->relaxation, j), j};
  FOR_EACH_CORRIDOR (c, g, j) {
    int32_t next = graph_across(g, c, j), sign = w->found->rank[next] ? -1 : 1;
    s.border += (float)sign * relaxation_use(w->relaxation, c);
    s.border_corridors += sign;
    if (sign > 0 && next != shunned && !junction_is_end(&g->junctions[next]))
      offer(w, next, relaxation_use(w->relaxation, c));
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
  FOR_EACH_CORRIDOR (c, w->relaxation->graph, seed)
    fullest =
        fullest == NO_CORRIDOR || relaxation_use(w->relaxation, c) > relaxation_use(w->relaxation, fullest)
            ? c
            : fullest;
  int32_t shunned = rng_below(w->random, 4) ? graph_across(w->relaxation->graph, fullest, seed) : seed;
  w->size = w->neighbour_count = 0;
  take_in(w, seed, shunned);
  while (w->size < most && w->neighbour_count > 0 && spare(&w->stages[w->size]) < MOST_WHILE_GROWING &&
         lp_spend(w->lp, 32 + (uint64_t)w->neighbour_count))
    take_in(w, pop_cheapest(w), shunned);
}

static void extend_line(line *l, const growth *w, int32_t c) {
  float use = relaxation_use(w->relaxation, c);
  l->use += use;
  l->plain_cost += use < 0.5F ? use : 1 - use;
  l->corridors++;
  l->is_odd ^= w->dual->on_sample[c];
  for (int end = 0; end < 2; end++) {
    int32_t i = 0, face = w->dual->beside[c][end];
    while (i < l->loose_count && l->loose_ends[i] != face)
      i++;
    if (i < l->loose_count)
      l->loose_ends[i] = l->loose_ends[--l->loose_count];
    else
      l->loose_ends[l->loose_count++] = face;
  }
}

/* Two faces keep one domino of each parity: the one with the least slack, or else the fewest terms. */
static void keep(growth *w, domino fresh) {
  dominoes *d = w->found;
  int32_t at = d->first_at[fresh.faces[0]];
  for (; at != NO_DOMINO && lp_spend(w->lp, 1); at = d->all[at].next[d->all[at].faces[1] == fresh.faces[0]])
    if (d->all[at].faces[0] == fresh.faces[0] && d->all[at].faces[1] == fresh.faces[1] &&
        d->all[at].is_odd == fresh.is_odd)
      break;
  if (at != NO_DOMINO && domino_cost(&fresh) >= domino_cost(&d->all[at]))
    return;
  w->lp->out_of_memory |= !BUDGET_RESERVE(w->lp->budget, d->all, d->capacity, d->count + 1);
  if (!lp_spend(w->lp, 4))
    return;
  for (int end = 0; end < 2; end++) {
    fresh.next[end] = at == NO_DOMINO ? d->first_at[fresh.faces[end]] : d->all[at].next[end];
    if (at == NO_DOMINO)
      d->first_at[fresh.faces[end]] = (int32_t)d->count;
  }
  d->all[at == NO_DOMINO ? d->count++ : (size_t)at] = fresh;
  d->member_count = fresh.members + (size_t)w->size;
}

static void try_second_halves(growth *w, int32_t first_half) {
  const graph *g = w->relaxation->graph;
  const stage *first = &w->stages[first_half];
  line l;
  l.use = l.plain_cost = 0;
  l.corridors = l.loose_count = 0;
  l.is_odd = true;
  int32_t visited = w->members[first_half];
  for (int32_t size = first_half + 1; size <= w->size && lp_spend(w->lp, 6); size++) {
    int32_t j = w->members[size - 1];
    visited = relaxation_visit(w->relaxation, j) > relaxation_visit(w->relaxation, visited) ? j : visited;
    FOR_EACH_CORRIDOR (c, g, j) {
      int32_t rank = w->found->rank[graph_across(g, c, j)];
      if (rank > 0 && rank <= first_half)
        extend_line(&l, w, c);
    }
    float slack = w->stages[size].border + l.use + 1 - 2 * first->most_visit -
                  2 * relaxation_visit(w->relaxation, visited);
    if (l.loose_count != 2 || slack > MOST_SLACK || slack > l.plain_cost - NEGLIGIBLE)
      continue;
    bool swap = l.loose_ends[0] > l.loose_ends[1];
    keep(w, (domino){.faces = {l.loose_ends[swap], l.loose_ends[!swap]},
                     .slack = slack > 0 ? slack : 0,
                     .is_odd = l.is_odd,
                     .term_count = w->stages[size].border_corridors + l.corridors,
                     .members = (size_t)(w->members - w->found->members),
                     .first_half = first_half,
                     .size = size,
                     .visited = {first->most_visited, visited}});
  }
}

static bool is_seed(const relaxation *r, int32_t j) {
  bool fractional = false;
  FOR_EACH_CORRIDOR (c, r->graph, j)
    fractional |= relaxation_use(r, c) > NEGLIGIBLE && relaxation_use(r, c) < 1 - NEGLIGIBLE;
  return fractional && relaxation_visit(r, j) > 0.3F && !junction_is_end(&r->graph->junctions[j]);
}

void dominoes_find(dominoes *d, relaxation *r, int32_t size) {
  lp *p = &r->lp;
  const dual_graph *dual = &r->dual;
  assert(size <= DOMINO_MOST_JUNCTIONS);
  budget *b = p->budget;
  *d = (dominoes){.first_at = budget_alloc(b, (size_t)dual->count, sizeof *d->first_at),
                  .rank = budget_zalloc(b, (size_t)r->graph->junction_count, sizeof *d->rank)};
  p->out_of_memory |= !d->first_at || !d->rank;
  for (int32_t face = 0; face < dual->count && lp_spend(p, face % 2 == 0); face++)
    d->first_at[face] = NO_DOMINO;
  growth w = {.found = d, .relaxation = r, .lp = p, .dual = dual, .random = &r->random};
  for (int32_t seed = 0; size > 0 && seed < r->graph->junction_count; seed++) {
    p->out_of_memory |= !BUDGET_RESERVE(b, d->members, d->member_capacity, d->member_count + (size_t)size);
    if (!lp_spend(p, 3))
      return;
    if (!is_seed(r, seed))
      continue;
    w.members = &d->members[d->member_count];
    grow(&w, seed, size);
    for (int32_t first_half = 1; first_half < w.size; first_half++)
      if (spare(&w.stages[first_half]) < MOST_IN_HALF)
        try_second_halves(&w, first_half);
    for (int32_t i = 0; i < w.size; i++)
      d->rank[w.members[i]] = 0;
  }
}

void dominoes_free(dominoes *d, budget *b) {
  budget_free(b, d->all);
  budget_free(b, d->first_at);
  budget_free(b, d->members);
  budget_free(b, d->rank);
}

void domino_add_terms(const dominoes *d, const domino *one, relaxation *r) {
  lp *p = &r->lp;
  const int32_t *members = &d->members[one->members];
  lp_add_note(p, PART_DOMINO);
  relaxation_note_set(r, members, one->first_half);
  relaxation_note_set(r, members + one->first_half, one->size - one->first_half);
  for (int32_t i = 0; i < one->size; i++)
    d->rank[members[i]] = i < one->first_half ? 1 : 2;
  for (int32_t i = 0; i < one->size; i++)
    FOR_EACH_CORRIDOR (c, r->graph, members[i])
      if (d->rank[graph_across(r->graph, c, members[i])] < d->rank[members[i]])
        lp_add_term(p, c, -1);
  for (int half = 0; half < 2; half++) {
    lp_add_note(p, one->visited[half]);
    relaxation_add_junction(r, one->visited[half]);
  }
  for (int32_t i = 0; i < one->size; i++)
    d->rank[members[i]] = 0;
}
