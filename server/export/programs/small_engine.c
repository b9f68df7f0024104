/* A checker has the jury's answers, so of the exact-time engine it carries only the part for grids up to 8
 * x 8. A larger grid stays UNKNOWN. */
#include "core/exact/bitboard.h"
#include "core/exact/bits.h"
#include "core/exact/exact.h"
#include "core/exact/proofs.h"

#include <stdlib.h>

void exact_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *result) {
  int32_t time = question->time;
  bitboard board;
  if (!bitboard_from_grid(&board, grid))
    return;
  int32_t shortest = bitboard_distance(&board);
  if (refute_by_distance(grid, time, shortest, bits_count(board.open), result))
    return;
  result->moves = calloc((size_t)time + 1, 1);
  result->steps = time;
  if (result->moves)
    result->answer = bitboard_search(&board, time, b->limits.work, b, result->moves);
  if (result->answer != MAZE_YES)
    solve_outcome_free(result);
  if (result->answer == MAZE_NO)
    refute_by_search(time, shortest, result);
}
