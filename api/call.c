/* The life of a call: opened, run, finished and closed. */
#include "api/operation.h"

#include "api/reply/stream.h"
#include "api/request/body.h"
#include "api/request/shared_grid.h"

#include <assert.h>
#include <stdlib.h>

/* Enough for one problem and its id. */
enum { FIRST_STORAGE = 256 };

/* A call, its first storage and the operation's state, in one block. */
typedef struct {
  api_call call;
  char *decoded; /* the body, if it came as UTF-16 */
  _Alignas(8) char first_storage[FIRST_STORAGE];
  _Alignas(max_align_t) char state[];
} call_block;

void api_init(void) {
  json_install_hooks();
}

api_call *api_open(const api_operation *operation, const api_request *request) {
  call_block *block = malloc(sizeof *block + operation->state_size);
  if (!block)
    return NULL;
  api_call *call = &block->call;
  *call = (api_call){
      .operation = operation,
      .request = *request,
      .state = memset(block->state, 0, operation->state_size),
      .timeout_ms = request->limits->default_timeout_ms,
      .out = {.limit = request->limits->max_reply_bytes, .account = &call->account},
      .account = {.reserve = request->reserve_memory, .context = request->context},
      .storage = {.account = &call->account, .next = block->first_storage, .room = FIRST_STORAGE},
  };
  block->decoded = NULL;
  if (!api_open_body(call, &block->decoded))
    call->task_count = 0;
  return call;
}

api_plan api_plan_of(const api_call *call) {
  return (api_plan){.task_count = call->task_count, .timeout_ms = call->timeout_ms, .anytime = call->anytime};
}

bool api_run_task(api_call *call, size_t task, const maze_limits *limits, const maze_runner *runner) {
  assert(task < call->task_count && !call->finished);
  if (call->shared && shared_grid_waits(&call->result.entries[task].problem))
    return shared_grid_run(call, task, limits, runner);
  return call->operation->run(call, call->state, task, limits, runner);
}

/* An entry's error spoils only that entry, unless it stands alone or memory ran out. */
static bool count_errors(api_call *call) {
  api_result *result = &call->result;
  for (size_t at = 0; at < result->entry_count; at++) {
    const api_entry *entry = &result->entries[at];
    if (entry->error && (call->shape == SHAPE_ONE || entry->error->code == API_OUT_OF_MEMORY))
      return api_fail_with(&call->error, entry->error);
    result->tally.refused_problems += entry->error != NULL;
  }
  return true;
}

const api_result *api_finish(api_call *call) {
  if (call->finished)
    return &call->result;
  if (!call->error.code && count_errors(call) && call->operation->conclude)
    call->operation->conclude(call, call->state);
  if (call->error.code)
    call->result.error = &call->error;
  call->finished = true;
  stream_finish(call->stream);
  return &call->result;
}

void api_close(api_call *call) {
  if (!call)
    return;
  if (call->operation->close)
    call->operation->close(call, call->state);
  for (size_t i = 0; i < call->result.entry_count; i++)
    if (!call->result.entries[i].problem.view)
      maze_free(call->result.entries[i].problem.grid);
  shared_grid_close(call->shared);
  stream_close(call->stream);
  api_reply_free(&call->reply);
  json_writer_free(&call->out);
  arena_free(&call->storage);
  account_close(&call->account);
  call_block *block = (call_block *)call;
  free(block->decoded);
  free(block);
}

bool api_is_wanted(api_call *call) {
  const api_request *request = &call->request;
  if (request->is_abandoned && request->is_abandoned(request->context))
    return api_fail(&call->error, API_REQUEST_TIMEOUT, "The request was given up before it had been read.");
  return true;
}

void *api_allocate(api_call *call, size_t count, size_t size) {
  void *block = !size || count <= SIZE_MAX / size ? arena_alloc(&call->storage, count * size) : NULL;
  if (!block)
    api_fail_memory(&call->error);
  return block;
}

bool api_keep(api_call *call, span *text) {
  char *copy = api_allocate(call, text->size + 1, 1);
  if (!copy)
    return false;
  if (text->size)
    memcpy(copy, text->bytes, text->size);
  copy[text->size] = '\0';
  text->bytes = copy;
  return true;
}
