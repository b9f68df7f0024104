/* The cutting-plane method, a bound for mazes of any width. It lets a walk use a fraction of a corridor,
 * which makes the longest walk a linear program (lp.h), and goes in rounds: move the solution towards the
 * optimum (solver.c), take the bound that its prices prove (lp.c), and add cuts, rules that every walk obeys
 * and the solution breaks (loop_cuts.c, parity_cuts.c). Later rounds are longer and look for larger cuts. */
#include "core/exact/bounds/loop_cuts.h"
#include "core/exact/bounds/parity_cuts.h"
#include "core/exact/bounds/solver.h"
#include "core/exact/method.h"

enum {
  FIRST_ITERATIONS = 48,
  MOST_ITERATIONS = 400,
  LEAST_REACH = 32,
  FIRST_DOMINO_ROUND = 12,
  PATIENCE = 32,        /* rounds without a gain */
  TRIAL_WORK = 1 << 26, /* for early rounds that gain nothing, but may lead to some that do */
};

typedef struct {
  knowledge *known;
  graph graph;
  dual_graph dual;
  lp lp;
  lp_solver solver;
  rng random;
  int64_t *block_bounds; /* as lp_prove has them */
  int64_t bound;         /* their sum with the bridges, not rounded */
  int64_t recent_gain;   /* a round, on average */
  int32_t round, idle_rounds;
  uint64_t work;
} cutting_planes;

static void cutting_planes_finish(void *state) {
  cutting_planes *s = state;
  budget *b = s->lp.budget;
  budget_free(b, s->block_bounds);
  lp_solver_free(&s->solver);
  lp_free(&s->lp);
  dual_graph_free(&s->dual, b);
  graph_free(&s->graph, b);
  budget_free(b, s);
}

static void *cutting_planes_start(knowledge *known, budget *b) {
  const chain *blocks = &known->maze->chain;
  cutting_planes *s = budget_alloc(b, 1, sizeof *s);
  if (!s)
    return NULL;
  *s = (cutting_planes){.known = known, .lp.budget = b, .solver.lp = &s->lp};
  s->block_bounds = budget_alloc(b, (size_t)blocks->count, sizeof *s->block_bounds);
  if (!s->block_bounds || !graph_contract(&s->graph, known->maze, b) ||
      !dual_graph_trace(&s->dual, &s->graph, b) || !lp_init(&s->lp, &s->graph, b) ||
      !lp_solver_init(&s->solver, &s->lp, known->scarce)) {
    cutting_planes_finish(s);
    return NULL;
  }
  for (int32_t i = 0; i < blocks->count; i++)
    s->block_bounds[i] = 4 * (int64_t)blocks->blocks[i].bound * LP_UNIT;
  lp_solver_begin(&s->solver, FIRST_ITERATIONS);
  return s;
}

/* A walk's length in a block has the parity of the block's colour bound, so each block is rounded alone. */
static void take_bound(cutting_planes *s) {
  const chain *blocks = s->graph.chain;
  int64_t sum = (int64_t)blocks->bridges * LP_UNIT;
  int32_t rounded = blocks->bridges;
  lp_prove(&s->lp, s->block_bounds);
  for (int32_t i = 0; i < blocks->count; i++) {
    int64_t steps = s->block_bounds[i] / LP_UNIT, by_colours = blocks->blocks[i].bound;
    sum += s->block_bounds[i];
    rounded += (int32_t)(steps < by_colours ? steps - (by_colours - steps) % 2 : by_colours);
  }
  int64_t before = (int64_t)s->known->bound * LP_UNIT;
  knowledge_lower_bound(s->known, rounded);
  int64_t gain = s->round > 0 ? s->bound - sum : before > sum ? before - sum : 0;
  s->recent_gain += (gain - s->recent_gain) / 4;
  s->idle_rounds = gain > LP_UNIT / 100 ? 0 : s->idle_rounds + 1;
  s->bound = sum;
}

static void share_uses(const cutting_planes *s) {
  knowledge *k = s->known;
  if (!k->disuse)
    k->disuse = budget_zalloc(s->lp.budget, (size_t)k->maze->region.size, sizeof *k->disuse);
  for (int32_t j = 0; k->disuse && j < s->graph.junction_count && lp_spend(&s->lp, 3); j++) {
    const junction *at = &s->graph.junctions[j];
    for (int side = 0; side < SIDES; side++)
      if (at->corridors[side] != NO_CORRIDOR)
        k->disuse[at->cell][side] = (uint8_t)(UINT8_MAX * (1 - lp_use(&s->lp, at->corridors[side])) + 0.5F);
  }
}

static int32_t at_most(int32_t value, int32_t most) {
  return value < most ? value : most;
}

/* The search for loops reaches 4 times as far in every second round, 16 times in every fourth, and so on. */
static void begin_round(cutting_planes *s) {
  int32_t round = ++s->round, rarity = at_most(round & -round, 1024);
  lp_drop_slack_cuts(&s->lp);
  loop_cuts_add(&s->lp, LEAST_REACH * rarity * rarity);
  parity_cuts_add(&s->lp, &s->dual, round < FIRST_DOMINO_ROUND ? 0 : at_most(round, DOMINO_MOST_JUNCTIONS),
                  &s->random);
  lp_solver_begin(&s->solver, at_most(s->solver.iterations + s->solver.iterations / 16, MOST_ITERATIONS));
}

static method_outlook cutting_planes_turn(void *state, uint64_t work) {
  cutting_planes *s = state;
  uint64_t began = s->lp.budget->work, end = began + work;
  if (!lp_solver_is_running(&s->solver))
    begin_round(s);
  while (lp_solver_is_running(&s->solver) && s->lp.budget->work < end && lp_spend(&s->lp, 0))
    lp_solver_step(&s->solver);
  if (!lp_solver_is_running(&s->solver)) {
    take_bound(s);
    share_uses(s);
  }
  s->work += s->lp.budget->work - began;
  if (s->lp.out_of_memory || s->idle_rounds > PATIENCE)
    return METHOD_FINISHED;
  int64_t way_to_go = s->bound - (int64_t)s->known->wanted.last * LP_UNIT;
  bool on_trial = !s->bound || (s->round < FIRST_DOMINO_ROUND && s->work < TRIAL_WORK);
  return on_trial || 32 * s->recent_gain > way_to_go ? METHOD_GOING : METHOD_STALLED;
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
