/* The two uses of the rule `detours`. With a regular maze's period, it rules out all lengths that the period
 * does not allow. With a period that no count reaches, it settles a time a little above the shortest. */
#include "core/exact/period.h"
#include "core/proof/prover.h"

/* The checker keeps a byte for each cell and each count of steps back. */
enum { MOST_DETOUR_BYTES = 1 << 26 };

static bool try_detours(const obligation *o, draft *d, int32_t period) {
  obligation_begin(o, d);
  draft_write(d, "detours %d\n", period);
  return draft_try(d, CHECKER_MOST_WORK);
}

static int32_t likely_period(const obligation *o, budget *b) {
  int32_t divisor = period_likely_modulus(&o->numbering.graph, b), known = o->maze->period / 2;
  int32_t period = divisor > 0 && divisor % known == 0 ? divisor : known;
  return period / o->numbering.stride;
}

void obligation_use_period(obligation *o, const draft *d) {
  int32_t period = likely_period(o, d->budget), first = o->lengths.first, stride = o->numbering.stride;
  draft trial = {.grid = d->grid, .budget = d->budget};
  for (int32_t i = 0; period > 1 && i < period && o->lengths.first <= o->lengths.last; i++) {
    trial.claim = (maze_claim){MAZE_CLAIM_NO, o->lengths.first};
    bool fits = (o->lengths.first * stride - o->maze->shortest) % o->maze->period == 0;
    if (fits && (2 * period * stride == o->maze->period || !try_detours(o, &trial, period)))
      break;
    o->lengths.first += 2;
  }
  budget_free(d->budget, trial.text);
  o->period = o->lengths.first > first ? period : 0;
}

typedef struct {
  const obligation *obligation;
  budget *budget;
} detours;

static int32_t exact_period(const obligation *o) {
  return (o->lengths.last - o->maze->shortest / o->numbering.stride) / 2 + 1;
}

static uint64_t detours_delay(const obligation *o) {
  uint64_t bytes = (uint64_t)exact_period(o) * (uint64_t)o->maze->region.cells;
  return bytes > MOST_DETOUR_BYTES ? PROVER_NEVER : 4 * bytes;
}

static void *detours_start(const obligation *o, budget *b) {
  detours *self = budget_alloc(b, 1, sizeof *self);
  if (self)
    *self = (detours){o, b};
  return self;
}

static method_outlook detours_turn(void *self, uint64_t work, draft *d) {
  const obligation *o = ((detours *)self)->obligation;
  (void)work;
  return try_detours(o, d, exact_period(o)) ? METHOD_CONCLUDED : METHOD_FINISHED;
}

static void detours_finish(void *self) {
  budget_free(((detours *)self)->budget, self);
}

const prover detours_prover = {detours_delay, detours_start, detours_turn, detours_finish};
