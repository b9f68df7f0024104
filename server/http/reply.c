/* Sends a request's reply, with the headers that go with it. */
#include "server/http/request.h"

#include <stdio.h>
#include <stdlib.h>

#define RETRY_AFTER_SECONDS "1"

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

/* Takes over `text`, which is from malloc. A size of 0 means that memory ran out. */
void reply_with_text(request *r, const char *content_type, char *text, size_t size) {
  if (text && size) {
    r->reply = (api_reply){.status = MHD_HTTP_OK,
                           .content_type = content_type,
                           .body = text,
                           .body_size = size,
                           .storage = text};
  } else {
    free(text);
    r->refusal = REFUSE_OUT_OF_MEMORY;
  }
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

static void add_timing(response *out, const job *j) {
  char timing[80];
  char *end = write_milliseconds(stpcpy(timing, "wait;dur="), j->waited);
  write_milliseconds(stpcpy(end, ", work;dur="), j->finished - j->received - j->waited);
  add_header(out, "Server-Timing", timing);
}

static void add_file_headers(response *out, const request *r) {
  add_header(out, "ETag", r->entity_tag);
  add_header(out, "Cache-Control", "no-cache");
  add_header(out, "X-Content-Type-Options", "nosniff");
  add_header(out, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
}

static void add_cors_headers(response *out, const request *r) {
  add_header(out, "Vary", "Origin");
  if (!r->origin.bytes)
    return;
  add_header(out, "Access-Control-Allow-Origin", r->origin.bytes);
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
  add_header(out, "X-Request-Id", r->id);
  if (r->job)
    add_timing(out, r->job);
  if (reply->warning)
    add_header(out, "Maze-Warning", reply->warning);
  if (*r->entity_tag)
    add_file_headers(out, r);
  if (r->service->settings->cors_origins)
    add_cors_headers(out, r);

  if (reply->status == MHD_HTTP_UNAUTHORIZED)
    add_header(out, "WWW-Authenticate", "Bearer");
  if (reply->status == MHD_HTTP_METHOD_NOT_ALLOWED)
    add_header(out, "Allow", route_methods(r->route));
  if (reply->status == MHD_HTTP_SERVICE_UNAVAILABLE)
    add_header(out, "Retry-After", RETRY_AFTER_SECONDS);
  if (r->service->stopping || r->connection->is_surplus)
    add_header(out, "Connection", "close");
}

static void make_refusal(request *r) {
  r->service->metrics.refusals[r->refusal]++;
  if (!r->reply.status)
    refusal_reply(r->refusal, r->service->settings, &r->reply);
}

/* MHD_NO closes the connection, which is all that is left when even the headers find no memory. */
enum MHD_Result reply_send(request *r) {
  if (r->refusal)
    make_refusal(r);
  else if (r->is_preflight)
    r->reply = (api_reply){.status = MHD_HTTP_NO_CONTENT, .body = ""};

  response out = {.handle = MHD_create_response_from_buffer(r->reply.body_size, (void *)r->reply.body,
                                                            MHD_RESPMEM_PERSISTENT)};
  if (!out.handle)
    return MHD_NO;
  add_headers(&out, r);
  enum MHD_Result queued =
      out.failed ? MHD_NO : MHD_queue_response(r->connection->handle, (unsigned)r->reply.status, out.handle);
  MHD_destroy_response(out.handle);
  return queued;
}

/* The library takes no reply in the middle of a request, so this writes one straight to the socket, which
 * the caller then shuts. */
void reply_send_raw(request *r) {
  make_refusal(r);
  const api_reply *reply = &r->reply;
  char text[1024];
  int size = snprintf(
      text, sizeof text,
      "HTTP/1.1 %d %s\r\nConnection: close\r\nContent-Type: %s\r\nContent-Length: %zu\r\n"
      "%s%s%s%s\r\n%.*s",
      reply->status, MHD_get_reason_phrase_for((unsigned)reply->status), reply->content_type,
      reply->body_size, *r->id ? "X-Request-Id: " : "", r->id, *r->id ? "\r\n" : "",
      reply->status == MHD_HTTP_SERVICE_UNAVAILABLE ? "Retry-After: " RETRY_AFTER_SECONDS "\r\n" : "",
      (int)reply->body_size, reply->body);
  if (size > 0 && (size_t)size < sizeof text)
    send(r->connection->socket, text, (size_t)size, MSG_DONTWAIT | MSG_NOSIGNAL);
  int status = reply->status;
  api_reply_free(&r->reply);
  r->reply = (api_reply){.status = status};
}
