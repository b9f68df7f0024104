/* A search gives the same result on any threads, and in any order of its tasks. */
#include "tests/support/shapes.h"
#include "tests/support/threads.h"
#include "tests/unit/exact/reference.h"

#include <stdatomic.h>
#include <string.h>

static maze_runner threads;
static atomic_int shared_runs;

static void run_and_count(void *context, size_t count, maze_task *task, void *argument) {
  (void)context;
  shared_runs++;
  threads.run(threads.context, count, task, argument);
}

static const maze_runner counting_runner = {run_and_count, NULL};
static const maze_runner *const runners[] = {&counting_runner, &backwards_runner};

static void check_longest(const maze *grid, uint64_t work) {
  const maze_limits limits = {.work = work};
  maze_best alone, shared;
  assert_int_equal(maze_find(grid, MAZE_LONGEST, true, &limits, &alone), MAZE_OK);
  for (int i = 0; i < 2; i++) {
    assert_int_equal(maze_find_on(runners[i], grid, MAZE_LONGEST, true, &limits, &shared), MAZE_OK);
    assert_string_equal(shared.moves, alone.moves);
    assert_int_equal(shared.bound, alone.bound);
    maze_best_free(&shared);
  }
  maze_best_free(&alone);
}

TEST(the_longest_walk_is_the_same) {
  rng random = {31};
  shared_runs = 0;
  for (int32_t i = 0; i < shape_count; i += 2) {
    maze *grid = shape_maze(&shapes[i], &random, 50);
    check_longest(grid, 4000000);
    maze_free(grid);
  }
  assert_true(shared_runs > 50);
}

/* Here the builder's districts and the program's slices are tasks within tasks. */
TEST(so_is_that_of_a_large_maze) {
  rng random = {33};
  maze *grid = timed_scattered(&random, 100, 100, 25);
  check_longest(grid, 25000000);
  maze_free(grid);
}

static void assert_same_ranges(const maze_range *a, size_t a_count, const maze_range *b, size_t b_count) {
  assert_int_equal(a_count, b_count);
  assert_memory_equal(a, b, a_count * sizeof *a);
}

TEST(so_are_the_times) {
  rng random = {32};
  const maze_limits limits = {.work = 3000000};
  for (int32_t i = 1; i < shape_count; i += 4) {
    maze *grid = shape_maze(&shapes[i], &random, 40);
    maze_time_list alone, shared;
    assert_int_equal(maze_times(grid, &limits, &alone), MAZE_OK);
    assert_int_equal(maze_times_on(&counting_runner, grid, &limits, &shared), MAZE_OK);
    assert_same_ranges(alone.feasible, alone.feasible_count, shared.feasible, shared.feasible_count);
    assert_same_ranges(alone.undecided, alone.undecided_count, shared.undecided, shared.undecided_count);
    maze_time_list_free(&alone);
    maze_time_list_free(&shared);
    maze_free(grid);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_longest_walk_is_the_same),
      cmocka_unit_test(so_is_that_of_a_large_maze),
      cmocka_unit_test(so_are_the_times),
  };
  threads = threads_start(3);
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  threads_stop(&threads);
  return failures;
}
