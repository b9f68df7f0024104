#include "server/http/record.h"

enum { STATUS_CLIENT_GONE = 499 };

/* Why the work was cut short, if that made a difference. */
static job_stop cancellation(const request *r) {
  if (!r->submission)
    return JOB_NOT_STOPPED;
  job_stop stop = r->submission->job.stop;
  if (r->is_in_pool || stop == JOB_CLIENT_GONE)
    return JOB_CLIENT_GONE;
  return stop < JOB_FIRST_REFUSAL && r->submission->tally.undecided ? stop : JOB_NOT_STOPPED;
}

static const char *outcome(const request *r, job_stop cancelled) {
  if (r->refusal)
    return api_code_name(r->refusal);
  return r->read_too_slowly ? "slow-reader" : metrics_cancellation_name(cancelled);
}

void record_request(request *r, bool delivered) {
  service *s = r->service;
  const api_reply *reply = &r->reply;
  job_stop cancelled = cancellation(r);
  bool answered = r->refusal || (delivered && cancelled != JOB_CLIENT_GONE);
  const access_entry entry = {
      .id = r->id,
      .client = r->connection->client,
      .method = r->method,
      .path = r->path,
      .status = answered && reply->status ? reply->status : STATUS_CLIENT_GONE,
      .code = reply->code,
      .outcome = outcome(r, cancelled),
      .bytes_in = r->upload.received,
      .bytes_out = r->bytes_sent + (delivered && !request_is_head(r) ? reply->body_size : 0),
      .duration = clock_now() - r->began,
  };
  size_t row = (size_t)((r->route ? r->route : route_find(s->routes, "")) - s->routes);
  s->metrics.requests[row][entry.status - FIRST_STATUS]++;
  s->metrics.cancellations[cancelled]++;
  s->metrics.refusals[r->refusal]++;
  histogram_add(&s->metrics.durations[row], entry.duration);
  if (r->submission && !r->is_in_pool) {
    histogram_add(&s->metrics.waits, r->submission->job.waited);
    if (entry.status == MHD_HTTP_OK)
      metrics_count_answers(&s->metrics, &r->submission->tally);
  }
  if (s->log)
    access_log_add(s->log, &entry);
}
