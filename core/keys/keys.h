/* The way in to the keys-doors solver. */
#ifndef CORE_KEYS_KEYS_H
#define CORE_KEYS_KEYS_H

#include "core/solve.h"

/* Fills in `outcome`, which arrives as a blank UNKNOWN. Deciding is linear in the cells. */
void keys_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *outcome);

#endif
