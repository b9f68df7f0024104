#include "server/cli/tasks.h"

#include "server/cli/progress.h"
#include "server/machine.h"
#include "server/signals.h"

#include <sys/param.h>

enum { DEFAULT_PROBLEM_MEMORY = 512 << 20 };

typedef struct {
  job job;
  api_call *call;
  bool shows_progress;
  atomic_size_t settled; /* counted only for that */
  progress progress;
} command_job;

/* Searches side by side must not run out of memory where one after another would not. */
pool_config tasks_fit_pool(uint64_t workers, uint64_t problem_memory) {
  static machine_limits machine; /* some commands make many calls */
  if (!machine.cpus)
    machine = machine_read_limits();
  uint64_t problem =
      MIN(problem_memory ? problem_memory : DEFAULT_PROBLEM_MEMORY, machine.memory_bytes / 8 * 7);
  return (pool_config){.workers = (size_t)(workers ? workers : machine.cpus),
                       .max_hard_jobs = 1,
                       .problem_memory = (size_t)problem,
                       .solver_memory = (size_t)MAX(problem, machine.memory_bytes / 2)};
}

static bool run_task(job *j, size_t task, const maze_limits *limits, const maze_runner *runner) {
  return api_run_task(((command_job *)j)->call, task, limits, runner);
}

static void settle_task(job *j, size_t task) {
  command_job *c = (command_job *)j;
  api_settle(c->call, task);
  if (c->shows_progress)
    c->settled++;
}

static void tick(job *j) {
  command_job *c = (command_job *)j;
  if (signals_ask_to_stop())
    job_ask_to_stop(j, JOB_SHUT_DOWN);
  c->progress.done = c->settled;
  progress_show(&c->progress);
}

bool tasks_run(const char *command, api_call *call, nanoseconds began, const pool_config *config) {
  static const job_steps steps = {.run = run_task, .settle = settle_task, .tick = tick};
  command_job c = {
      .call = call, .shows_progress = progress_is_visible(), .progress = progress_begin(command, call)};
  c.progress.watched = c.shows_progress && api_stream_open(call);
  api_plan plan = api_plan_of(call);
  job_init(&c.job, &steps);
  c.job.task_count = plan.task_count;
  c.job.runs_to_the_end = !plan.timeout_ms && !plan.anytime;
  if (plan.timeout_ms)
    c.job.deadline = began + plan.timeout_ms * MILLISECOND;

  if (plan.anytime)
    signals_catch_for_command();
  pool_run(config, &c.job);
  if (plan.anytime &&
      !signals_ask_to_stop()) /* `timeout` sends its signal twice, and the output must be whole */
    signals_end_process();
  progress_end(&c.progress);
  return c.job.stop != JOB_OUT_OF_MEMORY;
}
