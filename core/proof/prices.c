/* Proofs by prices on the rows of the engine's linear program. Once the prices prove enough, they are rounded
 * as coarsely as still does, so that most are small or equal and the proof is short. The first prices to be
 * tried are the matching's, which are all 0 or 1. */
#include "core/exact/bounds/matching.h"
#include "core/exact/bounds/relaxation.h"
#include "core/proof/facts.h"
#include "core/proof/prover.h"

#include <math.h>
#include <stdlib.h>

enum { PATIENCE = 96 }; /* rounds without a gain */

typedef struct {
  const obligation *obligation;
  budget *budget;
  relaxation relaxation;
  bool *scarce;
  int64_t *block_bounds; /* as relaxation_prove gives them */
  int64_t least_sum, recent_gain;
  int32_t idle_rounds;
  method_outlook outlook; /* after the last round */
} pricer;

/* A term of a `bound`. */
typedef struct {
  int32_t block, price;
  char letter;
  int32_t number;
} priced_row;

static void prices_finish(void *self) {
  pricer *s = self;
  if (s->relaxation.graph)
    relaxation_free(&s->relaxation);
  budget_free(s->budget, s->scarce);
  budget_free(s->budget, s->block_bounds);
  budget_free(s->budget, s);
}

static void *prices_start(const obligation *o, budget *b) {
  pricer *s = budget_alloc(b, 1, sizeof *s);
  if (!s)
    return NULL;
  *s = (pricer){.obligation = o, .budget = b, .least_sum = INT64_MAX / 2, .outlook = METHOD_GOING};
  int32_t links;
  s->block_bounds = budget_alloc(b, (size_t)o->maze->chain.count, sizeof *s->block_bounds);
  s->scarce = matching_find(&o->maze->region, &links, b);
  if (!s->block_bounds || !s->scarce || !relaxation_init(&s->relaxation, &o->numbering.graph, s->scarce, b)) {
    prices_finish(s);
    return NULL;
  }
  s->relaxation.lp.keeps_notes = true;
  return s;
}

/* The steps that the checker will allow a block, as a user counts them. */
static int64_t rounded_bound(const pricer *s, int32_t place, int64_t bound) {
  const obligation *o = s->obligation;
  const block *part = &o->maze->chain.blocks[place];
  int32_t stride = o->numbering.stride;
  int64_t steps = bound / LP_UNIT < part->bound ? bound / LP_UNIT / stride : part->bound / stride;
  int parity =
      user_colour(&o->maze->region, stride, part->entry) ^ user_colour(&o->maze->region, stride, part->exit);
  return steps - ((steps ^ parity) & 1);
}

static bool beats_colours(const pricer *s, int32_t place) {
  return rounded_bound(s, place, s->block_bounds[place]) < rounded_bound(s, place, INT64_MAX);
}

static bool proves_enough(pricer *s) {
  const chain *blocks = &s->obligation->maze->chain;
  if (!relaxation_prove(&s->relaxation, s->block_bounds))
    return false;
  int64_t steps = blocks->bridges / s->obligation->numbering.stride;
  for (int32_t place = 0; place < blocks->count; place++)
    steps += rounded_bound(s, place, s->block_bounds[place]);
  return steps < s->obligation->lengths.first;
}

static int compare_rows(const void *first, const void *second) {
  const priced_row *a = first, *b = second;
  if (a->block != b->block)
    return a->block - b->block;
  if (a->price != b->price)
    return a->price - b->price;
  return a->letter != b->letter ? b->letter - a->letter : a->number - b->number;
}

/* Writes the facts of the priced cuts, and lists the priced rows of the blocks whose colour count they beat.
 */
static size_t list_rows(const pricer *s, int32_t unit, fact_writer *facts, priced_row *rows) {
  const numbering *n = &s->obligation->numbering;
  const lp *p = &s->relaxation.lp;
  size_t count = 0;
  for (int32_t row = 0; row < p->row_count && budget_spend(s->budget, 20); row++) {
    int32_t price = (int32_t)(lp_whole_price(p, row) / (LP_UNIT / unit));
    if (price == 0 || p->rows[row].term_count == 0)
      continue;
    int32_t place = n->block_of[n->graph.corridors[p->terms[p->rows[row].first_term].column].ends[0]];
    if (!beats_colours(s, place))
      continue;
    if (row < n->graph.junction_count)
      rows[count++] = (priced_row){numbering_block(n, place), price, 'j', n->junctions[row]};
    else
      rows[count++] = (priced_row){numbering_block(n, place), price, 'f', facts_write_cut(facts, p, row)};
  }
  qsort(rows, count, sizeof *rows, compare_rows);
  return count;
}

/* `numbers` has room for a number for each row. */
static void write_bounds(const priced_row *rows, size_t count, int32_t multiple, int32_t *numbers, draft *d) {
  for (size_t first = 0, end = 0; first < count; first = end) {
    const priced_row *row = &rows[first];
    bool begins_line = first == 0 || row[-1].block != row->block;
    if (begins_line)
      draft_write(d, "bound %d %d", row->block, multiple);
    if (row->price != (begins_line ? 1 : row[-1].price))
      draft_write(d, " x%d", row->price);
    for (; end < count && rows[end].block == row->block && rows[end].price == row->price &&
           rows[end].letter == row->letter;
         end++)
      numbers[end - first] = rows[end].number;
    draft_write_list(d, row->letter, numbers, end - first);
    if (end == count || rows[end].block != row->block)
      draft_write(d, "\n");
  }
}

/* The prices must be whole multiples of 1 / `unit`. */
static void submit_prices(const pricer *s, int32_t unit, draft *d) {
  const obligation *o = s->obligation;
  size_t most = (size_t)s->relaxation.lp.row_count;
  fact_writer facts;
  priced_row *rows = budget_alloc(s->budget, most, sizeof *rows);
  int32_t *numbers = budget_alloc(s->budget, most, sizeof *numbers);
  obligation_begin(o, d);
  if (facts_init(&facts, &o->numbering, d) && rows && numbers)
    write_bounds(rows, list_rows(s, unit, &facts, rows), unit * o->numbering.stride, numbers, d);
  else
    d->is_cut_short = true;
  facts_free(&facts);
  budget_free(s->budget, rows);
  budget_free(s->budget, numbers);
  obligation_end(o, d);
  draft_submit(d);
}

typedef float price_rule(const pricer *s, int32_t row, float present, int32_t unit);

static float nearest_price(const pricer *s, int32_t row, float present, int32_t unit) {
  (void)s;
  (void)row;
  return fminf(rintf(present * (float)unit), 0x1p30F) / (float)unit;
}

static float matching_price(const pricer *s, int32_t row, float present, int32_t unit) {
  (void)present;
  (void)unit;
  return s->scarce[s->relaxation.graph->junctions[row].cell];
}

/* Submits the prices that a rule makes of the present ones, if they prove enough. Says whether they did. */
static bool try_prices(pricer *s, price_rule *rule, int32_t unit, draft *d) {
  lp *p = &s->relaxation.lp;
  float *present = p->prices, *changed = budget_alloc(s->budget, (size_t)p->row_count, sizeof *changed);
  if (!changed)
    return false;
  for (int32_t row = 0; row < p->row_count; row++)
    changed[row] = rule(s, row, present[row], unit);
  p->prices = changed;
  bool is_enough = proves_enough(s);
  if (is_enough)
    submit_prices(s, unit, d);
  p->prices = present;
  budget_free(s->budget, changed);
  return is_enough;
}

static method_outlook judge_progress(pricer *s) {
  const obligation *o = s->obligation;
  int64_t sum = (int64_t)o->maze->chain.bridges * LP_UNIT;
  for (int32_t place = 0; place < o->maze->chain.count; place++)
    sum += s->block_bounds[place];
  int64_t gain = sum < s->least_sum && s->relaxation.round > 1 ? s->least_sum - sum : 0;
  s->least_sum = sum < s->least_sum ? sum : s->least_sum;
  s->recent_gain += (gain - s->recent_gain) / 4;
  s->idle_rounds = gain > LP_UNIT / 100 ? 0 : s->idle_rounds + 1;
  if (s->idle_rounds > PATIENCE)
    return METHOD_FINISHED;
  int64_t way_to_go = sum - (int64_t)o->lengths.first * o->numbering.stride * LP_UNIT;
  if (way_to_go < 8 * (int64_t)LP_UNIT)
    return METHOD_CLOSING;
  return s->relaxation.round < 4 || 32 * s->recent_gain > way_to_go ? METHOD_GOING : METHOD_STALLED;
}

static method_outlook prices_turn(void *self, uint64_t work, draft *d) {
  pricer *s = self;
  bool is_first = s->relaxation.round == 0 && !s->relaxation.run;
  bool is_enough = is_first && (try_prices(s, matching_price, 1, d) || try_prices(s, nearest_price, 2, d));
  if (!is_enough && !relaxation_advance(&s->relaxation, work))
    return s->relaxation.lp.out_of_memory ? METHOD_FINISHED : s->outlook;
  if (!is_enough && proves_enough(s))
    for (int32_t unit = 1; !is_enough && unit <= LP_UNIT; unit *= 4)
      is_enough = try_prices(s, nearest_price, unit, d);
  if (is_enough)
    return d->is_proof ? METHOD_CONCLUDED : METHOD_FINISHED;
  return s->outlook = judge_progress(s);
}

static uint64_t prices_delay(const obligation *o) {
  if (o->maze->chain.count == 0)
    return PROVER_NEVER;
  int64_t middle = ((int64_t)o->maze->shortest + o->maze->chain.bound) / 2;
  return (int64_t)o->lengths.first * o->numbering.stride < middle ? 4096 * (uint64_t)o->maze->region.cells
                                                                  : 0;
}

const prover prices_prover = {prices_delay, prices_start, prices_turn, prices_finish};
