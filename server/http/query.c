/* Makes a job of a request. The library may end the request at any time, so the job gets a copy of the query,
 * and takes over the body. */
#include "server/http/request.h"

/* In a flood, the last byte of a body this large may lie unread for long, and the deadline counts from it. */
enum { LARGE_BODY = 32 << 10 };

/* The query is walked twice: to measure it, and to copy it into `job`. */
typedef struct {
  job *job;
  size_t count, text_size;
  bool has_nul;
} query;

static const char *keep_text(query *q, const char *text, size_t size) {
  if (!text)
    return NULL;
  q->has_nul |= strlen(text) != size;
  char *copy = q->job ? (char *)(q->job->parameters + q->job->request.parameter_count) + q->text_size : NULL;
  q->text_size += size + 1;
  return copy ? memcpy(copy, text, size + 1) : NULL;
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
  if (q->job)
    q->job->parameters[q->count] = parameter;
  q->count++;
  return MHD_YES;
}

job *query_make_job(request *r) {
  struct MHD_Connection *handle = r->connection->handle;
  query measured = {0};
  MHD_get_connection_values_n(handle, MHD_GET_ARGUMENT_KIND, keep_parameter, &measured);
  job *j = measured.has_nul ? NULL : job_new(measured.count, measured.text_size);
  if (!j) {
    r->refusal = measured.has_nul ? REFUSE_BAD_QUERY : REFUSE_OUT_OF_MEMORY;
    return NULL;
  }
  if (measured.count)
    MHD_get_connection_values_n(handle, MHD_GET_ARGUMENT_KIND, keep_parameter, &(query){.job = j});
  j->operation = r->route->operation;
  j->request.limits = &r->service->settings->api;
  j->wants_stream = r->takes_stream;
  j->owner = r;

  upload *u = &r->upload;
  if (u->size > LARGE_BODY)
    j->idle_since = j->received -= connection_time_since_data(r->connection);
  j->body = u->bytes;
  j->request.body = u->bytes ? u->bytes : "";
  j->request.body_size = u->size;
  j->memory = u->memory;
  u->bytes = NULL;
  u->memory.held = 0;
  return j;
}
