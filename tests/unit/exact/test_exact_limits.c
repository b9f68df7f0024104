/* Limits turn answers into UNKNOWN and nothing else; size alone breaks nothing. */
#include "tests/unit/exact/reference.h"

enum { CELL_LIMIT = 4194304, SIDE_AT_LIMIT = 2048 };

typedef struct {
  int polls_left;
  int takings_left; /* the one that finds this at 0 is refused */
  ptrdiff_t held;
} host;

static bool should_stop(void *context) {
  return --((host *)context)->polls_left < 0;
}

static bool reserve_memory(void *context, ptrdiff_t bytes) {
  host *h = context;
  if (bytes > 0 && h->takings_left-- == 0)
    return false;
  h->held += bytes;
  return true;
}

static maze_time_list all_times(const maze *grid, const maze_limits *limits) {
  maze_time_list times;
  assert_int_equal(maze_times(grid, limits, &times), MAZE_OK);
  assert_int_equal(times.undecided_count == 0, times.reason == MAZE_REASON_NONE);
  return times;
}

static int32_t longest_in(const maze_time_list *times) {
  return times->feasible[times->feasible_count - 1].last;
}

/* Returns how many of the questions were left undecided. */
static int check_under(const maze *grid, const maze_time_list *truth, maze_limits limits,
                       maze_reason reason) {
  int undecided = 0;
  int32_t longest = longest_in(truth);
  for (int32_t time = longest; time <= longest + 2; time += 2) {
    maze_result result = solved(grid, time, &limits);
    if (result.answer != MAZE_UNKNOWN) {
      assert_int_equal(result.answer, listed_answer(truth, time));
      continue;
    }
    undecided++;
    assert_int_equal(result.reason, reason);
    assert_true(result.longest_found <= longest &&
                (result.upper_bound == -1 || result.upper_bound >= longest));
  }
  maze_time_list times = all_times(grid, &limits);
  for (int32_t time = 0; time <= timed_cells(grid); time++)
    if (listed_answer(&times, time) != MAZE_UNKNOWN)
      assert_int_equal(listed_answer(&times, time), listed_answer(truth, time));
  maze_time_list_free(&times);
  return undecided;
}

static maze *reachable_maze(rng *random, int32_t side, int32_t wall_percent, maze_time_list *truth) {
  for (;;) {
    maze *grid = timed_scattered(random, side, side, wall_percent);
    *truth = all_times(grid, NULL);
    if (truth->feasible_count > 0)
      return grid;
    maze_time_list_free(truth);
    maze_free(grid);
  }
}

TEST(little_work_or_memory) {
  rng random = {1};
  int for_work = 0, for_memory = 0;
  for (int32_t side = 6; side <= 14; side++) {
    maze_time_list truth;
    maze *grid = reachable_maze(&random, side, 18, &truth);
    for (uint64_t limit = 1; limit < 400000; limit += limit / 2 + 1) {
      for_work += check_under(grid, &truth, (maze_limits){.work = limit}, MAZE_REASON_WORK);
      if (side == 6 || side == 9)
        for_memory += check_under(grid, &truth, (maze_limits){.memory_bytes = limit}, MAZE_REASON_MEMORY);
    }
    maze_time_list_free(&truth);
    maze_free(grid);
  }
  assert_true(for_work > 100 && for_memory > 10);
}

TEST(any_one_allocation_refused) {
  rng random = {2};
  maze_time_list truth;
  maze *grid = reachable_maze(&random, 9, 22, &truth);
  int refused = 0;
  for (host h = {.takings_left = -1}; h.takings_left < 0; refused++) {
    h.takings_left = refused;
    check_under(grid, &truth, (maze_limits){.reserve_memory = reserve_memory, .context = &h},
                MAZE_REASON_MEMORY);
    assert_int_equal(h.held, 0);
  }
  assert_true(refused > 50);
  maze_time_list_free(&truth);
  maze_free(grid);
}

TEST(a_stop_is_obeyed_and_says_what_is_known) {
  rng random = {3};
  maze *grid = timed_scattered(&random, 150, 150, 15);
  host h = {.polls_left = 100};
  maze_limits limits = {.should_stop = should_stop, .context = &h};
  maze_time_list times = all_times(grid, &limits);
  assert_int_equal(h.polls_left, -1);
  assert_int_equal(times.reason, MAZE_REASON_TIMEOUT);

  h.polls_left = 100;
  int32_t time = times.undecided[times.undecided_count - 1].last;
  maze_result result = solved(grid, time, &limits);
  assert_int_equal(h.polls_left, -1);
  assert_int_equal(result.reason, MAZE_REASON_TIMEOUT);
  assert_in_range(result.longest_found, time * 3 / 4, time - 2);
  assert_int_equal(result.upper_bound, time);
  maze_time_list_free(&times);
  maze_free(grid);
}

TEST(a_limit_that_is_not_hit_changes_no_witness) {
  rng random = {4};
  maze_time_list truth;
  maze *grid = reachable_maze(&random, 24, 22, &truth);
  maze_result unlimited, limited = {.answer = MAZE_UNKNOWN};
  assert_int_equal(maze_solve(grid, longest_in(&truth), true, NULL, &unlimited), MAZE_OK);
  for (uint64_t work = 1000; limited.answer == MAZE_UNKNOWN; work += work / 4)
    assert_int_equal(maze_solve(grid, longest_in(&truth), true, &(maze_limits){.work = work}, &limited),
                     MAZE_OK);
  assert_string_equal(limited.moves, unlimited.moves);
  maze_result_free(&limited);
  maze_result_free(&unlimited);
  maze_time_list_free(&truth);
  maze_free(grid);
}

/* With a refusal that let the search go on, another method would win, with another walk. */
TEST(a_refusal_by_the_pool_changes_no_witness) {
  rng random = {5};
  for (int32_t side = 12; side <= 20; side += 2) {
    maze_time_list truth;
    maze *grid = reachable_maze(&random, side, 22, &truth);
    maze_result idle, loaded;
    assert_int_equal(maze_solve(grid, longest_in(&truth), true, NULL, &idle), MAZE_OK);
    host h = {.takings_left = -1};
    for (int refused = 0; h.takings_left < 0; refused += 1 + refused / 32) {
      h.takings_left = refused;
      maze_limits limits = {.reserve_memory = reserve_memory, .context = &h};
      assert_int_equal(maze_solve(grid, longest_in(&truth), true, &limits, &loaded), MAZE_OK);
      if (loaded.answer == MAZE_YES)
        assert_string_equal(loaded.moves, idle.moves);
      else
        assert_int_equal(loaded.reason, MAZE_REASON_MEMORY);
      maze_result_free(&loaded);
    }
    maze_result_free(&idle);
    maze_time_list_free(&truth);
    maze_free(grid);
  }
}

static void check_longest(maze *grid, int32_t longest) {
  const maze_limits limits = {.memory_bytes = (size_t)512 << 20};
  assert_int_equal(solved(grid, longest, &limits).answer, MAZE_YES);
  assert_int_equal(solved(grid, longest + 2, &limits).answer, MAZE_NO);
  maze_free(grid);
}

TEST(one_cell_wide_at_the_cell_limit) {
  check_longest(timed_with_ends(timed_blank(1, CELL_LIMIT, '.'), 0, CELL_LIMIT - 1), CELL_LIMIT - 1);
  check_longest(timed_with_ends(timed_blank(CELL_LIMIT, 1, '.'), CELL_LIMIT - 1, 0), CELL_LIMIT - 1);
}

TEST(wall_free_at_the_cell_limit) {
  check_longest(timed_with_ends(timed_blank(SIDE_AT_LIMIT, SIDE_AT_LIMIT, '.'), 0, 1), CELL_LIMIT - 1);
}

TEST(a_spiral_at_the_cell_limit) {
  maze *grid = timed_blank(SIDE_AT_LIMIT, SIDE_AT_LIMIT, 'X');
  const int32_t steps[] = {1, SIDE_AT_LIMIT, -1, -SIDE_AT_LIMIT};
  int32_t cell = 0, length = 0;
  for (int32_t turn = 0, run = SIDE_AT_LIMIT - 1; run > 1; turn++) {
    for (int32_t i = 0; i < run; i++, length++)
      grid->cells[cell += steps[turn % 4]] = '.';
    run -= turn > 0 && turn % 2 == 0 ? 2 : 0;
  }
  check_longest(timed_with_ends(grid, 0, cell), length);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(little_work_or_memory),
      cmocka_unit_test(any_one_allocation_refused),
      cmocka_unit_test(a_stop_is_obeyed_and_says_what_is_known),
      cmocka_unit_test(a_limit_that_is_not_hit_changes_no_witness),
      cmocka_unit_test(a_refusal_by_the_pool_changes_no_witness),
      cmocka_unit_test(one_cell_wide_at_the_cell_limit),
      cmocka_unit_test(wall_free_at_the_cell_limit),
      cmocka_unit_test(a_spiral_at_the_cell_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
