/* The matching, for callers outside the search. */
#ifndef CORE_EXACT_BOUNDS_MATCHING_H
#define CORE_EXACT_BOUNDS_MATCHING_H

#include "core/exact/region.h"

/* Counts the most links that the cells can have, and marks the scarce cells. The count is the links that
 * those can have, plus the links that touch none of them. NULL when the budget runs out. */
bool *matching_find(const region *r, int32_t *link_count, budget *b);

#endif
