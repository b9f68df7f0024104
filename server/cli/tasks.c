#include "server/cli/tasks.h"

#include "server/cli/progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

/* When they may be cut short, tasks take turns. The first turn is about 0.1 ms of work. */
enum { FIRST_TURN_WORK = 20000, TURN_GROWTH = 8 };

typedef struct {
  api_call *call;
  nanoseconds deadline;
  maze_limits limits;
  progress progress;
} task_runner;

static atomic_bool interrupted;

static void on_signal(int number) {
  (void)number;
  interrupted = true;
}

static void handle_signals(void (*handler)(int)) {
  const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

static bool should_stop(void *context) {
  task_runner *runner = context;
  progress_show(&runner->progress);
  return interrupted || (runner->deadline != NEVER && clock_now() >= runner->deadline);
}

/* False if the task is still open. */
static bool run_task(task_runner *runner, size_t task) {
  bool settled = !should_stop(runner) && api_run_task(runner->call, task, &runner->limits, NULL);
  if (settled)
    api_settle(runner->call, task);
  runner->progress.done += settled;
  return settled;
}

/* Gives every open task more work each round, so that a hard one does not use up the time of those behind
 * it. A task begins anew on each turn, which the growth makes a small part of the whole. */
static bool run_in_rounds(task_runner *runner, size_t count) {
  size_t *open = malloc(count * sizeof *open);
  if (!open)
    return false;
  for (size_t task = 0; task < count; task++)
    open[task] = task;
  for (uint64_t work = FIRST_TURN_WORK; count > 0 && !should_stop(runner); work *= TURN_GROWTH) {
    size_t still_open = 0;
    for (size_t i = 0; i < count; i++) {
      bool alone = still_open == 0 && i == count - 1;
      runner->limits.work = alone ? 0 : work;
      if (!run_task(runner, open[i]))
        open[still_open++] = open[i];
    }
    count = still_open;
  }
  free(open);
  return true;
}

bool tasks_run(const char *command, api_call *call, nanoseconds began, size_t solver_memory) {
  bool watched = progress_is_visible() && api_stream_open(call);
  api_plan plan = api_plan_of(call);
  size_t count = plan.task_count;
  uint32_t timeout_ms = plan.timeout_ms;
  bool anytime = plan.anytime, ran = true;
  task_runner runner = {
      .call = call,
      .deadline = timeout_ms ? began + timeout_ms * MILLISECOND : NEVER,
      .limits = {.memory_bytes = solver_memory, .should_stop = should_stop, .context = &runner},
      .progress = progress_begin(command, call),
  };
  runner.progress.watched = watched;
  if (anytime)
    handle_signals(on_signal);
  if ((timeout_ms || anytime) && count > 1)
    ran = run_in_rounds(&runner, count);
  else
    for (size_t task = 0; task < count; task++)
      run_task(&runner, task);
  if (anytime && !interrupted) /* `timeout` sends its signal twice, and the second must not cut the output */
    handle_signals(SIG_DFL);
  progress_end(&runner.progress);
  return ran;
}
