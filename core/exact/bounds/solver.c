/* The primal-dual hybrid gradient method. In an iteration each use rises by its corridor's gain at the
 * present prices, and then each price rises by how far its row is broken. That is two passes over the rows
 * and needs no matrix to be factored, so it suits a million corridors, and cuts can be added between any two
 * runs.
 *
 * Step sizes come from the sums of the factors, as Pock and Chambolle have it. Within a run each move is
 * doubled, and pulled back towards the run's starting point by a share that dwindles (Halpern's iteration),
 * which damps the method's tendency to circle. Nothing here needs to be exact: see lp.c. */
#include "core/exact/bounds/solver.h"

#include <math.h>

/* Passes go in slices, between which the budget is polled. */
enum { SLICE = 4096 };

typedef struct {
  float stretch; /* 2 doubles the move */
  float pull;
} blend;

static int32_t slice_end(int32_t from, int32_t count) {
  return count - from < SLICE ? count : from + SLICE;
}

/* Written with no comparison, which compilers would make a branch that is often mispredicted. */
static float positive_part(float value) {
  return (value + fabsf(value)) / 2;
}

static float move_to(lp_variable *v, float target, blend by) {
  float moved = v->value + by.stretch * (target - v->value);
  return v->value = moved + by.pull * (v->anchor - moved);
}

/* Prices that make an even corridor's gain 0, tilted towards the junctions that the matching found scarce.
 * Without the tilt, a small surplus of one colour takes thousands of iterations to show in the prices. */
static float first_price(const graph *g, int32_t j, const bool *scarce) {
  float steps = 0, count = 0;
  FOR_EACH_CORRIDOR (c, g, j) {
    steps += (float)g->corridors[c].steps;
    count++;
  }
  return steps / count / 2 + (!scarce ? 0 : scarce[g->junctions[j].cell] ? 0.5F : -0.5F);
}

bool lp_solver_init(lp_solver *s, lp *p, const bool *scarce) {
  const graph *g = p->graph;
  float *ahead = budget_zalloc(p->budget, (size_t)g->corridor_count + 1, sizeof *ahead);
  *s = (lp_solver){.lp = p,
                   .charged = budget_alloc(p->budget, (size_t)g->corridor_count, sizeof *s->charged),
                   .ahead = ahead ? ahead - NO_CORRIDOR : NULL};
  int64_t steps = 0;
  for (int32_t c = 0; c < g->corridor_count && lp_spend(p, 2); c++) {
    steps += g->corridors[c].steps;
    p->uses[c].value = 0.5F;
  }
  for (int32_t j = 0; j < g->junction_count && lp_spend(p, 3); j++)
    p->prices[j].value = first_price(g, j, scarce);
  s->balance = (float)steps / (float)g->corridor_count;
  return s->charged && s->ahead && lp_spend(p, 0);
}

void lp_solver_free(lp_solver *s) {
  budget_free(s->lp->budget, s->charged);
  budget_free(s->lp->budget, s->ahead ? s->ahead + NO_CORRIDOR : NULL);
}

/* A long cut is scaled down, or the few that cross a corridor would slow its use for little. */
static void prepare_cut(lp_solver *s, lp_variable *price, const lp_term *terms, int32_t count) {
  float sum = 0, most = 0;
  for (int32_t t = 0; t < count; t++) {
    sum += fabsf(terms[t].factor);
    most = fmaxf(most, fabsf(terms[t].factor));
  }
  float scale = sqrtf(fminf(SIDES * most / sum, 1)) / most;
  price->anchor = price->value;
  price->step = s->balance * scale / sum;
  for (int32_t t = 0; t < count; t++) {
    s->lp->uses[terms[t].corridor].step += scale * fabsf(terms[t].factor);
    s->charged[terms[t].corridor] += price->value * terms[t].factor;
  }
}

void lp_solver_begin(lp_solver *s, int32_t iterations) {
  lp *p = s->lp;
  const graph *g = p->graph;
  s->iteration = 0;
  s->iterations = iterations;
  for (int32_t c = 0; c < g->corridor_count && lp_spend(p, 1); c++) {
    p->uses[c].step = 2;
    s->charged[c] = 0;
  }
  lp_variable *price = p->prices;
  for (int32_t j = 0; j < g->junction_count && lp_spend(p, 1); j++, price++) {
    float count = 0;
    FOR_EACH_CORRIDOR (c, g, j)
      count++;
    *price = (lp_variable){price->value, price->value, s->balance / count};
  }
  const lp_term *terms = p->terms;
  for (size_t i = 0; i < p->cut_count && lp_spend(p, 4 + (uint64_t)p->cuts[i].term_count); i++) {
    prepare_cut(s, price++, terms, p->cuts[i].term_count);
    terms += p->cuts[i].term_count;
  }
  for (int32_t c = 0; c < g->corridor_count && lp_spend(p, 1); c++)
    p->uses[c] = (lp_variable){p->uses[c].value, p->uses[c].value, 1 / (s->balance * p->uses[c].step)};
}

static void move_uses(lp_solver *s, int32_t from, int32_t to, blend by) {
  const corridor *corridors = s->lp->graph->corridors;
  const lp_variable *restrict prices = s->lp->prices;
  lp_variable *restrict uses = s->lp->uses;
  float *restrict charged = s->charged, *restrict ahead = s->ahead;
  for (int32_t c = from; c < to; c++) {
    const int32_t *ends = corridors[c].ends;
    float gain = (float)corridors[c].steps - charged[c] - prices[ends[0]].value - prices[ends[1]].value;
    float target = 1 - positive_part(1 - positive_part(uses[c].value + uses[c].step * gain));
    ahead[c] = 2 * target - uses[c].value;
    charged[c] = 0;
    move_to(&uses[c], target, by);
  }
}

static float move_price(lp_variable *price, float excess, blend by) {
  return move_to(price, positive_part(price->value + price->step * excess), by);
}

static void move_junction_prices(lp_solver *s, int32_t from, int32_t to, blend by) {
  const junction *junctions = s->lp->graph->junctions;
  const float *restrict ahead = s->ahead;
  lp_variable *restrict prices = s->lp->prices;
  for (int32_t j = from; j < to; j++) {
    const int32_t *ways = junctions[j].corridors;
    float sum = (ahead[ways[0]] + ahead[ways[1]]) + (ahead[ways[2]] + ahead[ways[3]]);
    move_price(&prices[j], sum - (float)junction_capacity(&junctions[j]), by);
  }
}

static void move_cut_prices(lp_solver *s, blend by) {
  const lp *p = s->lp;
  lp_variable *prices = &p->prices[p->graph->junction_count];
  const lp_term *terms = p->terms;
  for (size_t i = 0; i < p->cut_count && lp_spend(p, 3 + (uint64_t)p->cuts[i].term_count / 3); i++) {
    int32_t count = p->cuts[i].term_count;
    float excess = (float)-p->cuts[i].limit;
    for (int32_t t = 0; t < count; t++)
      excess += terms[t].factor * s->ahead[terms[t].corridor];
    float price = move_price(&prices[i], excess, by);
    for (int32_t t = 0; price != 0 && t < count; t++)
      s->charged[terms[t].corridor] += price * terms[t].factor;
    terms += count;
  }
}

void lp_solver_step(lp_solver *s) {
  const graph *g = s->lp->graph;
  /* A plain last move leaves the uses from 0 to 1, and no price below 0. */
  blend by = ++s->iteration < s->iterations ? (blend){2, 1 / (float)(s->iteration + 1)} : (blend){1, 0};
  for (int32_t c = 0, end; c < g->corridor_count; c = end) {
    move_uses(s, c, end = slice_end(c, g->corridor_count), by);
    if (!lp_spend(s->lp, (uint64_t)(end - c) / 2 + 1))
      return;
  }
  for (int32_t j = 0, end; j < g->junction_count; j = end) {
    move_junction_prices(s, j, end = slice_end(j, g->junction_count), by);
    if (!lp_spend(s->lp, (uint64_t)(end - j) / 2 + 1))
      return;
  }
  move_cut_prices(s, by);
}
