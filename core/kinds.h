/* The table of problem kinds. */
#ifndef CORE_KINDS_H
#define CORE_KINDS_H

#include "core/solve.h"

typedef struct {
  const char *name;
  bool timed;          /* a problem has a `time`, and its judge header a third number */
  const char *letters; /* for each of the 256 bytes, the canonical cell that it stands for, or 0 */
  const char *legend;  /* the cells, in words, for error messages */
  /* Checks that the maze has somewhere to go, and records it. */
  maze_status (*find_goal)(maze *grid, maze_error *error);
  /* As grid_warning; may be NULL. */
  bool (*warn)(const maze *grid, char sentence[MAZE_DETAIL_SIZE]);
  /* Fills in `result`, which arrives as a blank UNKNOWN. It may give moves that were not asked for. */
  void (*solve)(const maze *grid, const solve_question *question, budget *b, solve_outcome *result);
} problem_kind;

/* NULL if there is no such kind. */
const problem_kind *kind_of(maze_kind kind);

#endif
