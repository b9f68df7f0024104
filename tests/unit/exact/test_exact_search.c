/* The goals of the search against brute force and each other, and what it says of itself. */
#include "tests/support/shapes.h"
#include "tests/support/sketch.h"
#include "tests/unit/exact/reference.h"

#include <string.h>

static int long_steps;

/* The length of the walk, which must be proved the best. */
static int32_t found(const maze *grid, maze_extreme extreme) {
  maze_best best;
  assert_int_equal(maze_find(grid, extreme, true, NULL, &best), MAZE_OK);
  assert_true(best.answer == MAZE_YES && best.optimal && best.bound == best.steps && !best.reason);
  assert_walk(grid, best.steps, best.moves);
  maze_best_free(&best);
  return best.steps;
}

static solve_time_table compact_times(const maze *grid) {
  solve_time_table table;
  assert_int_equal(solve_times(grid, &(solve_question){.compact = true}, NULL, &table), MAZE_OK);
  assert_int_equal(table.times.undecided_count, 0);
  return table;
}

static void check_goals(const reference *known) {
  assert_int_equal(found(known->grid, MAZE_SHORTEST), known->shortest);
  assert_int_equal(found(known->grid, MAZE_LONGEST), known->longest);
  solve_time_table table = compact_times(known->grid);
  bool listed[REFERENCE_MOST_CELLS + 2] = {0};
  for (const maze_range *r = table.times.feasible; r < table.times.feasible + table.times.feasible_count; r++)
    for (int32_t time = r->first; time <= r->last; time += table.step)
      listed[time] = true;
  assert_memory_equal(listed, known->feasible, sizeof listed);
  assert_true(table.shortest == known->shortest && table.longest == known->longest);
  long_steps += table.step > 2;
  maze_time_list_free(&table.times);
}

TEST(every_goal_agrees_with_brute_force) {
  for_small_mazes(21, 300, check_goals);
  rng random = {22};
  for (int i = 0; i < 200; i++) {
    reference known = reference_of(shape_small(&random));
    check_goals(&known);
    maze_free(known.grid);
  }
  assert_true(long_steps > 20);
}

TEST(the_goals_agree_beyond_brute_force) {
  rng random = {23};
  for (int32_t i = 0; i < shape_count; i++) {
    maze *grid = shape_maze(&shapes[i], &random, 16);
    solve_time_table table = compact_times(grid);
    assert_int_equal(found(grid, MAZE_SHORTEST), table.shortest);
    assert_int_equal(found(grid, MAZE_LONGEST), table.longest);
    assert_int_equal(solved(grid, table.longest, NULL).answer, MAZE_YES);
    assert_int_equal(solved(grid, table.longest + 2, NULL).answer, MAZE_NO);
    maze_time_list_free(&table.times);
    maze_free(grid);
  }
}

TEST(no_walk_at_all_names_both_ends) {
  maze *grid = sketch_maze(MAZE_EXACT_TIME, ".S.X./...XD");
  for (solve_goal goal = SOLVE_DECIDE; goal <= SOLVE_LONGEST; goal++) {
    solve_outcome outcome;
    assert_int_equal(solve_maze(grid, &(solve_question){.goal = goal, .time = 4}, NULL, &outcome), MAZE_OK);
    assert_true(outcome.answer == MAZE_NO && outcome.reason == MAZE_REASON_UNREACHABLE && !outcome.optimal);
    assert_int_equal(outcome.cell_count, 2);
    assert_memory_equal(outcome.cells, ((walk_cell[]){{1, 4}, {0, 1}}), 2 * sizeof(walk_cell));
  }
  maze_free(grid);
}

typedef struct {
  const maze *grid;
  int32_t steps, bound, reports;
} watcher;

static void watch(void *context, const solve_progress *progress) {
  watcher *w = context;
  char *moves = test_malloc((size_t)progress->steps + 1);
  assert_walk(w->grid, progress->steps, memcpy(moves, progress->moves, (size_t)progress->steps));
  test_free(moves);
  assert_true(progress->steps >= w->steps && progress->bound <= w->bound);
  *w = (watcher){w->grid, progress->steps, progress->bound, w->reports + 1};
}

TEST(a_limit_leaves_the_best_walk_so_far) {
  rng random = {24};
  maze *grid = shape_maze(shape_named("scatter"), &random, 150);
  watcher w = {.grid = grid, .bound = INT32_MAX};
  solve_statistics statistics;
  solve_question question = {
      .goal = SOLVE_LONGEST, .witness = true, .on_progress = watch, .context = &w, .statistics = &statistics};
  solve_outcome best;
  assert_int_equal(solve_maze(grid, &question, &(maze_limits){.work = 3000000}, &best), MAZE_OK);
  assert_true(best.answer == MAZE_YES && !best.optimal && best.reason == MAZE_REASON_WORK && best.detail[0]);
  assert_true(w.reports > 2 && w.steps == best.steps && w.bound == best.bound);
  uint64_t work = 0;
  for (size_t i = 0; i < statistics.count; i++) {
    assert_true(statistics.methods[i].memory > 0 && statistics.methods[i].result[0]);
    work += statistics.methods[i].work;
  }
  assert_in_range(work, 2700000, 3300000); /* the last round may lose some turns, or overshoot */
  solve_outcome_free(&best);
  maze_free(grid);
}

TEST(every_proof_fits_its_sentence) {
  for (const method *const *m = search_methods; *m; m++)
    assert_true(!(*m)->proof || strlen((*m)->proof) <= METHOD_PROOF_LENGTH);
}

static maze_reason failure_of_frontier_alone(int32_t side, size_t memory_bytes) {
  maze *grid = timed_with_ends(timed_blank(side, side, '.'), 0, 1);
  budget b = budget_open(&(maze_limits){.memory_bytes = memory_bytes});
  reduction m;
  knowledge known = {0};
  assert_true(reduce(&m, grid, &b) && knowledge_init(&known, grid, &m, GOAL_LONGEST, 0, &b));
  search_run((const method *[]){&frontier_method, NULL}, &known, &(solve_question){0}, &b);
  assert_false(range_is_empty(known.wanted));
  knowledge_free(&known, &b);
  reduction_free(&m, &b);
  maze_free(grid);
  return search_failure(&b);
}

TEST(too_wide_is_too_hard_and_not_a_lack_of_memory) {
  assert_int_equal(failure_of_frontier_alone(64, 512 << 20), MAZE_REASON_TOO_HARD);
  assert_int_equal(failure_of_frontier_alone(10, 20000), MAZE_REASON_MEMORY);
}

typedef struct {
  budget budget;
  uint64_t last_poll, longest_silence;
  uint64_t polls; /* since the work last moved: that of tasks shows only when they have all ended */
} listener;

static bool listen_for_polls(void *context) {
  listener *l = context;
  l->polls++;
  if (l->budget.work == l->last_poll)
    return false;
  uint64_t silence = (l->budget.work - l->last_poll) / l->polls;
  if (silence > l->longest_silence)
    l->longest_silence = silence;
  l->last_poll = l->budget.work;
  l->polls = 0;
  return false;
}

/* The method is driven by hand, since a schedule would count its work on a budget that the hook cannot see.
 */
static void check_polls(const method *alone, const maze *grid) {
  listener l = {
      .budget = budget_open(&(maze_limits){.work = 3000000, .should_stop = listen_for_polls, .context = &l})};
  budget *b = &l.budget;
  reduction m;
  graph g;
  knowledge known = {0};
  assert_true(reduce(&m, grid, b) && graph_contract(&g, &m, b) &&
              knowledge_init(&known, grid, &m, GOAL_LONGEST, 0, b));
  known.full_graph = known.graph = &g;
  void *self = alone->delay(&known) == METHOD_NEVER ? NULL : alone->start(&known, b);
  while (self && !b->stopped && !range_is_empty(known.wanted) &&
         alone->turn(self, 1000000) > METHOD_RESIGNED) {
    budget_free(b, known.new_hints.uses);
    known.new_hints.uses = NULL;
  }
  listen_for_polls(&l);
  if (l.longest_silence > 1000000) /* about 5 ms */
    fail_msg("%s went %llu steps without a poll", alone->name, (unsigned long long)l.longest_silence);
  if (self)
    alone->finish(self);
  knowledge_free(&known, b);
  graph_free(&g, b);
  reduction_free(&m, b);
}

TEST(no_method_goes_long_without_a_poll) {
  rng random = {25};
  for (int32_t i = 0; i < shape_count; i += 3) {
    maze *grid = shape_maze(&shapes[i], &random, 200);
    for (const method *const *m = search_methods; *m; m++)
      check_polls(*m, grid);
    maze_free(grid);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_goal_agrees_with_brute_force),
      cmocka_unit_test(the_goals_agree_beyond_brute_force),
      cmocka_unit_test(no_walk_at_all_names_both_ends),
      cmocka_unit_test(a_limit_leaves_the_best_walk_so_far),
      cmocka_unit_test(every_proof_fits_its_sentence),
      cmocka_unit_test(too_wide_is_too_hard_and_not_a_lack_of_memory),
      cmocka_unit_test(no_method_goes_long_without_a_poll),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
