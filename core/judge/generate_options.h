/* What test data is asked for. */
#ifndef CORE_JUDGE_GENERATE_OPTIONS_H
#define CORE_JUDGE_GENERATE_OPTIONS_H

#include "core/judge/problems.h"

enum { GENERATE_MAX_WALL_PERCENT = 90, GENERATE_ANY_WALLS = -1 };

typedef struct {
  const judge_problem *problem;
  judge_rules rules;
  uint64_t seed;
  size_t count;          /* at most INT32_MAX */
  int32_t rows, columns; /* 0: any from INPUT_MIN_SIDE to `max_side` */
  int32_t max_side;
  int32_t wall_percent; /* of each grid's cells, or GENERATE_ANY_WALLS */
  int32_t yes_percent;  /* of the cases */
  /* The difficulty of each YES. The steps are its time, its longest walk if that is asked for, or else its
   * shortest. */
  int32_t min_steps, max_steps;
  int32_t min_doors; /* the letters whose doors every shortest walk enters */
  bool stress;       /* each NO is an open grid on which a search without pruning is slow */
  bool witness;
} generate_options;

/* Ten cases within the problem's limits, of any difficulty. */
generate_options generate_defaults(const judge_problem *problem);

/* Moves to the problem's scored variant, if it has one and the options ask for walks on mazes past its
 * limits. */
void generate_choose_scoring(generate_options *options);

bool generate_has_difficulty(const generate_options *options);

/* Whether a contestant's search may be too slow on this data, however well it is pruned. */
bool generate_may_be_unfair(const generate_options *options);

/* A seed from any text. A number is given by its decimal digits. */
uint64_t generate_seed(const char *text, size_t size);

/* The cells of the largest grid that the options allow. */
uint64_t generate_max_cells(const generate_options *options);

/* The problem's limits, widened as far as the options need. */
input_limits generate_limits(const generate_options *options);

#endif
