#include "server/http/reply.h"

#include "server/http/access.h"
#include "server/http/refusals.h"

#include <stdio.h>

#define CONTENT_SECURITY_POLICY                                                                   \
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " \
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

/* A failure sticks, and is looked at once. */
typedef struct {
  struct MHD_Response *handle;
  bool failed;
} response;

static void add_header(response *out, const char *name, const char *value) {
  out->failed |= MHD_add_response_header(out->handle, name, value) != MHD_YES;
}

/* With three decimals. printf would take as long as solving a small maze does. */
static char *write_milliseconds(char *out, nanoseconds time) {
  char digits[24];
  int count = 0;
  for (int64_t rest = time / MICROSECOND; rest > 0 || count < 4; rest /= 10)
    digits[count++] = (char)('0' + rest % 10);
  while (count) {
    if (count == 3)
      *out++ = '.';
    *out++ = digits[--count];
  }
  *out = '\0';
  return out;
}

static void add_timing(response *out, const submission *s) {
  const job *j = &s->job;
  char timing[80];
  char *end = write_milliseconds(stpcpy(timing, "wait;dur="), j->waited);
  write_milliseconds(stpcpy(end, ", work;dur="), s->finished - j->received - j->waited);
  add_header(out, "Server-Timing", timing);
}

static void add_cache_headers(response *out, const request *r) {
  add_header(out, "ETag", r->entity_tag);
  add_header(out, "Cache-Control", "no-cache");
}

/* For all that a browser would show as a document. */
static void add_browser_policy(response *out) {
  add_header(out, "X-Content-Type-Options", "nosniff");
  add_header(out, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
}

static void add_cors_headers(response *out, const request *r) {
  add_header(out, "Vary", "Origin");
  const settings *s = r->service->settings;
  const char *origin = request_header(r, "Origin");
  if (!origin || !access_lists_origin(s, span_of(origin)))
    return;
  add_header(out, "Access-Control-Allow-Origin", strchr(s->cors_origins, '*') ? "*" : origin);
  if (r->reply.status != MHD_HTTP_NO_CONTENT) {
    add_header(out, "Access-Control-Expose-Headers",
               "Maze-Warning, Retry-After, Server-Timing, X-Request-Id");
    return;
  }
  add_header(out, "Access-Control-Allow-Methods", route_methods(r->route));
  add_header(out, "Access-Control-Allow-Headers", "Authorization, Content-Type, X-Request-Id");
  add_header(out, "Access-Control-Max-Age", "3600");
}

static void add_headers(response *out, const request *r) {
  const api_reply *reply = &r->reply;
  if (reply->content_type)
    add_header(out, "Content-Type", reply->content_type);
  if (*r->id)
    add_header(out, "X-Request-Id", r->id);
  if (r->submission && !r->submission->call)
    add_timing(out, r->submission);
  if (reply->warning)
    add_header(out, "Maze-Warning", reply->warning);
  if (*r->entity_tag)
    add_cache_headers(out, r);
  if (*r->entity_tag || (reply->content_type && strncmp(reply->content_type, "image/", 6) == 0))
    add_browser_policy(out);
  if (r->service->settings->cors_origins)
    add_cors_headers(out, r);

  if (reply->status == MHD_HTTP_UNAUTHORIZED)
    add_header(out, "WWW-Authenticate", "Bearer realm=\"mazed\"");
  if (reply->status == MHD_HTTP_METHOD_NOT_ALLOWED)
    add_header(out, "Allow", route_methods(r->route));
  if (reply->status == MHD_HTTP_SERVICE_UNAVAILABLE)
    add_header(out, "Retry-After", "1");
}

static response make_response(const request *r, struct MHD_Response *handle) {
  response out = {.handle = handle, .failed = !handle};
  if (handle)
    add_headers(&out, r);
  return out;
}

static response make_whole_response(request *r) {
  if (r->refusal && !r->reply.status)
    refusal_reply(r->refusal, r->service->settings, &r->reply);
  else if (!r->refusal && r->is_preflight)
    r->reply = (api_reply){.status = MHD_HTTP_NO_CONTENT, .body = ""};
  return make_response(
      r, MHD_create_response_from_buffer(r->reply.body_size, (void *)r->reply.body, MHD_RESPMEM_PERSISTENT));
}

/* MHD_NO closes the connection, which is all that is left when even the headers find no memory. */
static enum MHD_Result queue(const request *r, response *out) {
  if (!out->failed && (r->service->stopping || r->connection->is_surplus))
    add_header(out, "Connection", "close");
  enum MHD_Result queued =
      out->failed ? MHD_NO
                  : MHD_queue_response(r->connection->handle, (unsigned)r->reply.status, out->handle);
  MHD_destroy_response(out->handle);
  return queued;
}

enum MHD_Result reply_send(request *r) {
  response out = make_whole_response(r);
  return queue(r, &out);
}

enum MHD_Result reply_send_stream(request *r, MHD_ContentReaderCallback read) {
  enum { BLOCK_SIZE = 16 << 10 };
  r->reply = (api_reply){.status = MHD_HTTP_OK, .content_type = STREAM_TYPE};
  response out =
      make_response(r, MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read, r, NULL));
  if (!out.failed)
    add_header(&out, "X-Accel-Buffering", "no"); /* or nginx holds the lines back */
  return queue(r, &out);
}

static enum MHD_Result print_header(void *file, enum MHD_ValueKind kind, const char *name,
                                    const char *value) {
  (void)kind;
  fprintf(file, "%s: %s\r\n", name, value);
  return MHD_YES;
}

void reply_send_raw(request *r) {
  response out = make_whole_response(r);
  const api_reply *reply = &r->reply;
  char text[2048], date[32];
  strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S GMT", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
  FILE *file = out.failed ? NULL : fmemopen(text, sizeof text, "w");
  if (file) {
    fprintf(file, "HTTP/1.1 %d %s\r\nDate: %s\r\nConnection: close\r\nContent-Length: %zu\r\n", reply->status,
            MHD_get_reason_phrase_for((unsigned)reply->status), date, reply->body_size);
    MHD_get_response_headers(out.handle, print_header, file);
    size_t body_size = request_is_head(r) ? 0 : reply->body_size;
    fprintf(file, "\r\n%.*s", (int)body_size, reply->body);
    long size = ftell(file);
    if (fclose(file) == 0 && size > 0 &&
        send(r->connection->socket, text, (size_t)size, MSG_DONTWAIT | MSG_NOSIGNAL) == size)
      r->bytes_sent = body_size;
  }
  MHD_destroy_response(out.handle);
  api_reply_free(&r->reply);
}
