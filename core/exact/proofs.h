/* The reasons for an exact-time NO or UNKNOWN, each with its sentence. */
#ifndef CORE_EXACT_PROOFS_H
#define CORE_EXACT_PROOFS_H

#include "core/exact/reduction.h"
#include "core/solve.h"

/* These two write a NO and return true if they can prove one. */

/* `shortest` is -1 when the exit is unreachable; `cells` counts all that are not walls. */
bool refute_by_distance(const maze *grid, int32_t time, int32_t shortest, int32_t cells,
                        solve_outcome *result);
bool refute_by_shape(const reduction *m, int32_t time, solve_outcome *result);

/* Writes the NO for a time above a bound that lets loose paths and loops count as part of the walk. */
void refute_by_bound(int32_t time, int32_t bound, solve_outcome *result);

/* Writes the NO of a search that ran to its end. */
void refute_by_search(int32_t time, int32_t shortest, solve_outcome *result);

/* Writes an UNKNOWN, with what the result already holds of the longest walk. */
void admit_unknown(int32_t time, maze_reason reason, solve_outcome *result);

#endif
