/* The whole search against brute force. On small mazes most methods would start too late to have a turn, so
 * here none has a delay, and each in turn is switched off. */
#include "tests/support/shapes.h"
#include "tests/unit/exact/reference.h"

#include <string.h>

enum { WORK = 60000 };

static int turns_had[SOLVE_MAX_METHODS], searches, unfinished_searches;

static uint64_t at_once(const knowledge *known) {
  (void)known;
  return 0;
}

/* Leaves out the methods whose names begin with `off`. The bitboard search, which would leave nothing for the
 * others to do, is always left out. */
static void list_methods(const knowledge *known, const char *off, method *copies, const method **list) {
  for (const method *const *m = search_methods; *m; m++) {
    if (*m == &bitboard_method || !strncmp((*m)->name, off, strlen(off)) ||
        (*m)->delay(known) == METHOD_NEVER)
      continue;
    *copies = **m;
    copies->delay = at_once;
    *list++ = copies++;
  }
  *list = NULL;
}

static void count_turns(const solve_statistics *statistics) {
  for (size_t i = 0; i < statistics->count; i++)
    for (int m = 0; search_methods[m]; m++)
      turns_had[m] += !strcmp(statistics->methods[i].name, search_methods[m]->name);
}

static void check_search(const reference *truth, const reduction *m, search_goal goal, int32_t time,
                         const char *off) {
  budget b = budget_open(&(maze_limits){.work = WORK});
  knowledge known;
  method copies[SOLVE_MAX_METHODS];
  const method *list[SOLVE_MAX_METHODS + 1];
  solve_statistics statistics = {0};
  assert_true(knowledge_init(&known, truth->grid, m, goal, time, &b));
  list_methods(&known, off, copies, list);
  search_run(list, &known, &(solve_question){.statistics = &statistics}, &b);
  assert_false(known.contradicted);
  for (int32_t t = 0; t < timed_cells(truth->grid); t++)
    assert_int_not_equal(knowledge_answer(&known, t), answer_of(!truth->feasible[t]));
  char moves[REFERENCE_MOST_CELLS];
  assert_walk(truth->grid, known.longest, memcpy(moves, known.moves, (size_t)known.longest));
  count_turns(&statistics);
  searches++;
  unfinished_searches += !range_is_empty(known.wanted);
  knowledge_free(&known, &b);
  assert_int_equal(b.memory, 0);
}

static void check_each_method_off(const reference *truth) {
  budget b = budget_open(NULL);
  reduction m;
  assert_true(reduce(&m, truth->grid, &b));
  int32_t too_long = truth->longest + m.period;
  for (const method *const *off = search_methods; *off; off++) {
    check_search(truth, &m, GOAL_EVERY_TIME, 0, (*off)->name);
    check_search(truth, &m, GOAL_LONGEST, 0, (*off)->name);
    check_search(truth, &m, GOAL_ONE_TIME, too_long <= m.chain.bound ? too_long : truth->longest,
                 (*off)->name);
  }
  reduction_free(&m, &b);
}

TEST(no_choice_of_methods_claims_anything_false) {
  for_small_mazes(41, 100, check_each_method_off);
  rng random = {42};
  for (int i = 0; i < 60; i++) {
    reference truth = reference_of(shape_small(&random));
    check_each_method_off(&truth);
    maze_free(truth.grid);
  }
  assert_true(unfinished_searches < searches / 20);
  for (int m = 0; search_methods[m]; m++)
    if (search_methods[m] != &bitboard_method && turns_had[m] < 20)
      fail_msg("%s had a turn in only %d searches", search_methods[m]->name, turns_had[m]);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(no_choice_of_methods_claims_anything_false)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
