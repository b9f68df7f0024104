/* Proofs by prices on the rows of the engine's linear program. The first to be tried are the matching's,
 * which are all 0 or 1. Once any prove enough, they are rounded as coarsely as still does, so that many are
 * small or equal and the proof is short. Prices that come close are handed to the sweep, which they prune. */
#include "core/exact/bounds/matching.h"
#include "core/exact/bounds/relaxation.h"
#include "core/proof/prover.h"
#include "core/proof/sums.h"

#include <math.h>

enum {
  PATIENCE = 96, /* rounds without a gain */
  TRIAL_ROUNDS = 24,
  FIRST_PRUNING_ROUND = 8,
  UNIT_GROWTH = 4,
};

typedef struct {
  const obligation *obligation;
  budget *budget;
  relaxation relaxation;
  bool *scarce;
  int32_t link_count;    /* of the matching */
  int64_t *block_bounds; /* as relaxation_prove gives them */
  bool *beats_colours;   /* for each block */
  float *solver_prices;  /* while the program holds trial prices in their place */
  int64_t least_excess, recent_gain;
  int32_t idle_rounds, next_pruning_round;
  method_outlook outlook; /* after the last round */
} pricer;

static void prices_finish(void *self) {
  pricer *s = self;
  if (s->relaxation.graph)
    relaxation_free(&s->relaxation);
  budget_free(s->budget, s->scarce);
  budget_free(s->budget, s->block_bounds);
  budget_free(s->budget, s->beats_colours);
  budget_free(s->budget, s);
}

static void *prices_start(const obligation *o, budget *b) {
  pricer *s = budget_alloc(b, 1, sizeof *s);
  if (!s)
    return NULL;
  size_t blocks = (size_t)o->maze->chain.count;

  *s = (pricer){.obligation = o,
                .budget = b,
                .block_bounds = budget_zalloc(b, blocks, sizeof *s->block_bounds),
                .beats_colours = budget_alloc(b, blocks, sizeof *s->beats_colours),
                .next_pruning_round = FIRST_PRUNING_ROUND,
                .outlook = METHOD_GOING};
  s->scarce = matching_find(&o->maze->region, &s->link_count, b);
  if (!s->block_bounds || !s->beats_colours || !s->scarce) {
    prices_finish(s);
    return NULL;
  }

  return s;
}

/* The steps that the checker makes of a block's bound, as a user counts them. */
static int64_t rounded_bound(const obligation *o, const block *part, int64_t steps) {
  const region *r = &o->maze->region;
  int32_t stride = o->numbering.stride;
  int parity = user_colour(r, stride, part->entry) ^ user_colour(r, stride, part->exit);
  return steps / stride - ((steps / stride ^ parity) & 1);
}

/* Works out the blocks' bounds for the program's prices. */
static bool proves_enough(pricer *s) {
  const obligation *o = s->obligation;
  if (!relaxation_prove(&s->relaxation, s->block_bounds))
    return false;
  int64_t steps = o->maze->chain.bridges / o->numbering.stride;
  for (int32_t place = 0; place < o->maze->chain.count; place++) {
    const block *part = &o->maze->chain.blocks[place];
    int64_t by_prices = rounded_bound(o, part, s->block_bounds[place] / LP_UNIT);
    int64_t by_colours = rounded_bound(o, part, part->bound);
    s->beats_colours[place] = by_prices < by_colours;
    steps += by_prices < by_colours ? by_prices : by_colours;
  }
  return steps < o->lengths.first;
}

/* How far those bounds, with no rounding, are above the first length to be ruled out. Times LP_UNIT. */
static int64_t excess(const pricer *s) {
  const obligation *o = s->obligation;
  int64_t sum = (o->maze->chain.bridges - (int64_t)o->lengths.first * o->numbering.stride) * LP_UNIT;
  for (int32_t place = 0; place < o->maze->chain.count; place++)
    sum += s->block_bounds[place];
  return sum;
}

/* Puts the solver's prices aside until end_trial, for the caller to fill in others. False if out of memory.
 */
static bool begin_trial(pricer *s) {
  lp *p = &s->relaxation.lp;
  float *trial = budget_alloc(s->budget, (size_t)p->row_count, sizeof *trial);
  if (!trial)
    return false;
  s->solver_prices = p->prices;
  p->prices = trial;
  return true;
}

static void end_trial(pricer *s) {
  budget_free(s->budget, s->relaxation.lp.prices);
  s->relaxation.lp.prices = s->solver_prices;
}

/* No number of a proof may pass 2^31. */
static void round_prices(const pricer *s, int32_t unit) {
  const lp *p = &s->relaxation.lp;
  for (int32_t row = 0; row < p->row_count; row++) {
    float multiple = rintf(s->solver_prices[row] * (float)unit);
    p->prices[row] = fmaxf(fminf(multiple, 0x1p30F), -0x1p30F) / (float)unit;
  }
}

static bool submit_matching(const pricer *s, draft *d) {
  const obligation *o = s->obligation;
  if (s->link_count / o->numbering.stride >= o->lengths.first)
    return false;
  obligation_begin(o, d);
  sums_write_bottleneck(&o->numbering, s->scarce, d);
  obligation_end(o, d);
  draft_submit(d);
  return true;
}

/* Says whether any rounding proves enough. */
static bool submit_rounded_prices(pricer *s, draft *d) {
  if (!begin_trial(s))
    return false;
  int32_t unit = 1;
  for (; unit <= LP_UNIT; unit *= UNIT_GROWTH) {
    round_prices(s, unit);
    if (proves_enough(s))
      break;
  }
  if (unit <= LP_UNIT) {
    obligation_begin(s->obligation, d);
    sums_write_bounds(&s->obligation->numbering, &s->relaxation, unit, s->beats_colours, d);
    obligation_end(s->obligation, d);
    draft_submit(d);
  }
  end_trial(s);
  return unit <= LP_UNIT;
}

/* The rounding may cost an eighth of a step. */
static void write_pruning(pricer *s, int64_t exact_excess, draft *d) {
  if (!begin_trial(s))
    return;
  int32_t unit = 1;
  for (; unit <= LP_UNIT; unit *= UNIT_GROWTH) {
    round_prices(s, unit);
    if (relaxation_prove(&s->relaxation, s->block_bounds) && excess(s) <= exact_excess + LP_UNIT / 8)
      break;
  }
  if (unit <= LP_UNIT) {
    draft_clear(d);
    sums_write_sweep(&s->obligation->numbering, &s->relaxation, unit, d);
    d->is_pruning = !d->is_cut_short;
  }
  end_trial(s);
}

static method_outlook judge_round(pricer *s, draft *d) {
  const reduction *m = s->obligation->maze;
  int32_t round = s->relaxation.round;
  int64_t way_to_go = excess(s),
          gain = round > 0 && way_to_go < s->least_excess ? s->least_excess - way_to_go : 0;
  if (round == 0 || gain > 0)
    s->least_excess = way_to_go;
  s->recent_gain += (gain - s->recent_gain) / 4;
  s->idle_rounds = gain > LP_UNIT / 100 ? 0 : s->idle_rounds + 1;
  if (round >= s->next_pruning_round && way_to_go / LP_UNIT < (m->chain.bound - m->shortest) / 4) {
    write_pruning(s, way_to_go, d);
    s->next_pruning_round = round + round / 4;
  }
  /* The faces' colours make a proof long, so they wait until the cuts are far from enough. */
  if (round >= TRIAL_ROUNDS && 256 * s->recent_gain < way_to_go && relaxation_colour_faces(&s->relaxation)) {
    s->idle_rounds = 0;
    s->recent_gain = way_to_go;
  }
  if (s->idle_rounds > PATIENCE)
    return METHOD_FINISHED;
  if (way_to_go < 8 * (int64_t)LP_UNIT && 32 * s->recent_gain > way_to_go)
    return METHOD_CLOSING;
  return round < TRIAL_ROUNDS || 32 * s->recent_gain > way_to_go ? METHOD_GOING : METHOD_STALLED;
}

/* The program's first prices suit corridors of equal length, so they are tried before any round. */
static method_outlook prices_turn(void *self, uint64_t work, draft *d) {
  pricer *s = self;
  if (!s->relaxation.graph) {
    if (submit_matching(s, d))
      return d->is_proof ? METHOD_CONCLUDED : METHOD_FINISHED;
    if (!relaxation_init(&s->relaxation, &s->obligation->numbering.graph, s->scarce, s->budget))
      return METHOD_FINISHED;
    s->relaxation.lp.keeps_notes = true;
  } else if (!relaxation_advance(&s->relaxation, work)) {
    return s->relaxation.lp.out_of_memory ? METHOD_FINISHED : s->outlook;
  }
  if (proves_enough(s) && submit_rounded_prices(s, d))
    return d->is_proof ? METHOD_CONCLUDED : METHOD_FINISHED;
  s->outlook = judge_round(s, d);
  return s->outlook;
}

static uint64_t prices_delay(const obligation *o) {
  if (o->maze->chain.count == 0)
    return PROVER_NEVER;
  return obligation_is_short(o) ? 4096 * (uint64_t)o->maze->region.cells : 0;
}

const prover prices_prover = {prices_delay, prices_start, prices_turn, prices_finish};
