/* A maze cut down to the cells that lie on some walk, with what that alone shows. */
#ifndef CORE_EXACT_REDUCTION_H
#define CORE_EXACT_REDUCTION_H

#include "core/exact/blocks.h"

typedef struct {
  region region;
  chain chain;
  int32_t floor_cells;  /* all that are not walls */
  int32_t shortest;     /* -1 when the exit is unreachable */
  char *shortest_moves; /* the letters of one such walk */
  int32_t period;       /* the lengths of any two walks differ by a multiple of this even number */
  int32_t junctions;    /* cells with other than two open neighbours */
} reduction;

/* These return false when the budget runs out, and then leave nothing to free. */
bool reduce(reduction *m, const maze *grid, budget *b);
/* A copy that keeps every walk of at most `time` steps, which must be no less than the shortest. */
bool reduce_further(reduction *near, const reduction *m, int32_t time, budget *b);

void reduction_free(reduction *m, budget *b);

#endif
