#include "core/judge/generate_options.h"

#include "core/random.h"

generate_options generate_defaults(const judge_problem *problem) {
  return (generate_options){.problem = problem,
                            .seed = generate_seed("0", 1),
                            .count = 10,
                            .max_side = problem->limits.max_side,
                            .wall_percent = GENERATE_ANY_WALLS,
                            .yes_percent = problem->yes_percent,
                            .max_steps = INT32_MAX};
}

void generate_choose_scoring(generate_options *options) {
  const judge_problem *scored = judge_problem_scored(options->problem);
  if (scored && options->witness && generate_limits(options).max_side > options->problem->limits.max_side) {
    options->problem = scored;
    options->yes_percent = scored->yes_percent;
  }
}

bool generate_has_difficulty(const generate_options *options) {
  return options->min_steps > 0 || options->max_steps < INT32_MAX || options->min_doors > 0;
}

/* With a time there are quick cases in any maze. A longest walk is quick only among enough walls. */
bool generate_may_be_unfair(const generate_options *options) {
  const judge_problem *problem = options->problem;
  bool may_be_open = options->wall_percent != GENERATE_ANY_WALLS || options->min_steps > 0;
  return problem->exponential && (generate_limits(options).max_side > problem->limits.max_side ||
                                  (!problem->has_time && may_be_open));
}

uint64_t generate_seed(const char *text, size_t size) {
  uint64_t seed = 0;
  for (size_t i = 0; i < size; i++)
    seed = rng_next(&(rng){seed ^ (unsigned char)text[i]});
  return seed;
}

static int32_t longest_side(const generate_options *options, int32_t fixed) {
  return fixed ? fixed : options->max_side;
}

uint64_t generate_max_cells(const generate_options *options) {
  return (uint64_t)longest_side(options, options->rows) * (uint64_t)longest_side(options, options->columns);
}

static int32_t larger(int32_t a, int32_t b) {
  return a > b ? a : b;
}

input_limits generate_limits(const generate_options *options) {
  input_limits limits = options->problem->limits;
  int32_t side = larger(longest_side(options, options->rows), longest_side(options, options->columns));
  limits.max_side = larger(limits.max_side, side);
  if (limits.max_time)
    limits.max_time = larger(limits.max_time, (int32_t)generate_max_cells(options));
  return limits;
}
