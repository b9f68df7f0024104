/* What became of a request, for the access log and the metrics. */
#include "server/http/request.h"

enum { STATUS_CLIENT_GONE = 499 };

static job_stop cancellation(const request *r) {
  if (!r->job)
    return JOB_NOT_STOPPED;
  job_stop stop = r->job_is_in_pool ? JOB_CLIENT_GONE : r->job->stop;
  bool undecided = (!r->job_is_in_pool && r->job->tally.undecided) || r->refusal == REFUSE_STOPPING;
  return stop == JOB_CLIENT_GONE || (stop < JOB_FIRST_REFUSAL && undecided) ? stop : JOB_NOT_STOPPED;
}

static const char *outcome(const request *r, job_stop cancelled) {
  if (r->refusal)
    return refusal_code(r->refusal);
  return r->read_too_slowly ? "slow-reader" : job_stop_name(cancelled);
}

void record_request(request *r, bool delivered) {
  service *s = r->service;
  api_reply *reply = &r->reply;
  bool came_back = r->job && !r->job_is_in_pool;
  if (came_back)
    histogram_add(&s->metrics.waits, r->job->waited);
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
  histogram_add(&s->metrics.durations[row], entry.duration);
  if (entry.status == MHD_HTTP_OK && came_back)
    metrics_count_answers(&s->metrics, &r->job->tally);
  if (s->log)
    access_log_add(s->log, &entry);
}
