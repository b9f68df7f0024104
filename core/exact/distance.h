/* Shortest distances within a region. */
#ifndef CORE_EXACT_DISTANCE_H
#define CORE_EXACT_DISTANCE_H

#include "core/exact/region.h"

/* For each cell, one more than its distance from `from`; 0 for a closed one. NULL if out of budget. */
int32_t *distance_levels(const region *r, int32_t from, budget *b);

/* Writes the letters of a shortest walk, given the levels from the start. The exit must have one. */
void distance_moves(const region *r, const int32_t *levels, char *moves);

/* Makes `near` a copy of `r` without the cells that are too far out of the way for a walk of at most `time`
 * steps, which must be no less than the shortest. False when the budget runs out. */
bool distance_narrow(region *near, const region *r, int32_t time, budget *b);

#endif
