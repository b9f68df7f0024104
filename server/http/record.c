/* What became of a request, for the access log and the metrics. */
#include "server/http/request.h"

void record_request(request *r, bool delivered) {
  service *s = r->service;
  bool answered = r->refusal || (delivered && r->cancelled != JOB_CLIENT_GONE);
  const char *cut_short = r->cancelled ? job_stop_name(r->cancelled) : NULL;
  const access_entry entry = {
      .id = r->id,
      .client = r->connection->client,
      .method = r->method,
      .path = r->path,
      .status = answered && r->reply.status ? r->reply.status : STATUS_CLIENT_GONE,
      .outcome = r->refusal ? refusal_code(r->refusal) : cut_short,
      .bytes_in = r->upload.received,
      .bytes_out = delivered && strcmp(r->method, "HEAD") != 0 ? r->reply.body_size : 0,
      .duration = clock_now() - r->began,
  };
  size_t row = (size_t)((r->route ? r->route : route_find(s->routes, "")) - s->routes);
  s->metrics.requests[row][entry.status - FIRST_STATUS]++;
  s->metrics.cancellations[r->cancelled]++;
  histogram_add(&s->metrics.durations[row], entry.duration);
  if (entry.status != STATUS_CLIENT_GONE)
    metrics_count_answers(&s->metrics, &r->reply);
  if (s->log && !access_log_add(s->log, &entry))
    s->metrics.dropped_log_lines++;
}
