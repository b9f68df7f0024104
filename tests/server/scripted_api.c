#include "tests/server/scripted_api.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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

static void decode_half(api_call *call) {
  if (call->request.reserve_memory(call->request.context, (ptrdiff_t)call->decoding_memory / 2))
    call->held += call->decoding_memory / 2;
  else
    call->lacked_memory = true;
}

api_call *api_open(const api_operation *operation, const api_request *request) {
  (void)operation;
  api_call *call = (api_call *)request->body;
  require(call->opened++ == 0, "a call is opened once");
  call->request = *request;
  decode_half(call);
  call->half_decoded = true;
  while (call->decoding_partner && !call->decoding_partner->half_decoded)
    usleep(100);
  decode_half(call);
  return call;
}

bool api_stream_open(api_call *call) {
  return call->streams;
}

api_plan api_plan_of(const api_call *call) {
  return (api_plan){.task_count = call->task_count, .timeout_ms = call->timeout_ms};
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

static bool perform(scripted_task *task, const maze_limits *limits, size_t *held) {
  if (!take(limits, task->memory / 2, held))
    return false;
  for (int polls = 0; polls < task->polls; polls++) {
    if (limits->work || limits->should_stop(limits->context))
      return false;
    task->turns += atomic_exchange(&last_to_poll, task) != task;
    usleep(200);
  }
  return take(limits, task->memory / 2, held);
}

bool api_run_task(api_call *call, size_t index, const maze_limits *limits, const maze_runner *runner) {
  (void)runner;
  scripted_task *task = &call->tasks[index];
  require(index < call->task_count && !call->concluded, "a task is run only while its call is open");
  require(task->running++ == 0, "a task is run by one thread at a time");
  require(!task->settled, "a settled task is left alone");
  task->searches += !limits->work;
  call->tries++;
  size_t held = 0;
  bool ended = perform(task, limits, &held);
  memory_held -= held;
  limits->reserve_memory(limits->context, -(ptrdiff_t)held);
  task->running--;
  return ended;
}

void api_settle(api_call *call, size_t task) {
  call->tasks[task].settled = true;
}

const api_result *api_finish(api_call *call) {
  static const api_result result;
  call->concluded = true;
  for (size_t i = 0; i < call->task_count; i++)
    require(!call->tasks[i].running, "a call is concluded after its last run");
  return &result;
}

void api_close(api_call *call) {
  api_finish(call);
  require(call->closed++ == 0, "a call is closed once");
  call->request.reserve_memory(call->request.context, -(ptrdiff_t)call->held);
}

void api_encode(api_call *call, api_reply *reply) {
  *reply = (api_reply){.status = call->lacked_memory ? 503 : 200, .body = "\n", .body_size = 1};
}

void api_reply_free(api_reply *reply) {
  (void)reply;
}
