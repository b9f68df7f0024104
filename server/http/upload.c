#include "server/http/upload.h"

#include "server/http/connection.h"
#include "server/http/form.h"

#include <stdlib.h>
#include <sys/param.h>

/* In a flood, the last byte of a body this large may lie unread for long, and the deadline counts from it. */
enum { LARGE_BODY = 32 << 10 };

/* Memory is taken as bytes come, so that merely announcing a large body takes none. */
static bool keep(upload *u, span data, uint64_t limit) {
  size_t needed = u->size + data.size;
  if (needed > u->memory.held) {
    size_t capacity = MAX(needed, (size_t)MIN(2 * u->memory.held, MIN(u->declared, limit)));
    char *larger = reservation_resize(&u->memory, capacity) ? realloc(u->bytes, capacity) : NULL;
    if (!larger)
      return false;
    u->bytes = larger;
  }
  memcpy(u->bytes + u->size, data.bytes, data.size);
  u->size = needed;
  return true;
}

void upload_free(upload *u) {
  free(u->bytes);
  u->bytes = NULL;
  u->size = 0;
  reservation_set(&u->memory, 0);
}

void upload_add(request *r, const char *data, size_t size) {
  upload *u = &r->upload;
  uint64_t limit = r->service->settings->max_body_bytes;
  u->received += size;
  if (r->refusal || !r->route->operation || r->is_preflight)
    return;
  if (u->received > limit)
    r->refusal = API_BODY_TOO_LARGE;
  else if (!keep(u, (span){data, size}, limit))
    r->refusal = API_OUT_OF_MEMORY;
  if (r->refusal)
    upload_free(u);
}

/* The query is walked twice: to measure it, and then, with somewhere to put it, to copy it. */
typedef struct {
  api_parameter *parameters;
  char *text;
  size_t count, text_size;
  bool has_nul;
} query;

static const char *keep_text(query *q, const char *text, size_t size) {
  if (!text)
    return NULL;
  q->has_nul |= strlen(text) != size;
  q->text_size += size + 1;
  return q->text ? memcpy(q->text + q->text_size - size - 1, text, size + 1) : NULL;
}

static enum MHD_Result keep_parameter(void *its_query, enum MHD_ValueKind kind, const char *name,
                                      size_t name_size, const char *value, size_t value_size) {
  (void)kind;
  query *q = its_query;
  if (!name_size && !value) /* between the ampersands of "a&&b" */
    return MHD_YES;
  api_parameter parameter;
  parameter.name = keep_text(q, name, name_size);
  parameter.value = keep_text(q, value, value_size);
  if (q->parameters)
    q->parameters[q->count] = parameter;
  q->count++;
  return MHD_YES;
}

static void walk_query(const request *r, query *q) {
  MHD_get_connection_values_n(r->connection->handle, MHD_GET_ARGUMENT_KIND, keep_parameter, q);
}

static void hand_over_body(upload *u, submission *s) {
  s->body = u->bytes;
  s->request.body = u->bytes ? u->bytes : "";
  s->request.body_size = s->job.weight = u->size;
  s->job.memory = u->memory;
  u->bytes = NULL;
  u->memory.held = 0;
}

submission *upload_submit(request *r) {
  query measured = {0};
  walk_query(r, &measured);
  if (measured.has_nul) {
    r->refusal = API_BAD_QUERY;
    return NULL;
  }
  const char *form_type = r->upload.is_form ? request_header(r, "Content-Type") : NULL;
  size_t room = measured.count + (form_type ? FORM_MOST_FIELDS : 0);
  submission *s = submission_new(room, measured.text_size + (form_type ? strlen(form_type) + 1 : 0));
  if (!s) {
    r->refusal = API_OUT_OF_MEMORY;
    return NULL;
  }
  query copy = {.parameters = s->parameters, .text = (char *)(s->parameters + room)};
  if (measured.count)
    walk_query(r, &copy);
  if (form_type)
    s->form_type = keep_text(&copy, form_type, strlen(form_type));
  s->request.parameter_count = copy.count;
  s->request.limits = &r->service->settings->api;
  s->operation = r->route->operation;
  s->wants_stream = r->takes_stream;
  s->owner = r;
  if (r->upload.size > LARGE_BODY)
    s->job.received -= connection_time_since_data(r->connection);
  hand_over_body(&r->upload, s);
  return s;
}
