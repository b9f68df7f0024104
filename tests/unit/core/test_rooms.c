/* Mazes of rooms, with keys and under limits: all that a solver says must be true of the rooms. */
#include "core/random.h"
#include "core/rooms.h"
#include "core/solve.h"
#include "tests/support/brute_keys.h"
#include "tests/support/unit.h"

#include <string.h>

enum { SIDE = 6, DOUBLED = 2 * SIDE + 1 };

/* A quarter of the inner walls stand, and each of `marks` has a room. */
static maze *random_rooms(rng *r, maze_kind kind, const char *marks) {
  char text[DOUBLED][DOUBLED + 1];
  for (int row = 0; row < DOUBLED; row++) {
    for (int column = 0; column < DOUBLED; column++) {
      bool inner = row % (DOUBLED - 1) && column % (DOUBLED - 1);
      int odd = row % 2 + column % 2;
      text[row][column] = odd == 2 || (odd == 1 && inner && rng_below(r, 4)) ? '.' : '#';
    }
    text[row][DOUBLED] = '\n';
  }
  while (*marks) {
    int32_t room = rng_below(r, SIDE * SIDE);
    char *cell = &text[room / SIDE * 2 + 1][room % SIDE * 2 + 1];
    if (*cell == '.')
      *cell = *marks++;
  }
  maze *grid;
  assert_int_equal(maze_read(kind, *text, sizeof text, &(maze_legend){.format = "rooms"}, &grid, NULL),
                   MAZE_OK);
  return grid;
}

static void check_progress(void *grid, const solve_progress *progress) {
  maze_verdict verdict;
  assert_in_range(progress->bound, progress->steps, SIDE * SIDE);
  assert_int_equal(
      walk_check_moves(grid, progress->steps, progress->moves, (size_t)progress->steps, &verdict), MAZE_OK);
  assert_int_equal(verdict.fault, MAZE_FAULT_NONE);
}

static uint64_t set_of(const maze_range *ranges, size_t count, int32_t step) {
  uint64_t times = 0;
  for (size_t i = 0; i < count; i++)
    for (int32_t time = ranges[i].first; time <= ranges[i].last; time += step) {
      assert_in_range(time, 1, SIDE * SIDE - 1);
      times |= UINT64_C(1) << time;
    }
  return times;
}

/* Gives whether the limit left anything open. */
static bool check_under_limit(const maze *grid, uint64_t feasible, const maze_limits *limits) {
  solve_time_table table;
  assert_int_equal(solve_times(grid, &(solve_question){.compact = limits->work % 3}, limits, &table),
                   MAZE_OK);
  uint64_t found = set_of(table.times.feasible, table.times.feasible_count, table.step);
  uint64_t open = set_of(table.times.undecided, table.times.undecided_count, table.step);
  assert_true((found & ~feasible) == 0 && (feasible & ~found & ~open) == 0);
  maze_time_list_free(&table.times);
  solve_outcome best;
  solve_question question = {.goal = SOLVE_LONGEST, .on_progress = check_progress, .context = (void *)grid};
  assert_int_equal(solve_maze(grid, &question, limits, &best), MAZE_OK);
  if (best.answer == MAZE_YES) {
    assert_true(feasible >> best.steps & 1 && feasible >> best.bound <= 1);
    assert_int_equal(best.optimal, best.reason == MAZE_REASON_NONE);
  }
  return open;
}

TEST(what_is_known_at_a_limit_counts_rooms) {
  rng r = {1};
  int cut_short = 0;
  for (int round = 0; round < 60; round++) {
    maze *grid = random_rooms(&r, MAZE_EXACT_TIME, "SD");
    maze_time_list all;
    assert_int_equal(maze_times(grid, NULL, &all), MAZE_OK);
    for (uint64_t work = 1; work < 100000; work = 2 * work + 1)
      cut_short +=
          check_under_limit(grid, set_of(all.feasible, all.feasible_count, 2), &(maze_limits){.work = work});
    maze_time_list_free(&all);
    maze_free(grid);
  }
  assert_true(cut_short > 60);
}

TEST(a_walk_with_keys_is_half_of_the_doubled_grids) {
  rng r = {2};
  for (int round = 0; round < 500; round++) {
    maze *grid = random_rooms(&r, MAZE_KEYS_DOORS, "SGaabAAAABBBBX");
    maze_best best;
    maze_result any;
    assert_int_equal(maze_find(grid, MAZE_SHORTEST, true, NULL, &best), MAZE_OK);
    assert_int_equal(maze_solve(grid, 0, true, NULL, &any), MAZE_OK);
    assert_int_equal(any.answer, best.answer);
    assert_int_equal(best.answer == MAZE_YES ? 2 * best.steps : -1, brute_keys(grid));
    maze_result_free(&any);
    maze_best_free(&best);
    maze_free(grid);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_is_known_at_a_limit_counts_rooms),
      cmocka_unit_test(a_walk_with_keys_is_half_of_the_doubled_grids),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
