/* Runs the checker on a maze of the library's, within a budget. */
#ifndef CORE_PROOF_CHECK_H
#define CORE_PROOF_CHECK_H

#include "core/budget.h"
#include "core/proof/checker.h"

/* The lengths that an exact-time claim rules out. */
maze_range claim_lengths(maze_claim claim);

/* The check ends as too slow after `allowance` steps, or when the budget stops. */
checker_verdict check_within(const maze *grid, maze_claim claim, const char *text, size_t size,
                             uint64_t allowance, budget *b);

#endif
