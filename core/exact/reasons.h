/* The ways in which an exact-time question ends, each with its sentence. */
#ifndef CORE_EXACT_REASONS_H
#define CORE_EXACT_REASONS_H

#include "core/exact/reduction.h"
#include "core/solve.h"

/* Writes a YES, with room for its moves, which the caller fills in. False when out of memory. */
bool prove_by_walk(int32_t steps, budget *b, solve_outcome *result);

/* These write a NO and return true if they can prove one. */
bool refute_as_unreachable(const maze *grid, solve_outcome *result);
/* `shortest` is -1 when the exit is unreachable; `cells` counts all that are not walls. */
bool refute_by_distance(const maze *grid, int32_t time, int32_t shortest, int32_t cells,
                        solve_outcome *result);
bool refute_by_colours(int32_t time, int32_t cells, int32_t bound, solve_outcome *result);
bool refute_by_shape(const reduction *m, int32_t time, solve_outcome *result);

/* Writes the NO of a method that has ruled the time out. No walk is longer than `bound`. */
void refute_by_method(const char *proof, int32_t time, int32_t shortest, int32_t bound,
                      solve_outcome *result);

/* These write the reason and the sentence for a limit that came before the search, before the time was
 * decided, or before the result's walk was proved the longest. */
void admit_unbegun(maze_reason reason, solve_outcome *result);
void admit_undecided(int32_t time, int32_t longest, int32_t bound, maze_reason reason, solve_outcome *result);
void admit_unproved(maze_reason reason, solve_outcome *result);

#endif
