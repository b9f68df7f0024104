/* A checker has the jury's answers, so of the exact-time engine it carries only the part for grids up to 8
 * x 8. A larger grid stays UNKNOWN. */
#include "core/exact/bitboard.h"
#include "core/exact/exact.h"

void exact_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *result) {
  bitboard_decide(grid, question, b->limits.work, b, result);
}
