/* The cutting-plane method, a bound for mazes of any width. It lets a walk use a fraction of a corridor,
 * which makes the longest walk a linear program (relaxation.h). After each round of solving and cutting, it
 * takes the bound that the prices prove. */
#include "core/exact/bounds/relaxation.h"
#include "core/exact/method.h"

enum {
  PATIENCE = 32, /* rounds without a gain */
  HOPEFUL_ROUNDS = 32,
  FIRST_COLOURED_ROUND = 17,
  STALLED_ROUNDS = 64,
};

/* The first rounds of each stage may gain nothing, and yet lead to some that do. */
enum { TRIAL_ROUNDS = 12, TRIAL_WORK = 1 << 26, COLOURED_TRIAL_ROUNDS = 32 };

typedef struct {
  knowledge *known;
  budget *budget;
  relaxation relaxation;
  int64_t *block_bounds; /* the least so far, times LP_UNIT */
  int64_t *latest;       /* those of the last round */
  int64_t bound;         /* their sum with the bridges, not rounded */
  int64_t recent_gain;   /* a round, on average */
  int32_t idle_rounds;
  int32_t trial_end; /* a round */
  uint64_t work;
} cutting_planes;

static void cutting_planes_finish(void *self) {
  cutting_planes *s = self;
  budget *b = s->budget;
  budget_free(b, s->block_bounds);
  budget_free(b, s->latest);
  relaxation_free(&s->relaxation);
  budget_free(b, s);
}

static void *cutting_planes_start(knowledge *known, budget *b) {
  const chain *blocks = &known->maze->chain;
  cutting_planes *s = budget_alloc(b, 1, sizeof *s);
  if (!s)
    return NULL;
  *s = (cutting_planes){.known = known, .budget = b, .trial_end = TRIAL_ROUNDS};
  s->block_bounds = budget_alloc(b, (size_t)blocks->count, sizeof *s->block_bounds);
  s->latest = budget_alloc(b, (size_t)blocks->count, sizeof *s->latest);
  if (!s->block_bounds || !s->latest ||
      !relaxation_init(&s->relaxation, known->graph, known->hints.scarce, b)) {
    cutting_planes_finish(s);
    return NULL;
  }
  for (int32_t i = 0; i < blocks->count; i++)
    s->block_bounds[i] = 4 * (int64_t)blocks->blocks[i].bound * LP_UNIT;
  return s;
}

/* A walk's length in a block has the parity of the block's colour bound, so each block is rounded alone. */
static void take_bound(cutting_planes *s) {
  const chain *blocks = &s->known->maze->chain;
  int64_t sum = (int64_t)blocks->bridges * LP_UNIT;
  int32_t rounded = blocks->bridges;
  for (int32_t i = 0; i < blocks->count; i++) {
    if (s->latest[i] < s->block_bounds[i])
      s->block_bounds[i] = s->latest[i];
    int64_t steps = s->block_bounds[i] / LP_UNIT, by_colours = blocks->blocks[i].bound;
    sum += s->block_bounds[i];
    rounded += (int32_t)(steps < by_colours ? steps - (by_colours - steps) % 2 : by_colours);
  }
  int64_t before = s->relaxation.round > 1 ? s->bound : (int64_t)s->known->bound * LP_UNIT;
  knowledge_lower_bound(s->known, rounded);
  int64_t gain = before > sum ? before - sum : 0;
  s->recent_gain += (gain - s->recent_gain) / 4;
  s->idle_rounds = gain > LP_UNIT / 100 ? 0 : s->idle_rounds + 1;
  s->bound = sum;
}

static void share_uses(const cutting_planes *s) {
  int32_t count = s->known->graph->corridor_count;
  uint8_t *uses = s->known->new_hints.uses = budget_alloc(s->budget, (size_t)count, sizeof *uses);
  for (int32_t c = 0; uses && c < count && budget_spend(s->budget, 1); c++)
    uses[c] = (uint8_t)(UINT8_MAX * s->relaxation.lp.values[c] + 0.5F);
}

/* The cuts have stalled when so many rounds like the last would not bring the bound down to the walk. */
static void colour_faces_if_stalled(cutting_planes *s) {
  int64_t gap = s->bound - (int64_t)s->known->longest * LP_UNIT;
  if (s->relaxation.round < FIRST_COLOURED_ROUND || STALLED_ROUNDS * s->recent_gain >= gap ||
      !relaxation_colour_faces(&s->relaxation))
    return;
  s->idle_rounds = 0;
  s->trial_end = s->relaxation.round + COLOURED_TRIAL_ROUNDS;
}

static method_outlook cutting_planes_turn(void *self, uint64_t work) {
  cutting_planes *s = self;
  uint64_t began = s->budget->work;
  if (relaxation_advance(&s->relaxation, work) && relaxation_prove(&s->relaxation, s->latest)) {
    take_bound(s);
    share_uses(s);
    if (s->work + s->budget->work - began > TRIAL_WORK && !s->relaxation.colours.lp)
      s->trial_end = 0;
    colour_faces_if_stalled(s);
  }
  s->work += s->budget->work - began;
  if (s->relaxation.lp.out_of_memory || s->idle_rounds > PATIENCE)
    return METHOD_FINISHED;
  int64_t way_to_go = s->bound - (int64_t)s->known->wanted.last * LP_UNIT;
  bool is_on_trial = s->relaxation.round < s->trial_end;
  return is_on_trial || HOPEFUL_ROUNDS * s->recent_gain > way_to_go ? METHOD_GOING : METHOD_STALLED;
}

/* After the matching, whose findings it starts from. */
static uint64_t cutting_planes_delay(const knowledge *known) {
  return known->maze->chain.count ? 64 * (uint64_t)known->maze->region.cells + 400000 : METHOD_NEVER;
}

const method cutting_planes_method = {
    .name = "cutting planes",
    .proof = "Each junction and each border that a walk must cross was given a toll, so that no corridor is "
             "longer than its tolls. All the tolls that one walk can pay add up to no more.",
    .delay = cutting_planes_delay,
    .start = cutting_planes_start,
    .turn = cutting_planes_turn,
    .finish = cutting_planes_finish};
