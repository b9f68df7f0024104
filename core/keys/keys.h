/* The keys-doors solver, as the table of kinds sees it. */
#ifndef CORE_KEYS_KEYS_H
#define CORE_KEYS_KEYS_H

#include "core/solve.h"

enum { KEYS_LETTERS = 5 };

/* Fills in `result`, which arrives as a blank UNKNOWN. Time and memory are linear in the cells. */
void keys_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *result);

#endif
