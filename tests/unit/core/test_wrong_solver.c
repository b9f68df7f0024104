/* A wrong walk never leaves maze_solve. The linker takes this file's exact_solve instead of the engine's. */
#include "core/exact/exact.h"
#include "tests/support/sketch.h"
#include "tests/support/unit.h"

#include <string.h>

static const char *claimed_moves;

void exact_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *result) {
  (void)grid, (void)question, (void)b;
  result->answer = MAZE_YES;
  result->moves = strdup(claimed_moves);
  result->steps = (int32_t)strlen(claimed_moves);
}

static void assert_claim_gives(const char *moves, maze_status status, maze_answer answer) {
  maze *grid = sketch_maze(MAZE_EXACT_TIME, "SD/..");
  claimed_moves = moves;
  for (int witness = 0; witness < 2; witness++) {
    maze_result result;
    assert_int_equal(maze_solve(grid, 3, witness, NULL, &result), status);
    assert_int_equal(result.answer, answer);
    assert_int_equal(result.moves != NULL, witness && answer == MAZE_YES);
    maze_result_free(&result);
  }
  maze_free(grid);
}

TEST(only_a_valid_walk_gives_yes) {
  assert_claim_gives("DRU", MAZE_OK, MAZE_YES);
  assert_claim_gives("R", MAZE_INTERNAL_ERROR, MAZE_UNKNOWN);
  assert_claim_gives("DUR", MAZE_INTERNAL_ERROR, MAZE_UNKNOWN);
  assert_claim_gives("DR?", MAZE_INTERNAL_ERROR, MAZE_UNKNOWN);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_valid_walk_gives_yes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
