/* Tasks that share one budget. */
#include "core/budget.h"
#include "tests/support/threads.h"
#include "tests/support/unit.h"

#include <stdatomic.h>

enum { TASKS = 8, HEAD_START = 1000000, STEP = 1000, BLOCK = 10000 };

static void spend_by_index(void *context, size_t index, budget *b) {
  (void)context;
  budget_spend(b, STEP * (index + 1));
}

static void allocate_and_nest(void *blocks, size_t index, budget *b) {
  ((void **)blocks)[index] = budget_alloc(b, BLOCK, 1);
  budget_run_tasks(b, TASKS, spend_by_index, NULL);
}

static budget opened_on(const maze_runner *runner, maze_limits limits) {
  budget b = budget_open(&limits);
  b.runner = runner;
  budget_spend(&b, HEAD_START);
  return b;
}

static int free_blocks(budget *b, void **blocks) {
  int count = 0;
  for (int i = 0; i < TASKS; i++) {
    count += blocks[i] != NULL;
    budget_free(b, blocks[i]);
  }
  assert_int_equal(b->memory, 0);
  return count;
}

TEST(work_and_memory_add_up_on_any_runner) {
  maze_runner threads = threads_start(3);
  const maze_runner *runners[] = {NULL, &backwards_runner, &threads};
  for (int i = 0; i < 3; i++) {
    budget b = opened_on(runners[i], (maze_limits){0});
    void *blocks[TASKS];
    assert_true(budget_run_tasks(&b, TASKS, allocate_and_nest, blocks));
    assert_int_equal(b.work, HEAD_START + TASKS * STEP * TASKS * (TASKS + 1) / 2);
    assert_int_equal(b.work - b.overlap, HEAD_START + STEP * TASKS);
    assert_in_range(b.memory, TASKS * BLOCK, TASKS * (BLOCK + 64));
    assert_int_equal(free_blocks(&b, blocks), TASKS);
  }
  threads_stop(&threads);
}

TEST(the_memory_limit_holds_for_all_tasks_together) {
  budget b = opened_on(&backwards_runner, (maze_limits){.memory_bytes = 3 * BLOCK + BLOCK / 2});
  void *blocks[TASKS];
  assert_true(budget_run_tasks(&b, TASKS, allocate_and_nest, blocks));
  assert_true(b.was_short);
  assert_int_equal(free_blocks(&b, blocks), 3);
}

static void spend_for_ever(void *context, size_t index, budget *b) {
  (void)context, (void)index;
  while (budget_spend(b, STEP))
    continue;
}

static bool stop_just_once(void *polls) {
  return atomic_fetch_add((atomic_int *)polls, 1) == 20;
}

TEST(a_stop_reaches_every_task) {
  maze_runner threads = threads_start(3);
  atomic_int polls = 0;
  budget b = opened_on(&threads, (maze_limits){.should_stop = stop_just_once, .context = &polls});
  assert_false(budget_run_tasks(&b, TASKS, spend_for_ever, NULL));
  assert_int_equal(b.stopped, MAZE_REASON_TIMEOUT);
  b = opened_on(&threads, (maze_limits){.work = 2 * HEAD_START});
  assert_false(budget_run_tasks(&b, TASKS, spend_for_ever, NULL));
  assert_int_equal(b.stopped, MAZE_REASON_WORK);
  threads_stop(&threads);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(work_and_memory_add_up_on_any_runner),
      cmocka_unit_test(the_memory_limit_holds_for_all_tasks_together),
      cmocka_unit_test(a_stop_reaches_every_task),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
