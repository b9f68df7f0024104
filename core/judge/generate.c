/* Each case is due an answer and a recipe. Both are handed out in turn and then shuffled, so the share of YES
 * is exact and no recipe is left to chance. A recipe gets some attempts; if it does not suit the size or the
 * density that was asked for, the next one takes over. */
#include "core/judge/generate.h"

#include "core/judge/attempt.h"
#include "core/judge/recipes.h"
#include "core/kinds.h"

#include <assert.h>
#include <stdlib.h>

enum {
  RECIPE_TURNS = 64,     /* several times round the recipes */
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

static attempt first_attempt(const generate_options *options, size_t index, const maze_limits *limits) {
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
                   .budget = budget_open(limits)};
}

/* Whether the solvers prove the answer that is due. A YES is replayed by the walk checker too. */
static bool prove(attempt *a, generated_case *out) {
  maze_limits limits = attempt_solver_limits(a);
  maze_result result = {0};
  maze_status status = maze_solve(a->grid, a->time, true, &limits, &result);
  bool proved = attempt_solver_returned(a, status, result.reason) && result.answer == a->answer;
  if (result.reason == MAZE_REASON_WORK)
    a->effort += FIRST_EFFORT;
  if (proved && a->options->witness) {
    out->moves = result.moves;
    result.moves = NULL;
  }
  maze_result_free(&result);
  return proved;
}

static bool (*const proposers[])(attempt *a) = {
    [MAZE_EXACT_TIME] = propose_time_case, [MAZE_KEYS_DOORS] = propose_keys_case};
static_assert(sizeof proposers / sizeof *proposers == KIND_COUNT, "each kind needs recipes");

static bool try_once(attempt *a, generated_case *out) {
  bool kept = proposers[a->options->kind](a) && prove(a, out);
  if (kept) {
    out->grid = a->grid;
    out->time = a->time;
  } else {
    maze_free(a->grid);
  }
  a->grid = NULL;
  return kept;
}

generate_status generate_case(const generate_options *options, size_t index, const maze_limits *limits,
                              generated_case *out) {
  attempt a = first_attempt(options, index, limits);
  *out = (generated_case){.answer = a.answer};
  uint64_t patience = LEAST_PATIENCE + PATIENCE_CELLS / generate_max_cells(options);
  patience = patience < MOST_PATIENCE ? patience : MOST_PATIENCE;
  for (int turn = 0; turn < RECIPE_TURNS; turn++, a.recipe++, a.stress = false)
    for (uint64_t tries = 0; tries < patience; tries++) {
      a.reject_dull = tries < patience / 2;
      if (try_once(&a, out))
        return GENERATE_DONE;
      if (a.failure)
        return a.failure;
    }
  return GENERATE_UNMET;
}

void generated_case_free(generated_case *made) {
  maze_free(made->grid);
  free(made->moves);
  made->grid = NULL;
  made->moves = NULL;
}
