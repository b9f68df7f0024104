/* Graphs that leave corridors out: the thin graph, and the linear program's support. */
#include "core/exact/frontier/frontier.h"
#include "tests/unit/exact/reference.h"

#include <string.h>

static int thinned_mazes, support_walks;

static int32_t longest_in(const maze *grid, const reduction *m, const graph *g, int32_t least, budget *b) {
  frontier *f = frontier_new(m, g, (frontier_mode){.longest_only = true}, b);
  frontier_ask(f, (maze_range){least, m->chain.bound});
  for (frontier_status status; (status = frontier_step(f, 100000)) != FRONTIER_COMPLETE;)
    assert_int_not_equal(status, FRONTIER_STUCK);
  int32_t longest = frontier_longest(f);
  char moves[REFERENCE_MOST_CELLS];
  assert_true(frontier_trace(f, longest));
  frontier_moves(f, moves);
  assert_walk(grid, longest, moves);
  frontier_free(f);
  return longest;
}

static void check_thin_graph(const reference *known) {
  budget b = budget_open(NULL);
  reduction m = {0};
  graph g = {0};
  thin_graph thin = {0};
  assert_true(reduce(&m, known->grid, &b) && graph_contract(&g, &m, &b) && graph_thin(&thin, &g, &m, 1, &b));
  assert_int_equal(longest_in(known->grid, &m, &thin.graph, m.shortest, &b), known->longest);
  thinned_mazes += thin.graph.corridor_count < g.corridor_count;
  thin_graph_free(&thin, &b);
  graph_free(&g, &b);
  reduction_free(&m, &b);
  assert_int_equal(b.memory, 0);
}

TEST(thinning_keeps_the_longest_walk) {
  for_small_mazes(51, 1500, check_thin_graph);
  assert_true(thinned_mazes > 200);
}

/* Between diagonal walls four apart, nearly every corridor has a twin. */
static maze *diagonals_with_gaps(rng *random, int32_t side) {
  maze *grid = timed_blank(side, side, '.');
  for (int32_t cell = 0; cell < side * side; cell++)
    if ((cell / side + cell % side) % 4 == 0 && rng_below(random, 6))
      grid->cells[cell] = 'X';
  return timed_with_ends(grid, side * (side / 2) + 1, side * (side / 2 + 1) - 3);
}

TEST(every_goal_agrees_with_the_full_graph_where_the_search_thins_it) {
  const maze_limits ample = {.work = 50000000};
  rng random = {52};
  for (int i = 0; i < 3; i++) {
    maze *grid = diagonals_with_gaps(&random, 40);
    budget b = budget_open(NULL);
    reduction m = {0};
    graph g = {0};
    thin_graph thin = {0};
    assert_true(reduce(&m, grid, &b) && graph_contract(&g, &m, &b) && graph_thin(&thin, &g, &m, 85, &b));
    assert_non_null(thin.cells);
    maze_best best;
    assert_int_equal(maze_find(grid, MAZE_LONGEST, false, &ample, &best), MAZE_OK);
    int32_t longest = longest_in(grid, &m, &g, best.steps, &b);
    assert_true(best.optimal && best.steps == longest);
    maze_time_list times;
    assert_int_equal(maze_times(grid, &ample, &times), MAZE_OK);
    for (int32_t time = longest + 2; time > m.shortest; time -= 2 + (longest + 2 - time) / 4 * 2)
      assert_int_equal(solved(grid, time, &ample).answer, listed_answer(&times, time));
    maze_time_list_free(&times);
    thin_graph_free(&thin, &b);
    graph_free(&g, &b);
    reduction_free(&m, &b);
    maze_free(grid);
  }
}

/* Whatever the hint, the margin grows until it holds the whole of a small maze. */
static void check_support(const reference *truth) {
  static rng random = {53};
  budget b = budget_open(NULL);
  reduction m = {0};
  graph g = {0};
  knowledge known = {0};
  assert_true(reduce(&m, truth->grid, &b) && graph_contract(&g, &m, &b) &&
              knowledge_init(&known, truth->grid, &m, GOAL_LONGEST, 0, &b));
  known.graph = &g;
  known.hints.uses = budget_alloc(&b, (size_t)g.corridor_count, 1);
  for (int32_t c = 0; c < g.corridor_count; c++)
    known.hints.uses[c] = (uint8_t)(rng_below(&random, 3) * UINT8_MAX / 2);
  void *self = support_method.start(&known, &b);
  for (int turn = 0; turn < 200 && known.longest < truth->longest; turn++)
    support_method.turn(self, 100000);
  assert_int_equal(known.longest, truth->longest);
  char moves[REFERENCE_MOST_CELLS];
  assert_walk(truth->grid, known.longest, memcpy(moves, known.moves, (size_t)known.longest));
  support_walks += known.longest > m.shortest;
  support_method.finish(self);
  knowledge_free(&known, &b);
  graph_free(&g, &b);
  reduction_free(&m, &b);
  assert_int_equal(b.memory, 0);
}

TEST(the_support_of_any_solution_leads_to_the_longest_walk) {
  for_small_mazes(54, 500, check_support);
  assert_true(support_walks > 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(thinning_keeps_the_longest_walk),
      cmocka_unit_test(every_goal_agrees_with_the_full_graph_where_the_search_thins_it),
      cmocka_unit_test(the_support_of_any_solution_leads_to_the_longest_walk),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
