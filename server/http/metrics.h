/* The counts behind /metrics. Only the I/O thread touches them. */
#ifndef SERVER_HTTP_METRICS_H
#define SERVER_HTTP_METRICS_H

#include "server/http/routes.h"
#include "server/pool/pool.h"
#include "server/settings.h"

#include <stdio.h>

enum { BUCKET_COUNT = 18, FIRST_STATUS = 200, STATUS_COUNT = 400 };

typedef struct {
  uint64_t counts[BUCKET_COUNT + 1]; /* not cumulative; the last is past every bound */
  double sum;
} histogram;

typedef struct {
  uint64_t requests[MAX_ROUTES][STATUS_COUNT];
  histogram durations[MAX_ROUTES], waits;
  uint64_t answers[KIND_COUNT][API_ANSWER_COUNT], invalid_problems;
  uint64_t refusals[API_CODE_COUNT];
  uint64_t cancellations[JOB_FIRST_REFUSAL];
  time_t start_time;
} metrics;

/* How things stand at the moment. */
typedef struct {
  pool_status pool;
  size_t connections, request_memory;
  uint64_t dropped_log_lines;
} service_load;

void histogram_add(histogram *h, nanoseconds value);

void metrics_count_answers(metrics *m, const api_tally *tally);

/* NULL for JOB_NOT_STOPPED. */
const char *metrics_cancellation_name(job_stop why);

/* In Prometheus's text format. */
void metrics_write(FILE *out, const metrics *m, const route *routes, const settings *s,
                   const service_load *load);

#endif
