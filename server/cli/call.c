#include "server/cli/call.h"

#include "api/reply/error.h"
#include "core/sentence.h"
#include "server/cli/commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_SOLVER_MEMORY = 512 << 20 };

/* Under a deadline, tasks take turns. The first turn is about 0.1 ms of work. */
enum { FIRST_TURN_WORK = 20000, TURN_GROWTH = 8 };

typedef struct {
  api_call *call;
  nanoseconds deadline;
  maze_limits limits;
  progress progress;
} task_runner;

static bool should_stop(void *context) {
  task_runner *runner = context;
  progress_show(&runner->progress);
  return runner->deadline != NEVER && clock_now() >= runner->deadline;
}

/* False if the task is still open. */
static bool run_task(task_runner *runner, size_t task) {
  bool settled = !should_stop(runner) && api_run_task(runner->call, task, &runner->limits);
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

static bool run_tasks(const cli_call *call, nanoseconds began) {
  size_t count = api_task_count(call->opened);
  uint32_t timeout_ms = api_timeout_ms(call->opened);
  task_runner runner = {
      .call = call->opened,
      .deadline = timeout_ms ? began + timeout_ms * MILLISECOND : NEVER,
      .limits = {.memory_bytes = call->solver_memory ? call->solver_memory : DEFAULT_SOLVER_MEMORY,
                 .should_stop = should_stop,
                 .context = &runner},
      .progress = progress_begin(call->syntax->name, count),
  };
  bool ran = true;
  if (timeout_ms && count > 1)
    ran = run_in_rounds(&runner, count);
  else
    for (size_t task = 0; task < count; task++)
      run_task(&runner, task);
  progress_end(&runner.progress);
  return ran;
}

void cli_call_set(cli_call *call, const char *name, const char *value) {
  if (value)
    parameter_set(&call->parameters, name, value);
}

bool cli_call_read(cli_call *call, const char *path) {
  bool read = input_read(call->syntax, path, &call->input);
  call->body = call->input.bytes;
  call->body_size = call->input.size;
  return read;
}

static bool open_call(cli_call *call) {
  /* JSON's tree can be forty times its text, so that alone keeps a bound. */
  static const api_limits limits = {.max_parse_bytes = (size_t)2 << 30};
  api_init();
  if (call->timeout_ms) {
    snprintf(call->timeout_text, sizeof call->timeout_text, "%" PRIu64, call->timeout_ms);
    cli_call_set(call, "timeout_ms", call->timeout_text);
  }
  call->opened = api_open(call->operation, &(api_request){.body = call->body,
                                                          .body_size = call->body_size,
                                                          .parameters = call->parameters.items,
                                                          .parameter_count = call->parameters.count,
                                                          .limits = &limits,
                                                          .from_flags = true,
                                                          .for_display = call->for_display});
  return call->opened;
}

bool cli_call_encode(cli_call *call) {
  api_encode(call->opened, &call->reply);
  const api_error *error = api_error_of(call->opened);
  if (!error)
    return true;
  if (call->input.bytes && api_body_is_json(call->opened))
    output_write(call->reply.body, call->reply.body_size);
  output_finish(call->syntax, EXIT_USAGE);
  command_error(call->syntax, "%s", error->detail);
  return false;
}

bool cli_call_run(cli_call *call) {
  nanoseconds began = clock_now();
  if (!open_call(call) || !run_tasks(call, began)) {
    command_error(call->syntax, "out of memory");
    return false;
  }
  api_conclude(call->opened);
  return !api_error_of(call->opened) || cli_call_encode(call);
}

int cli_call_print(cli_call *call) {
  if (!cli_call_encode(call))
    return EXIT_USAGE;
  output_write(call->reply.body, call->reply.body_size);
  output_flush();
  if (call->reply.warning)
    command_error(call->syntax, "warning: %s", call->reply.warning);
  return cli_call_status(call);
}

int cli_call_status(const cli_call *call) {
  api_reply summary;
  api_summary(call->opened, &summary);
  int status = output_finish(call->syntax, summary.undecided ? EXIT_UNDECIDED : 0);
  if (summary.refused_problems)
    return command_error(call->syntax,
                         "%" PRIu32 " bad problem%s in the batch; the results say what is wrong",
                         summary.refused_problems, sentence_plural(summary.refused_problems));
  return status;
}

void cli_call_free(cli_call *call) {
  api_abandon(call->opened);
  api_reply_free(&call->reply);
  free(call->input.bytes);
}
