/* Exact-time on grids up to 8 x 8, with a set of cells in one 64-bit word. */
#ifndef CORE_EXACT_BITBOARD_BITBOARD_H
#define CORE_EXACT_BITBOARD_BITBOARD_H

#include "core/exact/bitboard/board.h"
#include "core/solve.h"

/* The work is about what the frontier method needs on such a grid; past it, the search is having one of its
 * rare bad runs. */
enum { BITBOARD_CELLS = BOARD_SIDE * BOARD_SIDE, BITBOARD_WORK = 24000 };

#define BITBOARD_PROOF                                                                                       \
  "Every way on from the start was followed, until it was sure to get stuck, or to reach the exit too soon " \
  "or too late."

/* False when the grid does not fit. */
bool bitboard_from_grid(bitboard *board, const maze *grid);

/* The length of the shortest walk, or -1 if there is none. */
int32_t bitboard_distance(const bitboard *board);

/* Looks for a walk of `time` steps, which must have the parity of the shortest. A YES writes its letters to
 * `moves`. UNKNOWN means that `work` was not enough, or that the budget stopped. */
maze_answer bitboard_search(const bitboard *board, int32_t time, uint64_t work, budget *b, char *moves);

/* Answers a question about one time, if the grid fits and `work` is enough. Says whether it did. */
bool bitboard_decide(const maze *grid, const solve_question *question, uint64_t work, budget *b,
                     solve_outcome *result);

#endif
