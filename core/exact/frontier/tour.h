/* Passes over the tree of pieces. */
#ifndef CORE_EXACT_FRONTIER_TOUR_H
#define CORE_EXACT_FRONTIER_TOUR_H

#include "core/exact/frontier/join.h"

typedef struct {
  piece *pieces;
  int32_t unbounded;     /* the first so many pieces have no `inside` yet */
  piece *at, *came_from; /* NULL between tours */
  join_scratch scratch;
} tour;

/* These two go on for about `work` steps, and return false when the budget runs out. */

/* Gives the leaves their tables, and every other piece its first `inside`. */
bool tour_bound(tour *t, const room_graph *g, uint64_t work, budget *b);

/* Tightens every bound, and gives a table to each piece whose join fits the terms. During a tour the terms
 * may only want fewer lengths. */
bool tour_on(tour *t, join_terms terms, uint64_t work, budget *b);

void tour_free(tour *t, budget *b);

/* Takes back all that a guessing tour did. */
void tour_forget_guess(piece *pieces, int32_t count, budget *b);

#endif
