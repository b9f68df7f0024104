/* What test data is asked for. */
#ifndef CORE_JUDGE_GENERATE_OPTIONS_H
#define CORE_JUDGE_GENERATE_OPTIONS_H

#include "core/judge/validate.h"

enum { GENERATE_MAX_WALL_PERCENT = 90, GENERATE_ANY_WALLS = -1 };

typedef struct {
  maze_kind kind;
  uint64_t seed;
  size_t count;          /* at most INT32_MAX */
  int32_t rows, columns; /* 0: any from INPUT_MIN_SIDE to `max_side` */
  int32_t max_side;
  int32_t wall_percent; /* of each grid's cells, or GENERATE_ANY_WALLS */
  int32_t yes_percent;  /* of the cases */
  bool stress;          /* each NO is an open grid on which a search without pruning is slow */
  bool one_door;        /* no two doors have the same letter */
  bool witness;
} generate_options;

/* Ten cases within the original limits, half of them YES. */
generate_options generate_defaults(maze_kind kind);

/* A seed from any text. A number is given by its decimal digits. */
uint64_t generate_seed(const char *text, size_t size);

/* The cells of the largest grid that the options allow. */
uint64_t generate_max_cells(const generate_options *options);

/* The original limits, widened as far as the options need. */
input_limits generate_limits(const generate_options *options);

#endif
