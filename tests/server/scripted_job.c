#include "tests/server/scripted_job.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_PARTS = 8 };

atomic_size_t scripted_peak_memory;
static atomic_size_t memory_held;
static scripted_task *_Atomic last_to_poll;

/* cmocka's assertions are for the main thread only. */
static void require(bool condition, const char *rule) {
  if (condition)
    return;
  fprintf(stderr, "the pool broke a rule: %s\n", rule);
  abort();
}

static void open_half(scripted_job *script) {
  if (!pool_reserve_for_job(&script->job, (ptrdiff_t)script->opening_memory / 2) && !script->job.abandoned)
    script->lacked_memory = true;
}

static void open_script(job *j) {
  scripted_job *script = (scripted_job *)j;
  script->opened++;
  open_half(script);
  script->half_open = true;
  while (script->opening_partner && !script->opening_partner->half_open)
    usleep(100);
  open_half(script);
  if (j->abandoned) {
    reservation_set(&j->memory, 0);
    return;
  }
  j->task_count = script->task_count;
  j->streams = script->streams;
  if (script->timeout)
    j->deadline = j->received + script->timeout;
}

static bool take(const maze_limits *limits, size_t bytes, size_t *held) {
  if (!limits->reserve_memory(limits->context, (ptrdiff_t)bytes))
    return false;
  *held += bytes;
  size_t total = atomic_fetch_add(&memory_held, bytes) + bytes, peak = scripted_peak_memory;
  while (total > peak && !atomic_compare_exchange_weak(&scripted_peak_memory, &peak, total))
    continue;
  return true;
}

static void give_back(const maze_limits *limits, size_t held) {
  memory_held -= held;
  limits->reserve_memory(limits->context, -(ptrdiff_t)held);
}

static void toil(scripted_task *task) {
  task->turns += atomic_exchange(&last_to_poll, task) != task || !task->turns;
  int running = ++task->parts_running, most = task->most_parts_running;
  while (running > most && !atomic_compare_exchange_weak(&task->most_parts_running, &most, running))
    continue;
  usleep(200);
  task->parts_running--;
}

typedef struct {
  scripted_task *task;
  const maze_limits *limits;
  const maze_runner *runner; /* NULL in an inner round */
  int runs[MOST_PARTS];      /* plain, so that ThreadSanitizer checks the hand-over */
} scripted_round;

static void run_round(scripted_round round, const maze_runner *runner, size_t count);

/* NOLINTNEXTLINE(misc-no-recursion): an inner round has none of its own. */
static void run_part(void *its_round, size_t index) {
  scripted_round *round = its_round;
  round->runs[index]++;
  size_t held = 0;
  if (!round->limits->should_stop(round->limits->context) &&
      take(round->limits, round->task->memory / 2 / MOST_PARTS, &held))
    toil(round->task);
  give_back(round->limits, held);
  if (round->runner && index == 1)
    run_round((scripted_round){.task = round->task, .limits = round->limits}, round->runner, 3);
}

static void run_round(scripted_round round, const maze_runner *runner, size_t count) {
  runner->run(runner->context, count, run_part, &round);
  for (size_t i = 0; i < MOST_PARTS; i++)
    require(round.runs[i] == (i < count), "each part of a round is run once");
}

static bool perform(scripted_task *task, const maze_limits *limits, const maze_runner *runner, size_t *held) {
  if (!take(limits, task->memory / 2, held))
    return false;
  for (int polls = 0; polls < task->polls; polls++) {
    if (limits->work || limits->should_stop(limits->context))
      return false;
    if (task->parts)
      run_round((scripted_round){.task = task, .limits = limits, .runner = runner}, runner, task->parts);
    else
      toil(task);
  }
  return take(limits, task->memory / 2, held);
}

static bool run_task(job *j, size_t index, const maze_limits *limits, const maze_runner *runner) {
  scripted_job *script = (scripted_job *)j;
  scripted_task *task = &script->tasks[index];
  require(index < script->task_count && !script->finished, "a task is run only while its job is open");
  require(task->running++ == 0, "a task is run by one thread at a time");
  require(!task->settled, "a settled task is left alone");
  task->searches += !limits->work;
  script->tries++;
  size_t held = 0;
  bool ended = perform(task, limits, runner, &held);
  give_back(limits, held);
  task->running--;
  return ended;
}

static void settle_task(job *j, size_t task) {
  ((scripted_job *)j)->tasks[task].settled = true;
}

static void finish_script(job *j) {
  scripted_job *script = (scripted_job *)j;
  require(script->finished++ == 0, "a job is finished once");
  for (size_t i = 0; i < script->task_count; i++)
    require(!script->tasks[i].running, "a job is finished after its last run");
  reservation_set(&j->memory, 0);
}

const job_steps scripted_steps = {
    .open = open_script, .run = run_task, .settle = settle_task, .finish = finish_script};
