/* A proof that contradicts a walk gives no answer. The linker takes this file's matching instead of the
 * engine's. */
#include "core/exact/method.h"
#include "tests/support/shapes.h"
#include "tests/support/unit.h"

static void (*blunder)(knowledge *known);

static uint64_t at_once(const knowledge *known) {
  (void)known;
  return 0;
}

static void *start(knowledge *known, budget *b) {
  (void)b;
  return known;
}

static method_outlook turn(void *self, uint64_t work) {
  (void)work;
  blunder(self);
  return METHOD_FINISHED;
}

static void finish(void *self) {
  (void)self;
}

const method matching_method = {.name = "wrong",
                                .proof = "",
                                .opens = true,
                                .delay = at_once,
                                .start = start,
                                .turn = turn,
                                .finish = finish};

static void rule_out_the_walk_in_hand(knowledge *known) {
  knowledge_rule_out(known, known->longest);
}

static void bound_below_every_walk(knowledge *known) {
  knowledge_lower_bound(known, known->maze->shortest - 2);
}

/* This agrees with what was known when the round began, but not with the greedy walk of the same round. */
static void bound_by_the_walk_in_hand(knowledge *known) {
  knowledge_lower_bound(known, known->longest);
}

TEST(every_question_ends_in_an_internal_error) {
  static void (*const blunders[])(knowledge *) = {rule_out_the_walk_in_hand, bound_below_every_walk,
                                                  bound_by_the_walk_in_hand};
  rng random = {1};
  maze *grid = shape_maze(shape_named("scatter"), &random, 30);
  budget b = budget_open(NULL);
  reduction m;
  assert_true(reduce(&m, grid, &b));
  for (size_t i = 0; i < sizeof blunders / sizeof *blunders; i++) {
    blunder = blunders[i];
    maze_result result;
    maze_best best;
    maze_time_list times;
    assert_int_equal(maze_solve(grid, m.chain.bound, true, NULL, &result), MAZE_INTERNAL_ERROR);
    assert_int_equal(result.answer, MAZE_UNKNOWN);
    assert_int_equal(maze_find(grid, MAZE_LONGEST, true, NULL, &best), MAZE_INTERNAL_ERROR);
    assert_null(best.moves);
    assert_int_equal(maze_times(grid, NULL, &times), MAZE_INTERNAL_ERROR);
    assert_int_equal(times.feasible_count, 0);
  }
  reduction_free(&m, &b);
  maze_free(grid);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_question_ends_in_an_internal_error)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
