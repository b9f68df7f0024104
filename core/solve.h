/* Questions about a maze of any kind, and their outcomes. The solvers of maze.h are views of these. */
#ifndef CORE_SOLVE_H
#define CORE_SOLVE_H

#include "core/solver.h"

/* `limits` may be NULL. Every walk that a solver gives is replayed. A negative time, or the longest walk of a
 * kind that has none, is MAZE_BAD_INPUT with a sentence. */
maze_status solve_maze(const maze *grid, const solve_question *question, const maze_limits *limits,
                       solve_outcome *outcome);
void solve_outcome_free(solve_outcome *outcome);

typedef struct {
  maze_time_list times;      /* release with maze_time_list_free */
  int32_t step;              /* of its ranges: 2, or with `compact` the proved period */
  int32_t shortest, longest; /* of the walks found; -1 when there is none */
} solve_time_table;

/* maze_times, with the question's `compact`, hook and statistics. */
maze_status solve_times(const maze *grid, const solve_question *question, const maze_limits *limits,
                        solve_time_table *table);

#endif
