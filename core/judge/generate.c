/* Each case is due an answer and a recipe. Both are handed out in turn and then shuffled, so the share of YES
 * is exact and no recipe is left to chance. A recipe gets some attempts; if it does not suit the size or the
 * density that was asked for, the next one takes over. If none of them chances on the difficulty that was
 * asked for, some of their mazes are changed step by step until they have it. */
#include "core/judge/generate.h"

#include "core/judge/attempt.h"
#include "core/judge/difficulty.h"
#include "core/solve.h"

#include <stdlib.h>

enum {
  RECIPE_TURNS = 64,      /* several times round the recipes */
  DIFFICULT_FACTOR = 8,   /* where only some of their mazes will do */
  SEARCHING_TURNS = 1024, /* for a case that is new, when most are taken */
  TURNS_BY_CHANCE = 12,
  MOST_REPEATS = 4,      /* after which a recipe is taken to have nothing new */
  PATIENCE_CELLS = 4000, /* a recipe's attempts, times the cells of a grid */
  LEAST_PATIENCE = 4,
  MOST_PATIENCE = 100,
  FIRST_EFFORT = 400,
  SHUFFLE_ROUNDS = 4,
};

/* Where `index` lands in a shuffle of 0 to count - 1, found without the shuffle. Each round is one-to-one on
 * numbers of `bits` bits, so repeating them must come back below `count`. */
static size_t shuffled(size_t index, size_t count, uint64_t key) {
  int bits = 1;
  while ((count - 1) >> bits)
    bits++;
  uint64_t place = index, mask = (UINT64_C(1) << bits) - 1;
  do {
    rng keys = {key};
    for (int round = 0; round < SHUFFLE_ROUNDS; round++) {
      place = place * (rng_next(&keys) | 1);
      place = (place + rng_next(&keys)) & mask;
      place ^= place >> (bits + 1) / 2;
    }
  } while (place >= count);
  return (size_t)place;
}

static attempt first_attempt(const generate_options *options, size_t index, budget b) {
  rng shared = {options->seed};
  uint64_t rounding = (uint64_t)rng_below(&shared, 100);
  uint64_t yes_count = (options->count * (uint64_t)options->yes_percent + rounding) / 100;
  size_t place = shuffled(index, options->count, rng_next(&shared));
  size_t first_recipe = (size_t)rng_below(&shared, 1 << 16);
  rng own = {rng_next(&shared) + index};
  return (attempt){.options = options,
                   .answer = place < yes_count ? MAZE_YES : MAZE_NO,
                   .recipe = first_recipe + place,
                   .stress = options->stress && place >= yes_count,
                   .effort = FIRST_EFFORT,
                   .random = {rng_next(&own)},
                   .budget = b};
}

maze_status generated_case_solve(generated_case *made, solve_goal goal, const maze_limits *limits) {
  solve_question question = {.goal = goal, .time = made->time, .witness = true};
  return solve_maze(made->grid, &question, limits, &made->truth);
}

void generated_case_free(generated_case *made) {
  maze_free(made->grid);
  made->grid = NULL;
  solve_outcome_free(&made->truth);
}

/* Whether the solvers prove the answer that is due, at the difficulty that is due. A YES is replayed by the
 * walk checker too. */
static bool prove(attempt *a, generated_case *made) {
  maze_limits limits = attempt_solver_limits(a);
  maze_status status = generated_case_solve(made, difficulty_goal(a->options), &limits);
  const solve_outcome *truth = &made->truth;
  if (!attempt_solver_returned(a, status, truth->reason))
    return false;
  if (truth->reason == MAZE_REASON_WORK && !a->options->problem->scored)
    a->effort += FIRST_EFFORT;
  if (truth->answer != a->answer)
    return false;
  if (truth->answer == MAZE_NO)
    return true;
  return (!truth->reason || a->options->problem->scored) && difficulty_is_met(a, truth);
}

typedef enum { ATTEMPT_KEPT, ATTEMPT_FAILED, ATTEMPT_REPEATED } attempt_outcome;

static attempt_outcome try_once(attempt *a, generated_case *out) {
  bool proposed = a->options->problem->propose(a);
  if (proposed && a->may_approach) {
    a->may_approach = false;
    difficulty_approach(a);
  }
  generated_case made = {.grid = a->grid, .time = a->time};
  attempt_outcome outcome = ATTEMPT_FAILED;
  bool may_repeat = !a->seen || (a->stress && !a->reject_dull);
  if (proposed && !may_repeat && case_set_has(a->seen, case_digest(a->grid, a->time)))
    outcome = ATTEMPT_REPEATED;
  else if (proposed && !a->failure && prove(a, &made))
    outcome = ATTEMPT_KEPT;
  a->grid = NULL;
  if (!a->options->witness)
    solve_outcome_free(&made.truth);
  if (outcome == ATTEMPT_KEPT)
    *out = made;
  else
    generated_case_free(&made);
  return outcome;
}

/* Leaves `out` as it is after a failure. */
static generate_status try_recipes(attempt *a, generated_case *out) {
  uint64_t patience = LEAST_PATIENCE + PATIENCE_CELLS / generate_max_cells(a->options);
  if (patience > MOST_PATIENCE)
    patience = MOST_PATIENCE;
  bool is_difficult = a->answer == MAZE_YES && generate_has_difficulty(a->options);
  int turns = a->seen ? SEARCHING_TURNS : RECIPE_TURNS * (is_difficult ? DIFFICULT_FACTOR : 1);
  for (int turn = 0; turn < turns; turn++, a->recipe++, a->stress = false) {
    a->may_approach = is_difficult && turn >= TURNS_BY_CHANCE && turn < RECIPE_TURNS;
    for (uint64_t tries = 0, repeats = 0; tries < patience && repeats < MOST_REPEATS; tries++) {
      a->reject_dull = tries < patience / 2 && (!a->seen || turn < RECIPE_TURNS);
      attempt_outcome outcome = try_once(a, out);
      if (outcome == ATTEMPT_KEPT)
        return GENERATE_DONE;
      if (a->failure)
        return a->failure;
      repeats += outcome == ATTEMPT_REPEATED && !a->stress;
    }
  }
  return a->seen ? GENERATE_REPEATED : GENERATE_UNMET;
}

generate_status generate_case(const generate_options *options, size_t index, const maze_limits *limits,
                              generated_case *out) {
  attempt a = first_attempt(options, index, budget_open(limits));
  *out = (generated_case){.truth.answer = a.answer};
  return try_recipes(&a, out);
}

generate_status generate_replace_repeats(const generate_options *options, generated_case *cases,
                                         case_set *seen, const maze_limits *limits, size_t *failed) {
  budget shared = budget_open(limits);
  for (size_t i = 0; i < options->count; i++) {
    uint64_t digest = case_digest(cases[i].grid, cases[i].time);
    if (case_set_has(seen, digest)) {
      attempt a = first_attempt(options, i, shared);
      a.seen = seen;
      generated_case fresh;
      generate_status status = try_recipes(&a, &fresh);
      *failed = i;
      if (status != GENERATE_DONE)
        return status;
      shared = a.budget;
      generated_case_free(&cases[i]);
      cases[i] = fresh;
      digest = case_digest(fresh.grid, fresh.time);
    }
    case_set_add(seen, digest);
  }
  return GENERATE_DONE;
}
