/* The program's rows, and the bound that prices on them prove.
 *
 * Give each row any price of 0 or more. A corridor's gain is its steps, less the price of each row that it is
 * in times its factor there. A walk's length is then the gains of its corridors, plus each row's price times
 * the walk's sum in that row. The first is at most the sum of all positive gains, and the second at most the
 * sum of price times limit. This holds however the prices were found, so they are rounded to whole multiples
 * of 1 / LP_UNIT, and the sums are taken in integers: no bound rests on floating point. */
#include "core/exact/bounds/lp.h"

#include "core/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float SLACK_KEPT = 0.1F;

/* While the prices times their rows' sizes add up to less, no sum in lp_prove can overflow. */
static const double MOST_WEIGHT = 0x1p40;

bool lp_init(lp *p, const graph *g, budget *b) {
  size_t corridors = (size_t)g->corridor_count, junctions = (size_t)g->junction_count;
  *p = (lp){.graph = g,
            .budget = b,
            .uses = budget_zalloc(b, corridors, sizeof *p->uses),
            .prices = budget_zalloc(b, junctions, sizeof *p->prices),
            .price_capacity = junctions,
            .place_of = budget_zalloc(b, corridors, sizeof *p->place_of),
            .fingerprints = budget_zalloc(b, corridors, sizeof *p->fingerprints)};
  return p->uses && p->prices && p->place_of && p->fingerprints;
}

void lp_free(lp *p) {
  budget_free(p->budget, p->uses);
  budget_free(p->budget, p->prices);
  budget_free(p->budget, p->cuts);
  budget_free(p->budget, p->terms);
  budget_free(p->budget, p->place_of);
  budget_free(p->budget, p->fingerprints);
}

float lp_visit(const lp *p, int32_t j) {
  float sum = 0;
  FOR_EACH_CORRIDOR (c, p->graph, j)
    sum += lp_use(p, c);
  return sum / 2;
}

void lp_add_term(lp *p, int32_t c, int32_t factor) {
  if (!p->place_of[c]) {
    size_t place = p->term_count + (size_t)p->written;
    p->out_of_memory |= !BUDGET_RESERVE(p->budget, p->terms, p->term_capacity, place + 1);
    if (p->out_of_memory)
      return;
    p->terms[place] = (lp_term){.corridor = c};
    p->place_of[c] = ++p->written;
  }
  p->terms[p->term_count + (size_t)p->place_of[c] - 1].factor += (float)factor;
}

void lp_add_junction(lp *p, int32_t j) {
  FOR_EACH_CORRIDOR (c, p->graph, j)
    lp_add_term(p, c, 1);
}

static float excess(const lp *p, lp_cut cut, const lp_term *terms) {
  float sum = (float)-cut.limit;
  for (int32_t i = 0; i < cut.term_count; i++)
    sum += terms[i].factor * lp_use(p, terms[i].corridor);
  return sum;
}

/* Whatever the order of the terms. Two cuts that share one lose a cut, and never a walk. */
static uint64_t fingerprint(lp_cut cut, const lp_term *terms) {
  uint64_t sum = 0;
  for (int32_t i = 0; i < cut.term_count; i++)
    sum += rng_next(&(rng){(uint64_t)terms[i].corridor << 32 ^ (uint32_t)(int32_t)terms[i].factor});
  return sum;
}

static uint64_t *slot_for(const lp *p, uint64_t print) {
  return &p->fingerprints[print % (uint64_t)p->graph->corridor_count];
}

void lp_end_cut(lp *p, int32_t limit) {
  if (p->out_of_memory)
    return;
  lp_term *terms = &p->terms[p->term_count];
  lp_cut cut = {.limit = limit};
  for (int32_t i = 0; i < p->written; i++) {
    p->place_of[terms[i].corridor] = 0;
    if (terms[i].factor != 0)
      terms[cut.term_count++] = terms[i];
  }
  budget_spend(p->budget, 3 * (uint64_t)p->written);
  p->written = 0;
  uint64_t print = fingerprint(cut, terms);
  if (*slot_for(p, print) == print || excess(p, cut, terms) <= 0)
    return;
  size_t row = (size_t)p->graph->junction_count + p->cut_count;
  p->out_of_memory = !BUDGET_RESERVE(p->budget, p->cuts, p->cut_capacity, p->cut_count + 1) ||
                     !BUDGET_RESERVE(p->budget, p->prices, p->price_capacity, row + 1);
  if (p->out_of_memory)
    return;
  *slot_for(p, print) = print;
  p->prices[row] = (lp_variable){0};
  p->cuts[p->cut_count++] = cut;
  p->term_count += (size_t)cut.term_count;
}

void lp_drop_slack_cuts(lp *p) {
  lp_variable *prices = &p->prices[p->graph->junction_count];
  size_t count = p->cut_count;
  const lp_term *terms = p->terms;
  p->cut_count = p->term_count = 0;
  for (size_t i = 0; i < count && lp_spend(p, 2 + (uint64_t)p->cuts[i].term_count); i++) {
    lp_cut cut = p->cuts[i];
    if (prices[i].value > 0 || excess(p, cut, terms) > -SLACK_KEPT) {
      memmove(&p->terms[p->term_count], terms, (size_t)cut.term_count * sizeof *terms);
      p->term_count += (size_t)cut.term_count;
      prices[p->cut_count] = prices[i];
      p->cuts[p->cut_count++] = cut;
    } else {
      *slot_for(p, fingerprint(cut, terms)) = 0;
    }
    terms += cut.term_count;
  }
}

/* What is owed to the bound on one corridor's account. */
typedef struct {
  int64_t charged; /* the prices of its rows */
  int64_t limits;  /* price times limit, for the rows that are booked to it, each to one of its corridors */
} account;

/* `weight` adds up the rows so far. Past its limit, and if it is no number, a row goes without a price. */
static int64_t whole_price(float price, double size, double *weight) {
  *weight += fabsf(price) * size;
  return *weight < MOST_WEIGHT && price > 0 ? (int64_t)(price * LP_UNIT) : 0;
}

static bool charge_rows(const lp *p, account *accounts) {
  const graph *g = p->graph;
  const lp_variable *prices = p->prices;
  double weight = 0;
  for (int32_t j = 0; j < g->junction_count && lp_spend(p, 3); j++) {
    int64_t price = whole_price(prices++->value, SIDES + 2, &weight);
    int32_t last = 0;
    FOR_EACH_CORRIDOR (c, g, j)
      accounts[last = c].charged += price;
    accounts[last].limits += price * junction_capacity(&g->junctions[j]);
  }
  const lp_term *terms = p->terms;
  for (size_t i = 0; i < p->cut_count && lp_spend(p, 2 + (uint64_t)p->cuts[i].term_count); i++) {
    lp_cut cut = p->cuts[i];
    double size = abs(cut.limit) + 1;
    for (int32_t t = 0; t < cut.term_count; t++)
      size += fabsf(terms[t].factor);
    int64_t price = whole_price(prices++->value, size, &weight);
    accounts[terms->corridor].limits += price * cut.limit;
    for (int32_t t = 0; t < cut.term_count; t++, terms++)
      accounts[terms->corridor].charged += price * (int64_t)terms->factor;
  }
  return lp_spend(p, 0);
}

void lp_prove(lp *p, int64_t *bounds) {
  const graph *g = p->graph;
  account *accounts = budget_zalloc(p->budget, (size_t)g->corridor_count, sizeof *accounts);
  p->out_of_memory |= !accounts;
  if (accounts && charge_rows(p, accounts)) {
    /* A block's corridors begin with its return corridor, the only one of no steps. */
    int64_t sum = 0;
    for (int32_t c = g->corridor_count - 1, index = g->chain->count - 1; c >= 0 && lp_spend(p, 1); c--) {
      int64_t gain = (int64_t)g->corridors[c].steps * LP_UNIT - accounts[c].charged;
      sum += accounts[c].limits + (gain > 0 ? gain : 0);
      if (g->corridors[c].steps == 0) {
        bounds[index] = sum < bounds[index] ? sum : bounds[index];
        index--;
        sum = 0;
      }
    }
  }
  budget_free(p->budget, accounts);
}
