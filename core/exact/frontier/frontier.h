/* The exact method for mazes with narrow cuts: finds which lengths in a range some walk has. */
#ifndef CORE_EXACT_FRONTIER_FRONTIER_H
#define CORE_EXACT_FRONTIER_FRONTIER_H

#include "core/exact/reduction.h"

typedef struct frontier frontier;

typedef enum {
  FRONTIER_GOING,    /* frontier_found may show some of the lengths */
  FRONTIER_COMPLETE, /* it shows all of them */
  FRONTIER_STUCK,    /* the maze is too wide for the memory, or the budget has stopped */
} frontier_status;

/* Asks about the lengths from `least` to `most`, none below the shortest walk. `m` and `b` must outlive it.
 * NULL when out of memory. */
frontier *frontier_new(const reduction *m, int32_t least, int32_t most, budget *b);
void frontier_free(frontier *f);

/* Does the next stage, which takes a few times the work of the last. Call it only while it is going. */
frontier_status frontier_step(frontier *f);

/* Drops the lengths below `least` from the question, which prunes harder. False if that would add some. */
bool frontier_raise(frontier *f, int32_t least);

/* Whether the last step showed a walk of this length. */
bool frontier_found(const frontier *f, int32_t length);

/* Recovers a walk that was found. False when the budget runs out. */
bool frontier_trace(frontier *f, int32_t length);

/* Writes the letters of the walk that was traced last. */
void frontier_moves(const frontier *f, char *moves);

/* No walk is longer than this. */
int32_t frontier_bound(const frontier *f);

#endif
