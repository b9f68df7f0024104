/* The shortest keys-doors walk against a search over (cell, keys held). */
#include "core/solve.h"
#include "tests/support/brute_keys.h"
#include "tests/support/keys_mazes.h"
#include "tests/support/sketch.h"
#include "tests/support/threads.h"
#include "tests/support/unit.h"

#include <string.h>

static solve_outcome find(const maze *grid, maze_limits limits) {
  solve_outcome outcome;
  assert_int_equal(solve_maze(grid, &(solve_question){.goal = SOLVE_SHORTEST}, &limits, &outcome), MAZE_OK);
  return outcome;
}

/* Frees the maze. True if it has a walk. */
static bool assert_finds_shortest(maze *grid) {
  solve_outcome outcome = find(grid, (maze_limits){0});
  int32_t shortest = brute_keys(grid);
  if (shortest < 0 ? outcome.answer != MAZE_NO
                   : !outcome.optimal || outcome.steps != shortest || outcome.reason)
    fail_msg("%d..%d, not %d, under rules %d %d in %s", outcome.bound, outcome.steps, shortest, grid->unlock,
             grid->goal, sketch_of(grid));
  maze_free(grid);
  return shortest >= 0;
}

static maze *carved(rng *r, int round) {
  int32_t letters = 2 + rng_below(r, 7);
  return keys_maze_carved(r, (keys_layout){.side = 7 + 2 * rng_below(r, 4),
                                           .gaps_in_100 = rng_below(r, 60),
                                           .keys = letters + rng_below(r, 10 - letters),
                                           .letters = letters,
                                           .doors = rng_below(r, 20),
                                           .rules = keys_rules_of(round)});
}

TEST(random_mazes_agree_with_the_reference) {
  rng r = {1};
  int small = 0, larger = 0;
  for (int round = 0; round < 8000; round++)
    small += assert_finds_shortest(keys_maze_small(&r, keys_rules_of(round)));
  for (int round = 0; round < 3000; round++)
    larger += assert_finds_shortest(carved(&r, round));
  assert_true(small > 2500 && larger > 800);
}

/* Moves each key on to a dead end, while there are any. */
static void hide_keys_in_dead_ends(maze *grid, rng *r) {
  int32_t side = grid->columns, cells = side * side;
  for (char *key = grid->cells; key < grid->cells + cells; key++)
    for (int tries = 0; cell_is_key(*key) && tries < cells; tries++) {
      int32_t cell = rng_below(r, cells), row = cell / side, column = cell % side;
      const char *at = &grid->cells[cell];
      int ways = (row > 0 && at[-side] != CELL_WALL) + (row < side - 1 && at[side] != CELL_WALL) +
                 (column > 0 && at[-1] != CELL_WALL) + (column < side - 1 && at[1] != CELL_WALL);
      if (*at == CELL_FLOOR && ways == 1) {
        grid->cells[cell] = *key;
        *key = CELL_FLOOR;
      }
    }
}

TEST(fetching_a_key_on_passing_its_dead_end_loses_no_walk) {
  rng r = {9};
  int walks = 0;
  for (int round = 0; round < 3000; round++) {
    keys_layout layout = {9 + 2 * rng_below(&r, 4), rng_below(&r, 25), 6,
                          2 + rng_below(&r, 5),     rng_below(&r, 9),  keys_rules_of(round)};
    maze *grid = keys_maze_carved(&r, layout);
    hide_keys_in_dead_ends(grid, &r);
    walks += assert_finds_shortest(grid);
  }
  assert_true(walks > 1000);
}

TEST(any_number_of_keys_is_solved_where_one_opens_a_door) {
  rng r = {2};
  int walks = 0;
  for (int round = 0; round < 40; round++)
    walks +=
        assert_finds_shortest(keys_maze_carved(&r, (keys_layout){41, 20, 100, 8, 100, keys_rules_of(1)}));
  assert_true(walks > 10);
}

/* A corridor of sixty keys, the door to which they belong, and a shorter way through other doors. */
TEST(a_letter_with_too_many_keys_to_order_is_a_case_of_its_own) {
  char sketch[] = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaSAG/"
                  "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX.XB/"
                  "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX.../"
                  "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX.XX/"
                  "b..............................................................Cc";
  for (char *key = strchr(sketch, 'b'); key[1] != 'C'; key++) {
    assert_true(assert_finds_shortest(keys_sketch(sketch, keys_rules_of(0))));
    key[0] = '.';
    key[1] = 'b';
  }
}

static maze *mirrored(const maze *grid) {
  maze *other = keys_maze_without_doors(grid, CELL_WALL);
  int32_t side = grid->columns;
  for (int32_t cell = 0; cell < side * side; cell++) {
    int32_t image = side * side - 1 - (cell % side * side + cell / side);
    other->cells[image] = grid->cells[cell];
    if (cell == grid->start)
      other->start = image;
    if (cell == grid->exit)
      other->exit = image;
  }
  return other;
}

TEST(a_hundred_keys_are_proved_and_mirror_images_agree) {
  rng r = {10};
  for (int round = 2; round < 18; round++) {
    keys_layout layout = {17, 15 + rng_below(&r, 85),      70 + rng_below(&r, 50), 1,
                          0,  keys_rules_of(2 + round % 8)};
    maze *grid = keys_maze_carved(&r, layout), *other = mirrored(grid);
    solve_outcome one = find(grid, (maze_limits){0}), two = find(other, (maze_limits){0});
    assert_true(one.optimal && two.optimal);
    assert_int_equal(one.steps, two.steps);
    maze_free(grid);
    maze_free(other);
  }
}

TEST(threads_change_no_walk) {
  rng r = {11};
  maze_runner threads = threads_start(3);
  for (int round = 0; round < 6; round++) {
    maze *grid =
        keys_maze_carved(&r, (keys_layout){25, 70, 90, 6, round % 2 ? 0 : 150, keys_rules_of(2 * round)});
    const maze_runner *runners[] = {NULL, &threads, &backwards_runner};
    solve_outcome outcomes[3];
    for (int i = 0; i < 3; i++) {
      solve_question question = {.goal = SOLVE_SHORTEST, .witness = true, .runner = runners[i]};
      assert_int_equal(solve_maze(grid, &question, &(maze_limits){.work = 6000000}, &outcomes[i]), MAZE_OK);
    }
    for (int i = 2; i >= 0; i--) {
      assert_int_equal(outcomes[i].bound, outcomes[0].bound);
      if (outcomes[0].moves)
        assert_string_equal(outcomes[i].moves, outcomes[0].moves);
      solve_outcome_free(&outcomes[i]);
    }
    maze_free(grid);
  }
  threads_stop(&threads);
}

TEST(a_thousand_keys_in_a_maze_without_loops_are_proved) {
  rng r = {4};
  for (int round = 2; round < 4; round++) {
    maze *grid = keys_maze_carved(&r, (keys_layout){101, 0, 1000, 26, 0, keys_rules_of(round)});
    assert_true(find(grid, (maze_limits){.work = 100000000}).optimal);
    maze_free(grid);
  }
}

typedef struct {
  solve_progress last;
  int reports;
  ptrdiff_t memory;
} watcher;

static void watch_progress(void *context, const solve_progress *progress) {
  watcher *w = context;
  assert_true(progress->bound <= progress->steps && progress->bound >= w->last.bound);
  assert_true(w->reports++ == 0 || progress->steps <= w->last.steps);
  w->last = *progress;
}

static bool watch_memory(void *context, ptrdiff_t bytes) {
  ((watcher *)context)->memory += bytes;
  return true;
}

static solve_outcome find_watched(const maze *grid, uint64_t work, size_t memory) {
  watcher w = {0};
  solve_question question = {.goal = SOLVE_SHORTEST, .on_progress = watch_progress, .context = &w};
  maze_limits limits = {memory, work, .reserve_memory = watch_memory, .context = &w};
  solve_outcome outcome;
  assert_int_equal(solve_maze(grid, &question, &limits, &outcome), MAZE_OK);
  assert_int_equal(w.memory, 0);
  assert_true(outcome.answer != MAZE_YES || (w.last.steps == outcome.steps && w.last.bound == outcome.bound));
  return outcome;
}

TEST(ten_thousand_keys_get_a_good_walk_and_a_close_bound) {
  rng r = {5};
  maze *grid = keys_maze_banded(&r, 441, 50);
  solve_outcome outcome = find_watched(grid, 80000000, 0);
  assert_int_equal(outcome.reason, MAZE_REASON_WORK);
  assert_in_range(outcome.steps, outcome.bound + 1, outcome.bound * 115 / 100);
  maze_free(grid);
}

/* Raises one limit until the walk is proved. */
static void assert_limit_leaves_a_true_range(const maze *grid, int32_t shortest, maze_reason reason,
                                             uint64_t fineness) {
  for (uint64_t amount = 1;; amount += amount / fineness + 1) {
    solve_outcome outcome = find_watched(grid, reason == MAZE_REASON_WORK ? amount : 0,
                                         reason == MAZE_REASON_MEMORY ? amount : 0);
    assert_int_equal(outcome.reason, outcome.optimal ? MAZE_REASON_NONE : reason);
    if (outcome.answer != MAZE_UNKNOWN)
      assert_in_range(shortest, outcome.bound, outcome.steps);
    if (outcome.optimal)
      return;
    assert_string_not_equal(outcome.detail, "");
  }
}

TEST(a_limit_leaves_the_best_walk_and_a_true_bound) {
  rng r = {6};
  for (int round = 0; round < 48; round++) {
    maze *grid = carved(&r, round);
    int32_t shortest = brute_keys(grid);
    for (maze_reason reason = MAZE_REASON_MEMORY; shortest >= 0 && reason <= MAZE_REASON_WORK; reason++)
      assert_limit_leaves_a_true_range(grid, shortest, reason, 3);
    maze_free(grid);
  }
}

/* Enough keys for the search to run short again and again as it grows. */
TEST(a_long_search_may_run_out_of_memory_anywhere) {
  rng r = {8};
  maze *grid = keys_maze_carved(&r, (keys_layout){21, 25, 20, 20, 14, keys_rules_of(2)});
  solve_outcome outcome = find(grid, (maze_limits){0});
  assert_true(outcome.optimal);
  assert_limit_leaves_a_true_range(grid, outcome.steps, MAZE_REASON_MEMORY, 6);
  maze_free(grid);
}

/* The first is too wide for a frontier, and the last has a choice of doors. */
TEST(many_keys_may_run_out_of_memory_or_work_anywhere) {
  rng r = {14};
  maze *grids[] = {keys_maze_carved(&r, (keys_layout){15, 100, 66, 1, 0, keys_rules_of(2)}),
                   keys_maze_carved(&r, (keys_layout){15, 30, 70, 1, 0, keys_rules_of(6)}),
                   keys_sketch("aaaa.aaaa.aaaa.XX/aaaaaaaa.aaaaa.AG/aaaa.aaaSaaaaa.XB/"
                               "bbbbbbb.bbbbbbb../bbbb.bbbbbb.bbb.X/bbbbbb.bbbbbbbb.X",
                               keys_rules_of(0))};
  for (int i = 0; i < 3; i++) {
    maze *grid = grids[i];
    solve_outcome outcome = find(grid, (maze_limits){.work = 10000000});
    assert_int_equal(outcome.answer, MAZE_YES);
    for (uint64_t amount = 20000; amount < 4000000; amount += amount / 2) {
      solve_outcome short_of_work = find_watched(grid, amount, 0);
      solve_outcome short_of_memory = find_watched(grid, 2000000, amount / 8 + 8000);
      assert_true(short_of_work.bound <= outcome.steps && outcome.bound <= short_of_work.steps);
      assert_true(short_of_memory.bound <= outcome.steps && outcome.bound <= short_of_memory.steps);
    }
    maze_free(grid);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_mazes_agree_with_the_reference),
      cmocka_unit_test(fetching_a_key_on_passing_its_dead_end_loses_no_walk),
      cmocka_unit_test(any_number_of_keys_is_solved_where_one_opens_a_door),
      cmocka_unit_test(a_letter_with_too_many_keys_to_order_is_a_case_of_its_own),
      cmocka_unit_test(a_hundred_keys_are_proved_and_mirror_images_agree),
      cmocka_unit_test(threads_change_no_walk),
      cmocka_unit_test(a_thousand_keys_in_a_maze_without_loops_are_proved),
      cmocka_unit_test(ten_thousand_keys_get_a_good_walk_and_a_close_bound),
      cmocka_unit_test(a_limit_leaves_the_best_walk_and_a_true_bound),
      cmocka_unit_test(a_long_search_may_run_out_of_memory_anywhere),
      cmocka_unit_test(many_keys_may_run_out_of_memory_or_work_anywhere),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
