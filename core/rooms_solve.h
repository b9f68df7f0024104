/* Asks a solver about a maze of rooms. The question goes in doubled, and all that comes out is halved. */
#ifndef CORE_ROOMS_SOLVE_H
#define CORE_ROOMS_SOLVE_H

#include "core/solve.h"

/* Runs `solve` on the doubled grid. */
void rooms_solve(kind_solver *solve, const maze *grid, const solve_question *question, budget *b,
                 solve_outcome *outcome);

/* The same for solve_times, which `list` is for the doubled grid. */
typedef maze_status times_lister(const maze *grid, const solve_question *question, const maze_limits *limits,
                                 solve_time_table *table);
maze_status rooms_list_times(times_lister *list, const maze *grid, const solve_question *question,
                             const maze_limits *limits, solve_time_table *table);

#endif
