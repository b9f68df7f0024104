/* Turns a result into a reply, and writes what the replies of all operations share: errors and ids. */
#include "api/reply/reply.h"

#include <assert.h>
#include <stdlib.h>

/* With no `type`, RFC 9457 wants the title to be the status's own phrase. */
static const char *title_of(int status) {
  static const struct {
    int status;
    const char *title;
  } titles[] = {
      {400, "Bad Request"},
      {401, "Unauthorized"},
      {403, "Forbidden"},
      {404, "Not Found"},
      {405, "Method Not Allowed"},
      {408, "Request Timeout"},
      {413, "Content Too Large"},
      {415, "Unsupported Media Type"},
      {422, "Unprocessable Content"},
      {500, "Internal Server Error"},
      {503, "Service Unavailable"},
  };
  for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
    if (titles[i].status == status)
      return titles[i].title;
  return "Error";
}

static void write_error(json_writer *w, const api_error *error) {
  int status = api_code_status(error->code);
  json_put_string(w, "title", title_of(status));
  json_put_integer(w, "status", status);
  json_put_string(w, "code", api_code_name(error->code));
  json_put_string(w, "detail", error->detail);
  if (error->pointer[0])
    json_put_string(w, "pointer", error->pointer);
  if (error->parameter)
    json_put_string(w, "parameter", error->parameter);
  if (error->case_number)
    json_put_integer(w, "case", (int64_t)error->case_number);
  if (error->line)
    json_put_integer(w, "line", (int64_t)error->line);
  if (error->column)
    json_put_integer(w, "column", (int64_t)error->column);
  if (error->cell_row >= 0 && error->cell_column >= 0) {
    json_key(w, "cell");
    json_pair(w, error->cell_row, error->cell_column);
    json_key(w, "cells");
    json_open(w, '[');
    if (error->earlier_row >= 0)
      json_pair(w, error->earlier_row, error->earlier_column);
    json_pair(w, error->cell_row, error->cell_column);
    json_close(w, ']');
  }
  if (error->symbols.bytes) {
    json_key(w, "symbols");
    json_encoded(w, error->symbols);
    json_put_boolean(w, "values", error->values);
  }
  if (error->suggested.bytes) {
    json_key(w, "suggested");
    json_encoded(w, error->suggested);
  }
}

void api_put_error(json_writer *w, const api_error *error) {
  json_key(w, "error");
  json_open(w, '{');
  write_error(w, error);
  json_close(w, '}');
}

void api_put_id(json_writer *w, api_id id) {
  if (!id.text.bytes)
    return;
  json_key(w, "id");
  (id.is_number ? json_encoded : json_span)(w, id.text);
}

void api_put_warnings(json_writer *w, const char *const *sentences, size_t count) {
  if (!count)
    return;
  json_key(w, "warnings");
  json_open(w, '[');
  for (size_t i = 0; i < count; i++)
    json_string(w, sentences[i]);
  json_close(w, ']');
}

json_writer *api_begin_reply(api_call *call) {
  json_open(&call->out, '{');
  api_put_id(&call->out, call->id);
  return &call->out;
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
  write_error(&w, error);
  if (id.text.size <= LONGEST_ID)
    api_put_id(&w, id);
  json_raw(&w, "}\n", 2);
  api_code code = w.state == JSON_WRITER_OK ? error->code : API_OUT_OF_MEMORY;
  *reply = (api_reply){.status = api_code_status(code),
                       .code = api_code_name(code),
                       .content_type = "application/problem+json",
                       .body = last_resort,
                       .body_size = sizeof last_resort - 1};
  if (w.state == JSON_WRITER_OK)
    hand_over(&w, reply);
  else
    json_writer_free(&w);
}

static bool write_reply(api_call *call) {
  json_writer *w = &call->out;
  call->reply = (api_reply){.status = 200, .content_type = "application/json"};
  if (!call->operation->write(call, call->state))
    return false;
  if (w->size && w->bytes[w->size - 1] != '\n')
    json_raw(w, "\n", 1);
  if (w->state == JSON_WRITER_PAST_LIMIT)
    return api_fail_reply_size(&call->error, w->limit);
  return w->state == JSON_WRITER_OK || api_fail_memory(&call->error);
}

void api_encode(api_call *call, api_reply *reply) {
  assert(call->finished);
  if (!call->error.code && write_reply(call)) {
    *reply = call->reply;
    call->reply.warning = NULL;
    hand_over(&call->out, reply);
  } else {
    call->result.error = &call->error;
    reply_with_error(reply, &call->error, call->id);
  }
}

void api_error_reply(api_reply *reply, api_code code, const char *detail) {
  api_error error;
  api_fail(&error, code, "%s", detail);
  reply_with_error(reply, &error, (api_id){0});
}

void api_reply_free(api_reply *reply) {
  free(reply->storage);
  free(reply->warning);
  reply->storage = reply->warning = NULL;
}
