#include "core/exact/builder/builder.h"
#include "core/exact/distance.h"
#include "tests/support/brute_time.h"
#include "tests/support/timed_mazes.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

/* Far more work than any walk in these tests takes, and little enough to fail soon. */
enum { AMPLE_WORK = 100000000 };

/* A builder, with all that it works on. */
typedef struct {
  maze *grid;
  budget budget;
  region region;
  int32_t shortest;
  builder *builder;
} site;

/* Takes over `grid`. Leaves `builder` NULL if the exit is unreachable or the limits allow none. */
static void open_site(site *s, maze *grid, maze_limits limits) {
  *s = (site){.grid = grid, .budget = budget_open(NULL)};
  assert_true(region_from_grid(&s->region, grid, &s->budget));
  int32_t *levels = distance_levels(&s->region, s->region.start, &s->budget);
  assert_non_null(levels);
  s->shortest = levels[s->region.exit] - 1;
  budget_free(&s->budget, levels);
  size_t memory = s->budget.memory;
  limits.memory_bytes += limits.memory_bytes ? memory : 0;
  s->budget = budget_open(&limits);
  s->budget.memory = memory;
  s->builder = s->shortest < 0 ? NULL : builder_new(&s->region, &s->budget);
}

static void close_site(site *s) {
  builder_free(s->builder);
  region_free(&s->region, &s->budget);
  assert_int_equal(s->budget.memory, 0);
  maze_free(s->grid);
}

/* The letters of the walk just found, from malloc, once the checker has passed them. */
static char *checked_moves(const site *s, int32_t steps) {
  char *moves = calloc((size_t)steps + 1, 1);
  assert_non_null(moves);
  builder_moves(s->builder, moves);
  maze_verdict verdict;
  assert_int_equal(maze_verify(s->grid, steps, moves, &verdict), MAZE_OK);
  assert_int_equal(verdict.fault, MAZE_FAULT_NONE);
  assert_true(builder_longest(s->builder) >= steps);
  return moves;
}

static bool builds(const site *s, int32_t steps, uint64_t work) {
  if (!builder_run(s->builder, steps, work))
    return false;
  free(checked_moves(s, steps));
  return true;
}

/* From malloc. */
static uint8_t *survey(const site *s) {
  uint8_t *found = calloc((size_t)s->region.cells / 2 + 1, 1);
  assert_non_null(found);
  builder_survey(s->builder, found);
  assert_true(found[s->shortest / 2] && found[builder_longest(s->builder) / 2]);
  return found;
}

/* From malloc. */
static bool *feasible_times(const maze *grid) {
  bool *feasible = calloc((size_t)timed_cells(grid) + 2, sizeof *feasible);
  assert_non_null(feasible);
  brute_times(grid, feasible);
  return feasible;
}

static void assert_survey_is_true(const site *s, const bool *feasible) {
  uint8_t *found = survey(s);
  for (int32_t i = 0; i <= s->region.cells / 2; i++)
    assert_true(!found[i] || feasible[2 * i + s->shortest % 2]);
  free(found);
}

/* The most steps that the number of cells and the parity allow. */
static int32_t full_cover(const site *s) {
  return s->region.cells - 1 - (s->region.cells - 1 - s->shortest) % 2;
}

/* Keeps the ends away from the walls, so that they are not shut in. */
static maze *open_maze(rng *random, int32_t side, int32_t wall_percent) {
  maze *grid = timed_blank(side, side, '.');
  for (int32_t cell = 2 * side; cell < (side - 2) * side; cell++)
    if (rng_below(random, 100) < wall_percent)
      grid->cells[cell] = 'X';
  return timed_with_ends(grid, rng_below(random, side), side * side - 1 - rng_below(random, side));
}

TEST(finds_every_feasible_time_of_small_mazes_and_no_other) {
  rng random = {1};
  for (int round = 0; round < 600; round++) {
    site s;
    open_site(&s, timed_small(&random), (maze_limits){0});
    bool *feasible = feasible_times(s.grid);
    for (int32_t steps = s.shortest; s.builder && steps < s.region.cells; steps += 2) {
      int32_t asked = round % 2 ? steps : full_cover(&s) - (steps - s.shortest);
      assert_int_equal(builds(&s, asked, feasible[asked] ? AMPLE_WORK : 3000), feasible[asked]);
      assert_true(feasible[builder_longest(s.builder)]);
    }
    free(feasible);
    close_site(&s);
  }
}

TEST(surveys_mark_only_real_lengths) {
  rng random = {2};
  for (int round = 0; round < 300; round++) {
    site s;
    open_site(&s, timed_small(&random), (maze_limits){0});
    bool *feasible = feasible_times(s.grid);
    for (uint64_t work = 10; s.builder && work <= 100000; work *= 100) {
      assert_survey_is_true(&s, feasible);
      builds(&s, full_cover(&s), work);
    }
    free(feasible);
    close_site(&s);
  }
}

TEST(open_mazes_have_every_length_surveyed_and_built) {
  rng random = {3};
  for (int32_t wall_percent = 0; wall_percent <= 20; wall_percent += 5) {
    site s;
    open_site(&s, open_maze(&random, 90, wall_percent), (maze_limits){0});
    builds(&s, full_cover(&s), 2000000);
    int32_t longest = builder_longest(s.builder);
    assert_true(longest > s.region.cells * (98 - wall_percent / 2) / 100);
    uint8_t *found = survey(&s);
    for (int32_t steps = s.shortest; steps <= longest; steps += 2)
      assert_true(found[steps / 2]);
    for (int32_t steps = s.shortest; steps < longest; steps += 2 + 2 * rng_below(&random, 200))
      assert_true(builds(&s, steps, AMPLE_WORK));
    assert_true(builds(&s, longest, 0)); /* asking for other lengths has not lost it */
    free(found);
    close_site(&s);
  }
}

/* With four rows and columns or more, only the colours of the cells keep a walk from covering all. */
static int32_t longest_in_rectangle(const maze *grid) {
  int32_t cells = timed_cells(grid), columns = grid->columns;
  int32_t odd_ends =
      (grid->start / columns + grid->start % columns) % 2 + (grid->exit / columns + grid->exit % columns) % 2;
  return cells % 2 ? cells - 1 - odd_ends : cells - 2 + odd_ends % 2;
}

TEST(rectangles_reach_their_longest_walk) {
  static const int32_t most[][2] = {{8, 8}, {4, 1500}, {1500, 4}, {120, 120}};
  rng random = {4};
  for (int round = 0; round < 120; round++) {
    int32_t rows = 4 + rng_below(&random, most[round % 4][0]),
            columns = 4 + rng_below(&random, most[round % 4][1]);
    site s;
    open_site(&s, timed_scattered(&random, rows, columns, 0), (maze_limits){0});
    assert_true(builds(&s, longest_in_rectangle(s.grid), AMPLE_WORK));
    close_site(&s);
  }
}

/* Rooms of 4 x 4 cells, each with one door in every wall that it shares. */
static maze *rooms(rng *random, int32_t count) {
  int32_t side = 5 * count - 1;
  maze *grid = timed_blank(side, side, '.');
  for (int32_t wall = 4; wall < side; wall += 5)
    for (int32_t along = 0; along < side; along++)
      grid->cells[wall * side + along] = grid->cells[along * side + wall] = 'X';
  for (int32_t wall = 4; wall < side; wall += 5) {
    for (int32_t room = 0; room < side; room += 5) {
      grid->cells[wall * side + room + rng_below(random, 4)] = '.';
      grid->cells[(room + rng_below(random, 4)) * side + wall] = '.';
    }
  }
  return timed_with_ends(grid, 0, 1);
}

TEST(the_walk_finds_its_way_into_nearly_all_rooms) {
  rng random = {5};
  site s;
  open_site(&s, rooms(&random, 20), (maze_limits){0});
  assert_true(builds(&s, s.region.cells * 93 / 100 | 1, AMPLE_WORK));
  close_site(&s);
}

static maze *spiral(int32_t side) {
  maze *grid = timed_blank(side, side, 'X');
  const int32_t turns[] = {1, side, -1, -side};
  int32_t cell = 0;
  for (int32_t leg = 0, steps = side - 1; steps > 0; steps -= leg >= 2 && leg % 2 == 0 ? 2 : 0, leg++)
    for (int32_t i = 0; i < steps; i++, cell += turns[leg % 4])
      grid->cells[cell] = '.';
  return timed_with_ends(grid, 0, cell);
}

TEST(long_corridors_need_no_deep_stack) {
  enum { LONG = 300000 };
  maze *grids[] = {timed_with_ends(timed_blank(1, 2, '.'), 1, 0),
                   timed_with_ends(timed_blank(1, LONG, '.'), 0, LONG - 1),
                   timed_with_ends(timed_blank(LONG, 1, '.'), LONG - 1, 0), spiral(701)};
  for (size_t i = 0; i < sizeof grids / sizeof grids[0]; i++) {
    site s;
    open_site(&s, grids[i], (maze_limits){0});
    assert_int_equal(s.shortest, s.region.cells - 1);
    assert_false(builds(&s, s.shortest + 2, 8000000));
    assert_true(builds(&s, s.shortest, 0));
    close_site(&s);
  }
}

TEST(slicing_the_work_does_not_change_the_walk) {
  char *moves[2];
  for (int sliced = 0; sliced < 2; sliced++) {
    rng random = {6};
    site s;
    open_site(&s, open_maze(&random, 60, 15), (maze_limits){0});
    int32_t steps = s.shortest + (s.region.cells * 95 / 100 - s.shortest) / 2 * 2, calls = 1;
    for (; !builder_run(s.builder, steps, sliced ? 1000 : AMPLE_WORK); calls++)
      assert_true(s.budget.work < AMPLE_WORK);
    assert_true(sliced ? calls > 10 : calls == 1);
    moves[sliced] = checked_moves(&s, steps);
    close_site(&s);
  }
  assert_string_equal(moves[0], moves[1]);
  free(moves[0]);
  free(moves[1]);
}

TEST(a_budget_may_run_out_anywhere) {
  rng random = {7};
  for (int32_t round = 1; round <= 1500; round++) {
    maze_limits limits = {.work = 1 + (uint64_t)rng_below(&random, 20 * round)};
    limits.memory_bytes = round % 2 ? 0 : 1 + (size_t)rng_below(&random, 4000);
    site s;
    open_site(&s, timed_small(&random), limits);
    bool *feasible = feasible_times(s.grid);
    for (int32_t steps = full_cover(&s); s.builder && steps >= s.shortest; steps -= 2) {
      assert_true(!builds(&s, steps, 5000) || feasible[steps]);
      assert_survey_is_true(&s, feasible);
    }
    assert_true(s.budget.work < limits.work + 2000);
    free(feasible);
    close_site(&s);
  }
}

TEST(greedy_walks_alone_serve_when_memory_is_short) {
  rng random = {8};
  site s;
  open_site(&s, open_maze(&random, 100, 10), (maze_limits){.memory_bytes = 20 * 100 * 100});
  assert_false(builds(&s, full_cover(&s), 1000000));
  assert_true(builder_longest(s.builder) > s.region.cells * 9 / 10);
  assert_true(builds(&s, s.shortest + 5000, 1000000));
  close_site(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(finds_every_feasible_time_of_small_mazes_and_no_other),
      cmocka_unit_test(surveys_mark_only_real_lengths),
      cmocka_unit_test(open_mazes_have_every_length_surveyed_and_built),
      cmocka_unit_test(rectangles_reach_their_longest_walk),
      cmocka_unit_test(the_walk_finds_its_way_into_nearly_all_rooms),
      cmocka_unit_test(long_corridors_need_no_deep_stack),
      cmocka_unit_test(slicing_the_work_does_not_change_the_walk),
      cmocka_unit_test(a_budget_may_run_out_anywhere),
      cmocka_unit_test(greedy_walks_alone_serve_when_memory_is_short),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
