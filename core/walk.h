/* The walk checker. It replays a walk against the rules and shares no logic with the solvers. */
#ifndef CORE_WALK_H
#define CORE_WALK_H

#include "core/maze.h"

typedef struct {
  int32_t row, column; /* any values: those off the grid are a fault of the walk */
} walk_cell;

/* False, with the place and a sentence in `verdict`, if a letter is outside "UDLR". */
bool walk_is_spelled_right(const char *moves, size_t count, maze_verdict *verdict);

/* maze_verify for `count` moves with no NUL needed after them. For a letter outside "UDLR" it returns
 * MAZE_BAD_INPUT, with that letter's place (from 1) and a sentence in `verdict`. */
maze_status walk_check_moves(const maze *grid, int32_t time, const char *moves, size_t count,
                             maze_verdict *verdict);

/* The same for a list of cells, which begins with the start. */
maze_status walk_check_path(const maze *grid, int32_t time, const walk_cell *path, size_t count,
                            maze_verdict *verdict);

/* Where one of the letters "UDLR" leads. */
static inline walk_cell walk_after(walk_cell from, char move) {
  return (walk_cell){from.row + (move == 'D') - (move == 'U'), from.column + (move == 'R') - (move == 'L')};
}

#endif
