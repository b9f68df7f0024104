/* The life of a call: opened, run, concluded, encoded and closed. */
#include "api/operation.h"

#include "api/reply/stream.h"
#include "api/request/body.h"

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
      .task_count = operation->run ? 1 : 0,
      .timeout_ms = request->limits->default_timeout_ms,
      .out = {.limit = request->limits->max_reply_bytes, .account = &call->account},
      .account = {.reserve = request->reserve_memory, .context = request->context},
      .storage = {.account = &call->account, .next = block->first_storage, .room = FIRST_STORAGE},
  };
  block->decoded = NULL;
  if (!api_open_body(call, &block->decoded) ||
      ((request->stream || request->watched) && operation->write_line && !stream_open(call)))
    call->task_count = 0;
  return call;
}

bool api_body_is_json(const api_call *call) {
  return call->is_json;
}

size_t api_task_count(const api_call *call) {
  return call->task_count;
}

bool api_is_anytime(const api_call *call) {
  return call->anytime;
}

uint32_t api_timeout_ms(const api_call *call) {
  return call->timeout_ms;
}

bool api_run_task(api_call *call, size_t task, const maze_limits *limits) {
  return call->operation->run(call, call->state, task, limits);
}

void api_conclude(api_call *call) {
  if (!call->concluded && !call->error.status && call->operation->conclude)
    call->operation->conclude(call, call->state);
  call->concluded = true;
  stream_conclude(call->stream);
}

const api_error *api_error_of(const api_call *call) {
  return call->error.status ? &call->error : NULL;
}

void api_summary(const api_call *call, api_reply *reply) {
  *reply = call->reply;
  reply->status = 200;
  reply->body = "";
}

void api_close(api_call *call) {
  if (!call)
    return;
  if (call->operation->close)
    call->operation->close(call->state);
  stream_close(call->stream);
  api_reply_free(&call->reply);
  json_writer_free(&call->out);
  arena_free(&call->storage);
  account_close(&call->account);
  call_block *block = (call_block *)call;
  free(block->decoded);
  free(block);
}

static void hand_over(json_writer *w, api_reply *reply) {
  reply->storage = w->bytes;
  reply->body = w->bytes ? w->bytes : "";
  reply->body_size = w->size;
  w->bytes = NULL;
}

/* Outside the limit and the pool, since it must be able to report on both. */
static void reply_with_error(api_reply *reply, const api_error *error, api_id id) {
  static const char last_resort[] = API_OUT_OF_MEMORY_JSON "\n";
  enum { LONGEST_ID = 1024 };
  json_writer w = {0};
  json_open(&w, '{');
  api_write_error(&w, error);
  if (id.text.size <= LONGEST_ID)
    api_put_id(&w, id);
  json_raw(&w, "}\n", 2);
  *reply =
      (api_reply){.status = error->status, .code = error->code, .content_type = "application/problem+json"};
  if (w.state == JSON_WRITER_OK) {
    hand_over(&w, reply);
    return;
  }
  json_writer_free(&w);
  reply->status = API_UNAVAILABLE;
  reply->code = "out-of-memory";
  reply->body = last_resort;
  reply->body_size = sizeof last_resort - 1;
}

static bool write_reply(api_call *call) {
  json_writer *w = &call->out;
  call->reply.status = 200;
  call->reply.content_type = "application/json";
  if (!call->operation->write(call, call->state))
    return false;
  if (w->size && w->bytes[w->size - 1] != '\n')
    json_raw(w, "\n", 1);
  if (w->state == JSON_WRITER_PAST_LIMIT)
    return api_fail_reply_size(&call->error, w->limit);
  return w->state == JSON_WRITER_OK || api_fail_memory(&call->error);
}

void api_encode(api_call *call, api_reply *reply) {
  api_conclude(call);
  if (!call->error.status && write_reply(call)) {
    *reply = call->reply;
    call->reply.warning = NULL;
    hand_over(&call->out, reply);
  } else {
    reply_with_error(reply, &call->error, call->id);
    reply->undecided = call->reply.undecided;
  }
}

void api_finish(api_call *call, api_reply *reply) {
  api_encode(call, reply);
  api_close(call);
}

void api_error_reply(api_reply *reply, int status, const char *code, const char *detail) {
  api_error error;
  api_fail(&error, status, code, "%s", detail);
  reply_with_error(reply, &error, (api_id){0});
}

void api_reply_free(api_reply *reply) {
  free(reply->storage);
  free(reply->warning);
  reply->storage = reply->warning = NULL;
}
