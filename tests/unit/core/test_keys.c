/* Keys-doors against a search over (cell, keys held), and the promises made of its witness. */
#include "core/bits.h"
#include "core/solve.h"
#include "tests/support/brute_keys.h"
#include "tests/support/keys_mazes.h"
#include "tests/support/sketch.h"
#include "tests/support/unit.h"

#include <string.h>

static int32_t shortest_without_doors(const maze *grid, char content) {
  maze *copy = keys_maze_without_doors(grid, content);
  int32_t steps = brute_keys(copy);
  maze_free(copy);
  return steps;
}

/* The walk may turn back only for a key of a door that it enters, and stops at the first treasure. Returns
 * how many letters it uses. */
static int assert_detours_are_needed(const maze *grid, const char *moves) {
  uint32_t entered = 0, turned_for = 0;
  walk_cell at = {grid->start / grid->columns, grid->start % grid->columns}, before = at;
  for (; *moves; moves++) {
    walk_cell next = walk_after(at, *moves);
    char cell = grid->cells[at.row * grid->columns + at.column];
    assert_int_not_equal(cell, CELL_TREASURE);
    if (cell_is_door(cell))
      entered |= 1U << cell_letter(cell);
    if (next.row == before.row && next.column == before.column) {
      assert_true(cell_is_key(cell));
      turned_for |= 1U << cell_letter(cell);
    }
    before = at;
    at = next;
  }
  assert_int_equal(turned_for & ~entered, 0);
  return bits_count(entered);
}

static maze_result solve(const maze *grid, bool witness, const maze_limits *limits) {
  maze_result result;
  assert_int_equal(maze_solve(grid, 0, witness, limits, &result), MAZE_OK);
  return result;
}

TEST(random_mazes_agree_with_the_reference) {
  rng r = {1};
  int reasons[MAZE_REASON_LOCKED + 1] = {0}, by_letters_used[6] = {0};
  for (int round = 0; round < 50000; round++) {
    maze *grid = keys_maze_small(&r, keys_rules_of(round));
    maze_result result = solve(grid, true, NULL);
    int32_t shortest = brute_keys(grid);
    if (result.answer != (shortest < 0 ? MAZE_NO : MAZE_YES) ||
        solve(grid, false, NULL).answer != result.answer)
      fail_msg("wrong answer for %s", sketch_of(grid));
    if (shortest < 0) {
      bool walled = shortest_without_doors(grid, CELL_FLOOR) < 0;
      assert_int_equal(result.reason, walled ? MAZE_REASON_UNREACHABLE : MAZE_REASON_LOCKED);
      reasons[result.reason]++;
    } else if (grid->goal == GOAL_END) {
      int32_t door_free = shortest_without_doors(grid, CELL_WALL);
      int letters = assert_detours_are_needed(grid, result.moves);
      assert_true(door_free < 0 ? letters > 0 : letters == 0 && result.steps == door_free);
      by_letters_used[letters]++;
    }
    maze_result_free(&result);
    maze_free(grid);
  }
  assert_true(reasons[MAZE_REASON_UNREACHABLE] > 500 && reasons[MAZE_REASON_LOCKED] > 1000);
  assert_true(by_letters_used[1] > 500 && by_letters_used[2] > 50 && by_letters_used[3] > 5);
}

static void assert_witness(const char *sketch, const char *moves) {
  maze *grid = sketch_maze(MAZE_KEYS_DOORS, sketch);
  maze_result result = solve(grid, true, NULL);
  assert_string_equal(result.moves, moves);
  maze_result_free(&result);
  maze_free(grid);
}

TEST(keys_of_unused_doors_are_left_lying) {
  assert_witness("BbaSAG", "LRRR");
  assert_witness("SaAG/.XX./....", "DDRRRUU");
  /* The flood reaches C through A, but once c has been fetched there is a nearer way. */
  assert_witness("aSACG/XbX.X/XB.cX", "DDRRUUR");
}

static void assert_no(const char *sketch, int rules, const char *words, walk_cell first, size_t cell_count) {
  maze *grid = keys_sketch(sketch, keys_rules_of(rules));
  solve_outcome outcome;
  assert_int_equal(solve_maze(grid, &(solve_question){0}, NULL, &outcome), MAZE_OK);
  if (outcome.answer != MAZE_NO || !strstr(outcome.detail, words))
    fail_msg("%s: %s", sketch, outcome.detail);
  assert_int_equal(outcome.cell_count, cell_count);
  assert_memory_equal(outcome.cells, &first, cell_count ? sizeof first : 0);
  maze_free(grid);
}

TEST(a_no_names_its_door_and_key_and_lists_their_cells) {
  assert_no("SaAaG", 0, "door A at [0,2] needs the key at [0,3], which", (walk_cell){0, 2}, 2);
  assert_no("SbBAaaG", 0, "door A at [0,3] needs the key at [0,4] and 1 more", (walk_cell){0, 3}, 2);
  assert_no("SAaaG", 1, "needs the key at [0,2] or one of 1 more", (walk_cell){0, 1}, 2);
  assert_no("SBG", 0, "has no key", (walk_cell){0, 1}, 1);
  assert_no("SaXG", 0, "an area of 2 cells", (walk_cell){0}, 0);
  assert_no("GSaBc", 2, "Some keys are locked away: door B at [0,3]", (walk_cell){0, 3}, 1);
  assert_no("aASXb", 3, "walls cut the key at [0,4] off", (walk_cell){0, 4}, 1);
  assert_no("aSBG", 4, "Every way to the end is locked: door B at [0,2] has no key", (walk_cell){0, 2}, 1);
  assert_no("aSXG", 4, "an area of 2 cells with no end", (walk_cell){0}, 0);
  assert_no("GSaBc", 4, "Some keys are locked away", (walk_cell){0, 3}, 1);
  assert_no("aSB", 8, "door B at [0,2] has no key", (walk_cell){0, 2}, 1);
}

TEST(thousands_of_keys_take_linear_work_and_steps) {
  rng r = {2};
  for (int32_t side = 101; side <= 701; side += 300) {
    maze *grid = keys_maze_banded(&r, side, 50);
    uint64_t cells = (uint64_t)side * (uint64_t)side;
    maze_result result =
        solve(grid, true, &(maze_limits){.work = 20 * cells + 200000, .memory_bytes = 12 * cells});
    assert_int_equal(result.answer, MAZE_YES);
    assert_int_equal(assert_detours_are_needed(grid, result.moves), 5);
    assert_in_range(result.steps, side, 4 * cells);
    maze_result_free(&result);
    maze_free(grid);
  }
}

static bool count_memory(void *held, ptrdiff_t bytes) {
  *(ptrdiff_t *)held += bytes;
  return true;
}

/* Raises one limit until it is enough. */
static void assert_limits_give_unknown(const maze *grid, maze_answer answer, maze_reason reason) {
  for (uint64_t amount = 1;; amount += amount / 8 + 1) {
    ptrdiff_t held = 0;
    maze_limits limits = {.work = reason == MAZE_REASON_WORK ? amount : 0,
                          .memory_bytes = reason == MAZE_REASON_MEMORY ? amount : 0,
                          .reserve_memory = count_memory,
                          .context = &held};
    maze_result result = solve(grid, true, &limits);
    assert_int_equal(held, 0);
    if (result.answer != MAZE_UNKNOWN) {
      assert_int_equal(result.answer, answer);
      assert_true(amount > 1000);
      maze_result_free(&result);
      return;
    }
    assert_int_equal(result.reason, reason);
    assert_null(result.moves);
    assert_string_not_equal(result.detail, "");
  }
}

TEST(a_limit_never_changes_an_answer) {
  rng r = {3};
  maze *open = keys_maze_banded(&r, 61, 30), *shut = keys_maze_banded(&r, 61, 30);
  shut->cells[61 * 61 - 1] = CELL_KEY(2);
  for (maze_reason reason = MAZE_REASON_MEMORY; reason <= MAZE_REASON_WORK; reason++) {
    assert_limits_give_unknown(open, MAZE_YES, reason);
    assert_limits_give_unknown(shut, MAZE_NO, reason);
  }
  maze_free(open);
  maze_free(shut);
}

static bool stop_at_third_poll(void *polls) {
  return ++*(int *)polls >= 3;
}

TEST(the_caller_can_stop_a_flood) {
  rng r = {4};
  maze *grid = keys_maze_banded(&r, 601, 0);
  int polls = 0;
  maze_result result =
      solve(grid, false, &(maze_limits){.should_stop = stop_at_third_poll, .context = &polls});
  assert_int_equal(result.answer, MAZE_UNKNOWN);
  assert_int_equal(result.reason, MAZE_REASON_TIMEOUT);
  maze_free(grid);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_mazes_agree_with_the_reference),
      cmocka_unit_test(keys_of_unused_doors_are_left_lying),
      cmocka_unit_test(a_no_names_its_door_and_key_and_lists_their_cells),
      cmocka_unit_test(thousands_of_keys_take_linear_work_and_steps),
      cmocka_unit_test(a_limit_never_changes_an_answer),
      cmocka_unit_test(the_caller_can_stop_a_flood),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
