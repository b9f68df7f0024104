/* The pool's promises about order, memory and stopping, with tasks whose needs are known exactly. */
#include "core/random.h"
#include "server/pool/pool.h"
#include "tests/server/scripted_api.h"
#include "tests/support/unit.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define MIB ((size_t)1 << 20)

enum { PATIENCE_MS = 50000, MOST_JOBS = 400 };

typedef struct {
  api_call script;
  job *job; /* NULL once it has come back */
  int status;
  job_stop stop;
} trial;

static pool *the_pool;
static int wake_descriptor;
static memory_quota request_memory = {.capacity = MIB};
static trial *trials;

static void start_pool(size_t workers, size_t max_hard_jobs) {
  trials = calloc(MOST_JOBS, sizeof *trials);
  scripted_peak_memory = 0;
  wake_descriptor = eventfd(0, EFD_NONBLOCK);
  the_pool = pool_start(&(pool_config){.workers = workers,
                                       .max_hard_jobs = max_hard_jobs,
                                       .problem_memory = 75 * MIB,
                                       .solver_memory = 100 * MIB,
                                       .wake_descriptor = wake_descriptor});
  assert_true(trials && the_pool);
}

static void exchange(job_list *fresh) {
  job_list finished = TAILQ_HEAD_INITIALIZER(finished);
  pool_exchange(the_pool, fresh, &finished);
  for (job *j = TAILQ_FIRST(&finished), *next; j; j = next) {
    next = TAILQ_NEXT(j, link);
    trial *t = j->owner;
    assert_ptr_equal(t->job, j);
    assert_int_equal(t->script.closed, t->script.opened);
    t->job = NULL;
    t->status = j->reply.status;
    t->stop = j->stop;
    job_free(j);
  }
}

static void submit(trial *t, size_t body_size) {
  job *j = t->job = job_new(0, 0);
  assert_non_null(j);
  static const api_limits limits = {.max_timeout_ms = 10 * PATIENCE_MS};
  j->request.limits = &limits;
  j->request.body = (const char *)&t->script;
  j->request.body_size = body_size;
  j->memory.quota = &request_memory;
  j->received = clock_now();
  j->owner = t;
  job_list fresh = TAILQ_HEAD_INITIALIZER(fresh);
  TAILQ_INSERT_TAIL(&fresh, j, link);
  exchange(&fresh);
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

static void await_long_run(const scripted_task *task) {
  for (int waited = 0; !task->long_runs; waited++) {
    assert_true(waited < PATIENCE_MS);
    usleep(1000);
  }
}

static void assert_all_settled(const trial *t) {
  await(t);
  assert_int_equal(t->status, 200);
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

TEST(lighter_tasks_pass_endless_ones_and_the_oldest_is_never_interrupted) {
  start_pool(1, 100);
  for (int i = 0; i < 5; i++) {
    submit_alike(&trials[i], 1, ENDLESS, 0);
    await_long_run(&trials[i].script.tasks[0]);
  }
  submit_alike(&trials[5], 1, 0, 0);
  submit_alike(&trials[6], 1, 40, 0);
  assert_all_settled(&trials[5]);
  assert_all_settled(&trials[6]);
  assert_int_equal(trials[5].script.tasks[0].long_runs, 0);
  assert_in_range(trials[6].script.tasks[0].long_runs, 1, 12); /* its turns grow */
  assert_int_equal(trials[0].script.tasks[0].long_runs, 1);
}

TEST(every_task_of_a_batch_gets_a_turn) {
  start_pool(1, 100);
  api_call *batch = &trials[0].script;
  batch->task_count = 8;
  for (size_t i = 0; i < 8; i++)
    batch->tasks[i].polls = i < 7 ? ENDLESS : 30;
  submit(&trials[0], 0);
  for (int waited = 0; !batch->tasks[7].settled; waited++) {
    assert_true(waited < PATIENCE_MS);
    usleep(1000);
  }
  assert_non_null(trials[0].job);
}

TEST(tasks_that_do_not_fit_together_run_one_after_another) {
  start_pool(2, 100);
  for (int i = 0; i < 4; i++)
    submit_alike(&trials[i], 3, 10, 70 * MIB);
  for (int i = 0; i < 4; i++)
    assert_all_settled(&trials[i]);
  assert_in_range(scripted_peak_memory, 70 * MIB, 104 * MIB);
}

TEST(a_light_task_needs_none_of_the_shared_memory) {
  start_pool(1, 100);
  for (int i = 0; i < 2; i++) {
    submit_alike(&trials[i], 1, ENDLESS, 101 * MIB); /* each holds half of that */
    await_long_run(&trials[i].script.tasks[0]);
  }
  submit_alike(&trials[2], 10, 0, MIB / 4);
  assert_all_settled(&trials[2]);
}

TEST(only_hard_jobs_count_against_the_queue) {
  start_pool(1, 1);
  submit_alike(&trials[0], 3, ENDLESS, 0);
  await_long_run(&trials[0].script.tasks[0]);
  submit_alike(&trials[1], 1, 1, 0);
  await(&trials[1]);
  assert_true(trials[1].status == 0 && trials[1].stop == JOB_QUEUE_FULL);
  submit_alike(&trials[2], MOST_TASKS, 0, 0);
  assert_all_settled(&trials[2]);
}

TEST(a_running_task_minds_its_deadline_by_itself) {
  start_pool(1, 100);
  trials[0].script.timeout_ms = 20;
  submit_alike(&trials[0], 5, ENDLESS, 0);
  await(&trials[0]);
  assert_true(trials[0].status == 200 && trials[0].stop == JOB_PAST_DEADLINE);
}

TEST(every_job_comes_back_once_whenever_it_is_stopped) {
  start_pool(3, MOST_JOBS);
  rng draw = {1};
  for (int i = 0; i < MOST_JOBS; i++) {
    api_call *script = &trials[i].script;
    script->task_count = (size_t)rng_below(&draw, i % 4 ? 3 : MOST_TASKS);
    for (size_t k = 0; k < script->task_count; k++) {
      script->tasks[k].polls = rng_below(&draw, 5) ? 0 : rng_below(&draw, 6);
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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(lighter_tasks_pass_endless_ones_and_the_oldest_is_never_interrupted,
                                stop_pool),
      cmocka_unit_test_teardown(every_task_of_a_batch_gets_a_turn, stop_pool),
      cmocka_unit_test_teardown(tasks_that_do_not_fit_together_run_one_after_another, stop_pool),
      cmocka_unit_test_teardown(a_light_task_needs_none_of_the_shared_memory, stop_pool),
      cmocka_unit_test_teardown(only_hard_jobs_count_against_the_queue, stop_pool),
      cmocka_unit_test_teardown(a_running_task_minds_its_deadline_by_itself, stop_pool),
      cmocka_unit_test_teardown(every_job_comes_back_once_whenever_it_is_stopped, stop_pool),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
