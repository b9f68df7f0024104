#include "core/grid.h"
#include "core/judge/generate.h"
#include "core/judge/validate.h"
#include "tests/support/brute_keys.h"
#include "tests/support/brute_time.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CASES = 400, MOST_TIMES = 50 };

static generated_case cases[MOST_CASES];

static generate_options options_for(maze_kind kind, uint64_t seed, size_t count) {
  generate_options options = generate_defaults(judge_problem_of(kind, SOLVE_DECIDE));
  options.seed = seed;
  options.count = count;
  return options;
}

static void make_cases(const generate_options *options) {
  for (size_t i = 0; i < options->count; i++) {
    generated_case_free(&cases[i]);
    assert_int_equal(generate_case(options, i, NULL, &cases[i]), GENERATE_DONE);
  }
}

static int count_cells(const maze *grid, const char *letters) {
  int count = 0;
  for (int cell = 0; cell < grid->rows * grid->columns; cell++)
    count += strstr(letters, grid_symbol(grid, grid->cells[cell]).text) != NULL;
  return count;
}

/* From malloc. */
static char *input_of(const generate_options *options, size_t *size) {
  *size = generated_input(options, cases, options->count, NULL);
  char *text = malloc(*size);
  assert_non_null(text);
  assert_int_equal(generated_input(options, cases, options->count, text), *size);
  return text;
}

static void assert_valid(const generate_options *options, input_limits limits) {
  static input_report report;
  size_t size;
  char *text = input_of(options, &size);
  limits.max_cases = 0;
  input_validate((span){text, size}, &(input_format){options->problem, options->rules, limits}, &report);
  free(text);
  if (report.fault_count)
    fail_msg("line %zu: %s", report.faults[0].line, report.faults[0].detail);
  assert_int_equal(report.cases, options->count);
}

TEST(exact_time_agrees_with_brute_force_and_sits_on_the_edges) {
  generate_options options = options_for(MAZE_EXACT_TIME, 1, MOST_CASES);
  make_cases(&options);
  assert_valid(&options, options.problem->limits);
  int longest_yes = 0, gap_no = 0, deep_no = 0;
  for (size_t i = 0; i < options.count; i++) {
    bool feasible[MOST_TIMES] = {false}, earlier = false, later = false;
    int32_t time = cases[i].time;
    brute_times(cases[i].grid, feasible);
    assert_int_equal(cases[i].truth.answer, feasible[time] ? MAZE_YES : MAZE_NO);
    for (int32_t other = time % 2; other < MOST_TIMES; other += 2) {
      earlier |= feasible[other] && other < time;
      later |= feasible[other] && other > time;
    }
    longest_yes += feasible[time] && earlier && !later;
    gap_no += !feasible[time] && earlier && later;
    deep_no += !feasible[time] && earlier && time < count_cells(cases[i].grid, ".SD");
  }
  assert_true(longest_yes > MOST_CASES / 4);
  assert_true(gap_no > MOST_CASES / 15);
  assert_true(deep_no > MOST_CASES / 4); /* they pass the tests of distance, parity and the count of cells */
}

TEST(keys_doors_agrees_with_brute_force_and_its_doors_matter) {
  generate_options options = options_for(MAZE_KEYS_DOORS, 1, MOST_CASES);
  make_cases(&options);
  assert_valid(&options, options.problem->limits);
  int locked = 0, needs_doors = 0;
  for (size_t i = 0; i < options.count; i++) {
    maze *grid = cases[i].grid;
    bool yes = cases[i].truth.answer == MAZE_YES;
    assert_int_equal(yes, brute_keys(grid) >= 0);
    assert_in_range(count_cells(grid, "ABCDE"), 0, 5);
    for (char *cell = grid->cells; cell < grid->cells + grid->rows * grid->columns; cell++)
      if (cell_is_door(*cell) || cell_is_key(*cell))
        *cell = yes && cell_is_door(*cell) ? CELL_WALL : CELL_FLOOR;
    *(yes ? &needs_doors : &locked) += yes != (brute_keys(grid) >= 0);
  }
  assert_true(needs_doors > MOST_CASES / 3);
  assert_true(locked > MOST_CASES / 4);
}

/* The letters without whose doors the brute force finds no walk of `steps`. */
static int needed_letters(maze *grid, int32_t steps) {
  char cells[19 * 19];
  size_t size = (size_t)grid->rows * (size_t)grid->columns;
  memcpy(cells, grid->cells, size);
  int needed = 0;
  for (int letter = 0; letter < 5; letter++) {
    for (size_t i = 0; i < size; i++)
      if (cells[i] == CELL_DOOR(letter))
        grid->cells[i] = CELL_WALL;
    needed += brute_keys(grid) != steps;
    memcpy(grid->cells, cells, size);
  }
  return needed;
}

TEST(keys_mazes_have_the_difficulty_that_was_asked_for) {
  static const judge_rules rules[] = {
      {0}, {.unlock = UNLOCK_ANY}, {.goal = GOAL_KEYS}, {.goal = GOAL_KEYS, .then_end = true}};
  for (size_t round = 0; round < 8; round++) {
    generate_options options =
        generate_defaults(judge_problem_of(MAZE_KEYS_DOORS, round % 2 ? SOLVE_SHORTEST : SOLVE_DECIDE));
    options.rules = rules[round / 2];
    options.max_side = 9;
    options.min_steps = 25;
    options.max_steps = 30;
    options.min_doors = 2;
    make_cases(&options);
    assert_valid(&options, generate_limits(&options));
    for (size_t i = 0; i < options.count; i++) {
      int32_t steps = brute_keys(cases[i].grid);
      assert_int_equal(cases[i].truth.answer, steps < 0 ? MAZE_NO : MAZE_YES);
      if (steps < 0)
        continue;
      assert_int_equal(cases[i].truth.steps, steps);
      assert_in_range(steps, 25, 30);
      assert_true(needed_letters(cases[i].grid, steps) >= 2);
    }
  }
}

TEST(times_and_lengths_have_the_difficulty_that_was_asked_for) {
  for (solve_goal goal = SOLVE_DECIDE; goal <= SOLVE_LONGEST; goal++) {
    generate_options options = generate_defaults(judge_problem_of(MAZE_EXACT_TIME, goal));
    options.count = 40;
    options.max_side = 5;
    options.yes_percent = 100;
    options.min_steps = 11;
    options.max_steps = 12;
    make_cases(&options);
    assert_valid(&options, generate_limits(&options));
    for (size_t i = 0; i < options.count; i++) {
      bool feasible[MOST_TIMES] = {false};
      brute_times(cases[i].grid, feasible);
      int32_t steps = goal == SOLVE_DECIDE ? cases[i].time : cases[i].truth.steps;
      assert_in_range(steps, 11, 12);
      assert_true(feasible[steps]);
      for (int32_t other = 0; goal != SOLVE_DECIDE && other < MOST_TIMES; other++)
        assert_false(feasible[other] && (goal == SOLVE_SHORTEST ? other < steps : other > steps));
    }
  }
}

TEST(the_share_of_yes_is_exact) {
  for (int32_t percent = 0; percent <= 100; percent += 25)
    for (size_t count = 1; count <= 36; count += 5) {
      generate_options options = options_for(count % 2 ? MAZE_KEYS_DOORS : MAZE_EXACT_TIME, count, count);
      options.yes_percent = percent;
      make_cases(&options);
      size_t yes = 0, due = count * (size_t)percent;
      for (size_t i = 0; i < count; i++)
        yes += cases[i].truth.answer == MAZE_YES;
      assert_in_range(yes, due / 100, (due + 99) / 100);
    }
}

static void assert_shaped(const generate_options *options) {
  make_cases(options);
  assert_valid(options, generate_limits(options));
  int cells = options->rows * options->columns, walls = (cells * options->wall_percent + 50) / 100;
  for (size_t i = 0; i < options->count; i++) {
    const generated_case *made = &cases[i];
    assert_int_equal(made->grid->rows, options->rows);
    assert_int_equal(made->grid->columns, options->columns);
    assert_int_equal(count_cells(made->grid, "X"), walls < cells - 2 ? walls : cells - 2);
    assert_int_equal(made->truth.moves != NULL, made->truth.answer == MAZE_YES);
    maze_verdict verdict = {0};
    if (made->truth.moves)
      assert_int_equal(maze_verify(made->grid, made->time, made->truth.moves, &verdict), MAZE_OK);
    assert_int_equal(verdict.fault, MAZE_FAULT_NONE);
  }
}

TEST(size_and_walls_are_as_asked) {
  static const int32_t sizes[][2] = {{3, 3}, {2, 30}, {6, 6}, {12, 9}};
  for (maze_kind kind = 0; kind <= MAZE_KEYS_DOORS; kind++)
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
      for (int32_t percent = 0; percent <= GENERATE_MAX_WALL_PERCENT; percent += 30) {
        generate_options options = options_for(kind, i, 22);
        options.rows = sizes[i][0];
        options.columns = sizes[i][1];
        options.wall_percent = percent;
        options.witness = true;
        assert_shaped(&options);
      }
}

TEST(a_difficulty_that_chance_does_not_give_is_approached) {
  generate_options options = generate_defaults(judge_problem_of(MAZE_KEYS_DOORS, SOLVE_SHORTEST));
  options.count = 3;
  options.rows = options.columns = 7;
  options.wall_percent = 40;
  options.yes_percent = 100;
  options.min_steps = options.max_steps = 70;
  options.witness = true;
  assert_shaped(&options);
  for (size_t i = 0; i < options.count; i++)
    assert_int_equal(brute_keys(cases[i].grid), 70);
}

/* Within the original limits the data rests on the answers alone, not on how the solvers find them. So these
 * change with the recipes, and with nothing else: not the compiler, nor the machine. */
TEST(a_seed_gives_the_same_data_everywhere) {
  static const uint64_t digests[] = {
      [MAZE_EXACT_TIME] = 0xEAB76C849AB81722, [MAZE_KEYS_DOORS] = 0xC7D840616410E98B};
  for (maze_kind kind = 0; kind <= MAZE_KEYS_DOORS; kind++) {
    generate_options options = options_for(kind, generate_seed("mazed", 5), 100);
    make_cases(&options);
    size_t size;
    char *text = input_of(&options, &size);
    uint64_t digest = generate_seed(text, size);
    free(text);
    assert_int_equal(digest, digests[kind]);
  }
}

/* Raises one limit until the case comes out, which must then be the one made with no limit. */
static void assert_limit_changes_nothing(const generate_options *options, size_t index,
                                         generate_status failure) {
  generated_case made;
  for (size_t limit = 16;; limit += limit / 2) {
    maze_limits limits =
        failure == GENERATE_WORK ? (maze_limits){.work = limit} : (maze_limits){.memory_bytes = limit};
    generate_status status = generate_case(options, index, &limits, &made);
    if (status == GENERATE_DONE && limit > 16)
      break;
    assert_int_equal(status, failure);
  }
  const maze *grid = cases[index].grid;
  assert_int_equal(made.time, cases[index].time);
  assert_int_equal(made.grid->rows * made.grid->columns, grid->rows * grid->columns);
  assert_memory_equal(made.grid->cells, grid->cells, (size_t)(grid->rows * grid->columns));
  generated_case_free(&made);
}

TEST(a_limit_stops_a_case_but_never_changes_it) {
  for (maze_kind kind = 0; kind <= MAZE_KEYS_DOORS; kind++) {
    generate_options options = options_for(kind, 3, 22);
    options.max_side = 14;
    make_cases(&options);
    for (size_t i = 0; i < options.count; i++) {
      assert_limit_changes_nothing(&options, i, GENERATE_WORK);
      assert_limit_changes_nothing(&options, i, GENERATE_MEMORY);
    }
  }
}

static bool stop_now(void *context) {
  (void)context;
  return true;
}

TEST(says_when_it_cannot) {
  generated_case made;
  for (maze_kind kind = 0; kind <= MAZE_KEYS_DOORS; kind++) {
    generate_options large = options_for(kind, 1, 1);
    large.rows = large.columns = 500;
    assert_int_equal(generate_case(&large, 0, &(maze_limits){.should_stop = stop_now}, &made),
                     GENERATE_TIMEOUT);
  }
  generate_options open = options_for(MAZE_KEYS_DOORS, 1, 1);
  open.max_side = 2;
  open.wall_percent = open.yes_percent = 0;
  assert_int_equal(generate_case(&open, 0, NULL, &made), GENERATE_UNMET);
  assert_null(made.grid);
}

static int free_cases(void **state) {
  (void)state;
  for (size_t i = 0; i < MOST_CASES; i++)
    generated_case_free(&cases[i]);
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(exact_time_agrees_with_brute_force_and_sits_on_the_edges),
      cmocka_unit_test(keys_doors_agrees_with_brute_force_and_its_doors_matter),
      cmocka_unit_test(keys_mazes_have_the_difficulty_that_was_asked_for),
      cmocka_unit_test(times_and_lengths_have_the_difficulty_that_was_asked_for),
      cmocka_unit_test(a_difficulty_that_chance_does_not_give_is_approached),
      cmocka_unit_test(the_share_of_yes_is_exact),
      cmocka_unit_test(size_and_walls_are_as_asked),
      cmocka_unit_test(a_seed_gives_the_same_data_everywhere),
      cmocka_unit_test(a_limit_stops_a_case_but_never_changes_it),
      cmocka_unit_test(says_when_it_cannot),
  };
  return cmocka_run_group_tests(tests, NULL, free_cases);
}
