/* The pool's promises about order, memory and stopping, with tasks whose needs are known exactly. */
#include "core/random.h"
#include "tests/server/scripted_job.h"
#include "tests/support/unit.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define MIB ((size_t)1 << 20)

enum { PATIENCE_MS = 50000, MOST_JOBS = 400 };

typedef struct {
  scripted_job script;
  job *job;        /* NULL once it has come back */
  nanoseconds age; /* when it is submitted */
  job_stop stop;
} trial;

static pool *the_pool;
static int wake_descriptor;
static memory_quota request_memory = {.capacity = 100 * MIB};
static trial *trials;

static pool_config config_for(size_t workers, size_t max_hard_jobs) {
  return (pool_config){.workers = workers,
                       .max_hard_jobs = max_hard_jobs,
                       .problem_memory = 75 * MIB,
                       .solver_memory = 100 * MIB};
}

static void start_pool(size_t workers, size_t max_hard_jobs) {
  trials = calloc(MOST_JOBS, sizeof *trials);
  scripted_peak_memory = 0;
  wake_descriptor = eventfd(0, EFD_NONBLOCK);
  const pool_config config = config_for(workers, max_hard_jobs);
  the_pool = pool_new(&config, wake_descriptor);
  assert_true(trials && the_pool);
}

static void exchange(job_list *fresh) {
  job_list done = TAILQ_HEAD_INITIALIZER(done);
  pool_exchange(the_pool, fresh, &done);
  job *j;
  TAILQ_FOREACH (j, &done, link) {
    trial *t = (trial *)j;
    assert_ptr_equal(t->job, j);
    assert_true(j->state == JOB_DONE && t->script.finished);
    t->job = NULL;
    t->stop = j->stop;
  }
}

static void prepare(trial *t, size_t weight) {
  job *j = t->job = &t->script.job;
  job_init(j, &scripted_steps);
  j->weight = weight;
  j->memory.quota = &request_memory;
  j->received -= t->age;
}

static void hand_over(trial *t) {
  job_list fresh = TAILQ_HEAD_INITIALIZER(fresh);
  TAILQ_INSERT_TAIL(&fresh, t->job, link);
  exchange(&fresh);
}

static void submit(trial *t, size_t weight) {
  prepare(t, weight);
  hand_over(t);
}

static void submit_alike(trial *t, size_t task_count, int polls, size_t memory) {
  t->script.task_count = task_count;
  for (size_t i = 0; i < task_count; i++) {
    t->script.tasks[i].polls = polls;
    t->script.tasks[i].memory = memory;
  }
  submit(t, 0);
}

/* It sleeps with no other alarm, so a wake-up that is lost fails the test. */
static void await(const trial *t) {
  while (t->job) {
    if (pool_prepare_to_sleep(the_pool))
      assert_int_equal(poll(&(struct pollfd){.fd = wake_descriptor, .events = POLLIN}, 1, PATIENCE_MS), 1);
    eventfd_read(wake_descriptor, &(eventfd_t){0});
    job_list none = TAILQ_HEAD_INITIALIZER(none);
    exchange(&none);
  }
}

#define WAIT_UNTIL(condition)                    \
  for (int waited = 0; !(condition); waited++) { \
    assert_true(waited < PATIENCE_MS);           \
    usleep(1000);                                \
  }

/* It has then taken the first half of its memory. */
static void start_endless(trial *t, size_t memory) {
  submit_alike(t, 1, ENDLESS, memory);
  WAIT_UNTIL(t->script.tasks[0].turns)
}

static int turns_of(const trial *t) {
  int turns = 0;
  for (size_t i = 0; i < t->script.task_count; i++)
    turns += t->script.tasks[i].turns;
  return turns;
}

static void assert_all_settled(const trial *t) {
  await(t);
  assert_int_equal(t->stop, JOB_NOT_STOPPED);
  for (size_t i = 0; i < t->script.task_count; i++)
    assert_true(t->script.tasks[i].settled);
}

static int stop_pool(void **fixture) {
  (void)fixture;
  for (trial *t = trials; t < trials + MOST_JOBS; t++) {
    if (t->job)
      pool_stop_job(the_pool, t->job, JOB_SHUT_DOWN);
    await(t);
  }
  pool_status status = pool_read_status(the_pool);
  pool_free(the_pool);
  close(wake_descriptor);
  free(trials);
  return status.hard_jobs || status.solver_memory || request_memory.used ? -1 : 0;
}

/* Half of the others are replaced all the time, and one of those that stay is a batch. */
TEST(under_a_flood_a_job_gets_as_many_turns_as_any_other_and_loses_no_work) {
  enum { STAYERS = 4, FLOOD = 4 };
  start_pool(1, MOST_JOBS);
  submit_alike(&trials[0], 4, ENDLESS, 0);
  for (int i = 1; i < STAYERS; i++)
    start_endless(&trials[i], 0);
  trial *ours = &trials[STAYERS];
  scripted_task *task = &ours->script.tasks[0];
  start_endless(ours, 0);
  int before = task->turns, others_before[STAYERS];
  for (int i = 0; i < STAYERS; i++)
    others_before[i] = turns_of(&trials[i]);
  int slack = task->turns - before + 2;

  for (trial *t = ours + 1; t < ours + 25; t++) {
    start_endless(t, 0);
    if (t - FLOOD > ours)
      pool_stop_job(the_pool, (t - FLOOD)->job, JOB_PAST_DEADLINE);
  }
  for (int i = 0; i < STAYERS; i++) {
    int theirs = turns_of(&trials[i]) - others_before[i];
    assert_in_range(theirs, 10, task->turns - before + slack);
  }
  task->polls = 0;
  assert_all_settled(ours);
  assert_int_equal(task->searches, 1);
  assert_int_equal(pool_read_status(the_pool).restarts, 0);
}

TEST(a_job_that_expired_while_it_waited_has_no_task_run) {
  start_pool(1, 100);
  trials[0].age = SECOND;
  trials[0].script.timeout = 100 * MILLISECOND;
  submit_alike(&trials[0], 5, 0, 0);
  await(&trials[0]);
  assert_int_equal(trials[0].stop, JOB_PAST_DEADLINE);
  assert_int_equal(trials[0].script.tries, 0);
}

TEST(of_two_jobs_that_each_fit_only_alone_one_succeeds) {
  start_pool(2, 100);
  for (int i = 0; i < 2; i++) {
    trials[i].script.opening_memory = 90 * MIB;
    trials[i].script.opening_partner = &trials[1 - i].script;
    submit(&trials[i], 8 * MIB);
  }
  await(&trials[0]);
  await(&trials[1]);
  assert_int_equal(trials[0].script.lacked_memory + trials[1].script.lacked_memory, 1);
}

TEST(every_task_of_a_batch_gets_a_turn) {
  start_pool(1, 100);
  scripted_job *batch = &trials[0].script;
  batch->task_count = 8;
  for (size_t i = 0; i < 8; i++)
    batch->tasks[i].polls = i < 7 ? ENDLESS : 30;
  submit(&trials[0], 0);
  WAIT_UNTIL(batch->tasks[7].settled)
  assert_non_null(trials[0].job);
}

TEST(searches_that_give_way_do_not_take_the_turns_of_those_that_go_on) {
  start_pool(1, 100);
  submit_alike(&trials[0], MOST_TASKS, ENDLESS, 0);
  const scripted_task *tasks = trials[0].script.tasks;
  WAIT_UNTIL(tasks[MOST_TASKS - 1].searches)
  assert_int_equal(tasks[0].searches, 1);
  assert_true(tasks[0].turns > MOST_TASKS / 4);
}

TEST(a_long_batch_of_large_searches_runs_one_a_worker) {
  start_pool(1, 100);
  submit_alike(&trials[0], 6, 25, 20 * MIB);
  assert_all_settled(&trials[0]);
  assert_int_equal(scripted_peak_memory, 20 * MIB);
}

TEST(tasks_that_do_not_fit_together_run_one_after_another) {
  start_pool(2, 100);
  for (int i = 0; i < 4; i++)
    submit_alike(&trials[i], 3, 10, 70 * MIB);
  for (int i = 0; i < 4; i++)
    assert_all_settled(&trials[i]);
  assert_in_range(scripted_peak_memory, 70 * MIB, 104 * MIB);
}

TEST(the_room_that_is_made_for_a_search_is_not_taken_by_those_that_made_it) {
  enum { TASKS = 8 };
  start_pool(4, 100);
  submit_alike(&trials[0], TASKS, 3, 74 * MIB);
  assert_all_settled(&trials[0]);
  assert_in_range(pool_read_status(the_pool).restarts, 0, 2 * TASKS);
}

TEST(when_memory_is_short_the_largest_search_but_the_oldest_makes_room) {
  start_pool(1, 100);
  const size_t held[] = {50 * MIB, 15 * MIB, 35 * MIB};
  for (int i = 0; i < 3; i++)
    start_endless(&trials[i], 2 * held[i]);
  submit_alike(&trials[3], 10, 0, MIB / 4);
  assert_all_settled(&trials[3]);
  assert_int_equal(pool_read_status(the_pool).restarts, 0); /* first tries need none of it */

  submit_alike(&trials[4], 1, 10, 10 * MIB);
  assert_all_settled(&trials[4]);
  assert_int_equal(pool_read_status(the_pool).restarts, 1);
  assert_true(trials[0].script.tasks[0].running && trials[1].script.tasks[0].running);

  pool_stop_job(the_pool, trials[0].job, JOB_CLIENT_GONE);
  WAIT_UNTIL(trials[2].script.tasks[0].searches == 2)
}

TEST(only_hard_jobs_count_against_the_queue) {
  start_pool(1, 1);
  submit_alike(&trials[0], 3, ENDLESS, 0);
  WAIT_UNTIL(trials[0].script.tasks[0].searches)
  submit_alike(&trials[1], 1, 1, 0);
  await(&trials[1]);
  assert_int_equal(trials[1].stop, JOB_QUEUE_FULL);
  submit_alike(&trials[2], MOST_TASKS, 0, 0);
  assert_all_settled(&trials[2]);
}

TEST(a_running_task_minds_its_deadline_by_itself) {
  start_pool(1, 100);
  trials[0].script.timeout = 20 * MILLISECOND;
  submit_alike(&trials[0], 5, ENDLESS, 0);
  await(&trials[0]);
  assert_int_equal(trials[0].stop, JOB_PAST_DEADLINE);
}

TEST(a_tiny_job_that_proves_heavy_is_not_opened_by_the_submitter_nor_among_the_small) {
  start_pool(1, 100);
  trials[0].script.opening_memory = 8 * MIB;
  prepare(&trials[0], 100);
  assert_false(pool_try_at_once(the_pool, trials[0].job));
  assert_true(trials[0].job->state == JOB_NEW && trials[0].job->weight > 32 << 10);
  hand_over(&trials[0]);
  assert_all_settled(&trials[0]);
  assert_false(trials[0].script.lacked_memory || trials[0].script.job.abandoned);

  trials[1].script.opening_memory = 8 * MIB;
  submit(&trials[1], 2000);
  assert_all_settled(&trials[1]);
  assert_int_equal(trials[1].script.opened, 2);
}

TEST(idle_workers_join_a_search_and_it_loses_no_work_when_others_come) {
  enum { WORKERS = 3 };
  start_pool(WORKERS, 100);
  scripted_task *task = &trials[0].script.tasks[0];
  task->parts = 8;
  start_endless(&trials[0], 0);
  WAIT_UNTIL(task->most_parts_running == WORKERS)

  for (int i = 1; i < WORKERS; i++)
    start_endless(&trials[i], 0);
  WAIT_UNTIL(trials[1].script.tasks[0].turns > 20)
  assert_int_equal(task->most_parts_running, WORKERS);
  task->polls = 0;
  assert_all_settled(&trials[0]);
  assert_int_equal(task->searches, 1);
}

TEST(under_load_a_search_with_rounds_gets_no_more_turns_than_any_other) {
  start_pool(1, 100);
  trials[0].script.tasks[0].parts = 8;
  for (int i = 0; i < 3; i++)
    start_endless(&trials[i], 0);
  int ours = turns_of(&trials[0]), theirs = turns_of(&trials[2]);
  WAIT_UNTIL(turns_of(&trials[0]) - ours > 30)
  assert_true(turns_of(&trials[2]) - theirs > 20);
  assert_int_equal(trials[0].script.tasks[0].most_parts_running, 1);
}

TEST(a_command_runs_its_job_to_the_end_and_begins_no_task_again) {
  start_pool(1, 1);
  scripted_job *script = &trials[0].script;
  script->task_count = 12;
  for (size_t i = 0; i < script->task_count; i++) {
    script->tasks[i].polls = i % 3 ? 12 : 0;
    script->tasks[i].parts = i == 11 ? 4 : 0;
  }
  job_init(&script->job, &scripted_steps);
  script->job.memory.quota = &request_memory;
  script->job.runs_to_the_end = true;
  const pool_config config = config_for(3, 1);
  pool_run(&config, &script->job);
  for (size_t i = 0; i < script->task_count; i++)
    assert_true(script->tasks[i].settled && script->tasks[i].searches == (i % 3 ? 1 : 0));
}

TEST(every_job_comes_back_once_whenever_it_is_stopped) {
  start_pool(3, MOST_JOBS);
  rng draw = {1};
  for (int i = 0; i < MOST_JOBS; i++) {
    scripted_job *script = &trials[i].script;
    script->streams = i % 3 == 0;
    script->task_count = (size_t)rng_below(&draw, i % 4 ? 3 : MOST_TASKS);
    for (size_t k = 0; k < script->task_count; k++) {
      script->tasks[k].polls = rng_below(&draw, 5) ? 0 : rng_below(&draw, 6);
      script->tasks[k].parts = (size_t)rng_below(&draw, 4);
      script->tasks[k].memory = rng_below(&draw, 9) ? 0 : (size_t)rng_below(&draw, 70) * MIB;
    }
    submit(&trials[i], (size_t)1 << rng_below(&draw, 24));
    trial *victim = &trials[i - rng_below(&draw, i < 20 ? i + 1 : 20)];
    if (victim->job && rng_below(&draw, 3) == 0)
      pool_stop_job(the_pool, victim->job, JOB_CLIENT_GONE);
    if (i % 8 == 0)
      usleep(1000);
  }
  for (int i = 0; i < MOST_JOBS; i++) {
    await(&trials[i]);
    if (!trials[i].stop)
      assert_all_settled(&trials[i]);
  }
}

#define POOL_TEST(name) cmocka_unit_test_teardown(name, stop_pool)

int main(void) {
  const struct CMUnitTest tests[] = {
      POOL_TEST(under_a_flood_a_job_gets_as_many_turns_as_any_other_and_loses_no_work),
      POOL_TEST(a_job_that_expired_while_it_waited_has_no_task_run),
      POOL_TEST(of_two_jobs_that_each_fit_only_alone_one_succeeds),
      POOL_TEST(every_task_of_a_batch_gets_a_turn),
      POOL_TEST(searches_that_give_way_do_not_take_the_turns_of_those_that_go_on),
      POOL_TEST(a_long_batch_of_large_searches_runs_one_a_worker),
      POOL_TEST(tasks_that_do_not_fit_together_run_one_after_another),
      POOL_TEST(the_room_that_is_made_for_a_search_is_not_taken_by_those_that_made_it),
      POOL_TEST(when_memory_is_short_the_largest_search_but_the_oldest_makes_room),
      POOL_TEST(only_hard_jobs_count_against_the_queue),
      POOL_TEST(a_running_task_minds_its_deadline_by_itself),
      POOL_TEST(a_tiny_job_that_proves_heavy_is_not_opened_by_the_submitter_nor_among_the_small),
      POOL_TEST(idle_workers_join_a_search_and_it_loses_no_work_when_others_come),
      POOL_TEST(under_load_a_search_with_rounds_gets_no_more_turns_than_any_other),
      POOL_TEST(a_command_runs_its_job_to_the_end_and_begins_no_task_again),
      POOL_TEST(every_job_comes_back_once_whenever_it_is_stopped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
