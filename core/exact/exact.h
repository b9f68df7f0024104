/* The way in to the exact-time engine. */
#ifndef CORE_EXACT_EXACT_H
#define CORE_EXACT_EXACT_H

#include "core/solve.h"

/* Fills in `result`, which arrives as a blank UNKNOWN. A YES always has its moves, from malloc; NO and
 * UNKNOWN have their reason and sentence. */
void exact_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *result);

#endif
