/* The greedy walk and the builder, with no other method to cover for them. */
#include "tests/support/shapes.h"
#include "tests/unit/exact/reference.h"

#include <stdlib.h>
#include <string.h>

/* Far more work than any walk in these tests takes, and little enough to fail soon. */
enum { AMPLE_WORK = 200000000 };

static const method *const greedy_alone[] = {&greedy_method, NULL};
static const method *const builder_alone[] = {&builder_method, NULL};
static const method *const both[] = {&greedy_method, &builder_method, NULL};

/* One question, and what came of it. */
typedef struct {
  const maze *grid;
  budget budget;
  reduction maze;
  knowledge known;
} inquiry;

static void open_inquiry(inquiry *q, const maze *grid) {
  *q = (inquiry){.grid = grid, .budget = budget_open(NULL)};
  assert_true(reduce(&q->maze, grid, &q->budget));
}

static void close_inquiry(inquiry *q) {
  knowledge_free(&q->known, &q->budget);
  reduction_free(&q->maze, &q->budget);
  assert_int_equal(q->budget.memory, 0);
}

static void pose(inquiry *q, search_goal goal, int32_t time) {
  knowledge_free(&q->known, &q->budget);
  assert_true(knowledge_init(&q->known, q->grid, &q->maze, goal, time, &q->budget));
}

/* Gives the work that it took, once the checker has passed the walk that it ends with. */
static uint64_t run(inquiry *q, const method *const *methods, maze_limits limits) {
  budget b = budget_open(&limits);
  search_run(methods, &q->known, &(solve_question){0}, &b);
  assert_int_equal(b.memory, 0);
  char *moves = malloc((size_t)q->known.longest + 1);
  assert_non_null(moves);
  assert_walk(q->grid, q->known.longest, memcpy(moves, q->known.moves, (size_t)q->known.longest));
  free(moves);
  return b.work;
}

static bool builds(inquiry *q, const method *const *methods, int32_t time, uint64_t work) {
  pose(q, GOAL_ONE_TIME, time);
  run(q, methods, (maze_limits){.work = work});
  return q->known.longest == time;
}

static int32_t longest_within(inquiry *q, uint64_t work) {
  pose(q, GOAL_LONGEST, 0);
  run(q, both, (maze_limits){.work = work});
  return q->known.longest;
}

/* The time that the period allows, so many percent of the way from the shortest to `longest`. */
static int32_t part_way(const inquiry *q, int32_t longest, int32_t percent) {
  return q->maze.shortest + (longest - q->maze.shortest) * percent / 100 / q->maze.period * q->maze.period;
}

static void for_small_mazes_and_shapes(uint64_t seed, int count, void (*check)(const reference *)) {
  for_small_mazes(seed, count, check);
  for (rng random = {seed}; count--;) {
    reference known = reference_of(shape_small(&random));
    check(&known);
    maze_free(known.grid);
  }
}

static void check_each_time(const reference *known) {
  inquiry q;
  open_inquiry(&q, known->grid);
  for (int32_t time = q.maze.shortest; time <= q.maze.chain.bound; time += q.maze.period) {
    assert_true(!builds(&q, greedy_alone, time, AMPLE_WORK) || known->feasible[time]);
    assert_int_equal(builds(&q, builder_alone, time, known->feasible[time] ? AMPLE_WORK : 5000),
                     known->feasible[time]);
  }
  close_inquiry(&q);
}

TEST(finds_every_feasible_time_of_small_mazes_and_no_other) {
  for_small_mazes_and_shapes(1, 200, check_each_time);
}

static void assert_claims_are_true(const inquiry *q, const reference *known) {
  for (int32_t time = 0; time < timed_cells(known->grid); time++)
    assert_int_not_equal(knowledge_answer(&q->known, time), answer_of(!known->feasible[time]));
}

/* Times that are confirmed come with no walk to replay. */
static void check_every_time(const reference *known) {
  inquiry q;
  open_inquiry(&q, known->grid);
  pose(&q, GOAL_EVERY_TIME, 0);
  run(&q, both, (maze_limits){.work = 50000});
  assert_claims_are_true(&q, known);
  close_inquiry(&q);
}

TEST(confirms_only_feasible_times) {
  for_small_mazes_and_shapes(2, 200, check_every_time);
}

static void check_tight_budgets(const reference *known) {
  inquiry q;
  open_inquiry(&q, known->grid);
  rng random = {(uint64_t)known->grid->start << 32 | (uint64_t)known->longest};
  for (int round = 0; round < 8; round++) {
    maze_limits limits = {.work = 1 + (uint64_t)rng_below(&random, 300 << round)};
    limits.memory_bytes = round % 2 ? 0 : 1 + (size_t)rng_below(&random, 150000);
    pose(&q, GOAL_EVERY_TIME, 0);
    assert_in_range(run(&q, builder_alone, limits), 0, limits.work + 10000);
    assert_claims_are_true(&q, known);
  }
  close_inquiry(&q);
}

TEST(a_budget_may_run_out_anywhere) {
  for_small_mazes_and_shapes(3, 100, check_tight_budgets);
}

/* With four rows and columns or more, only the colours of the cells keep a walk from covering all. */
TEST(rectangles_reach_their_colour_bound) {
  static const int32_t most[][2] = {{8, 8}, {4, 1500}, {1500, 4}, {120, 120}};
  rng random = {5};
  for (int round = 0; round < 80; round++) {
    int32_t rows = 4 + rng_below(&random, most[round % 4][0]);
    maze *grid = timed_scattered(&random, rows, 4 + rng_below(&random, most[round % 4][1]), 0);
    inquiry q;
    open_inquiry(&q, grid);
    assert_int_equal(longest_within(&q, AMPLE_WORK), q.maze.chain.bound);
    close_inquiry(&q);
    maze_free(grid);
  }
}

TEST(every_shape_has_its_times_shown_and_found_again_with_about_the_same_work) {
  enum { WORK = 1000000 };
  rng random = {6};
  for (const shape *kind = shapes; kind < shapes + shape_count; kind++) {
    maze *grid = shape_maze(kind, &random, 48);
    inquiry q, again;
    open_inquiry(&q, grid);
    open_inquiry(&again, grid);
    int32_t longest = longest_within(&q, WORK);
    assert_true(builds(&again, both, longest, WORK + WORK / 4));
    pose(&q, GOAL_EVERY_TIME, 0);
    run(&q, both, (maze_limits){.work = WORK});
    int shown = 0;
    for (int32_t percent = 30; percent < 90; percent += 3) {
      int32_t time = part_way(&q, longest, percent);
      if (knowledge_answer(&q.known, time) == MAZE_YES) {
        shown++;
        assert_true(builds(&again, both, time, 2 * WORK));
      }
    }
    assert_in_range(shown, 8, 20); /* in some shapes, many are not feasible */
    close_inquiry(&again);
    close_inquiry(&q);
    maze_free(grid);
  }
}

TEST(a_time_that_only_one_missing_pillar_allows_is_found_in_linear_work) {
  enum { SIDE = 201, CELLS = SIDE * SIDE };
  maze *grid = timed_blank(SIDE, SIDE, '.');
  for (int32_t cell = 0; cell < CELLS; cell++)
    if (cell / SIDE % 2 && cell % SIDE % 2 && cell != 31 * SIDE + 171)
      grid->cells[cell] = 'X';
  inquiry q;
  open_inquiry(&q, timed_with_ends(grid, 0, CELLS - 1));
  for (int32_t more = 4; more < CELLS / 3; more *= 3)
    assert_true(builds(&q, both, q.maze.shortest + more - 2, 300 * CELLS));
  close_inquiry(&q);
  maze_free(grid);
}

TEST(diagonal_channels_are_walked_to_and_fro_in_linear_work) {
  rng random = {7};
  maze *grid = shape_maze(shape_named("diagonals"), &random, 300);
  inquiry q;
  open_inquiry(&q, grid);
  for (int32_t percent = 10; percent <= 70; percent += 30)
    assert_true(
        builds(&q, both, part_way(&q, q.maze.chain.bound, percent), 300 * (uint64_t)timed_cells(grid)));
  close_inquiry(&q);
  maze_free(grid);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(finds_every_feasible_time_of_small_mazes_and_no_other),
      cmocka_unit_test(confirms_only_feasible_times),
      cmocka_unit_test(a_budget_may_run_out_anywhere),
      cmocka_unit_test(rectangles_reach_their_colour_bound),
      cmocka_unit_test(every_shape_has_its_times_shown_and_found_again_with_about_the_same_work),
      cmocka_unit_test(a_time_that_only_one_missing_pillar_allows_is_found_in_linear_work),
      cmocka_unit_test(diagonal_channels_are_walked_to_and_fro_in_linear_work),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
