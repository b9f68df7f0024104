#include "server/http/metrics.h"

#include "server/http/refusals.h"
#include "server/machine.h"

#include <inttypes.h>

static const double bucket_bounds[BUCKET_COUNT] = {
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60};

void histogram_add(histogram *h, nanoseconds value) {
  double seconds = (double)value / SECOND;
  size_t bucket = 0;
  while (bucket < BUCKET_COUNT && seconds > bucket_bounds[bucket])
    bucket++;
  h->counts[bucket]++;
  h->sum += seconds;
}

void metrics_count_answers(metrics *m, const api_tally *tally) {
  for (size_t kind = 0; kind < KIND_COUNT; kind++)
    for (size_t answer = 0; answer < API_ANSWER_COUNT; answer++)
      m->answers[kind][answer] += tally->answers[kind][answer];
  m->invalid_problems += tally->refused_problems;
}

const char *metrics_cancellation_name(job_stop why) {
  static const char *const names[JOB_FIRST_REFUSAL] = {
      [JOB_PAST_DEADLINE] = "deadline", [JOB_CLIENT_GONE] = "client-gone", [JOB_SHUT_DOWN] = "shutdown"};
  return names[why];
}

/* The metric that is being written. */
typedef struct {
  FILE *out;
  const char *name;
} family;

static family begin_family(FILE *out, const char *type, const char *name, const char *help) {
  fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
  return (family){out, name};
}

static void write_value(family f, uint64_t value) {
  fprintf(f.out, "%s %" PRIu64 "\n", f.name, value);
}

static void write_labelled(family f, const char *label, const char *text, uint64_t value) {
  fprintf(f.out, "%s{%s=\"%s\"} %" PRIu64 "\n", f.name, label, text, value);
}

/* `label` is empty, or one such as route="/". */
static void write_histogram(family f, const char *label, const histogram *h) {
  const char *comma = *label ? "," : "", *open = *label ? "{" : "", *close = *label ? "}" : "";
  uint64_t count = 0;
  for (size_t i = 0; i < BUCKET_COUNT; i++) {
    count += h->counts[i];
    fprintf(f.out, "%s_bucket{%s%sle=\"%g\"} %" PRIu64 "\n", f.name, label, comma, bucket_bounds[i], count);
  }
  count += h->counts[BUCKET_COUNT];
  fprintf(f.out, "%s_bucket{%s%sle=\"+Inf\"} %" PRIu64 "\n", f.name, label, comma, count);
  fprintf(f.out, "%s_sum%s%s%s %.6f\n", f.name, open, label, close, h->sum);
  fprintf(f.out, "%s_count%s%s%s %" PRIu64 "\n", f.name, open, label, close, count);
}

static void write_requests(FILE *out, const metrics *m, const route *routes) {
  family f = begin_family(out, "counter", "mazed_requests_total", "Requests, by route and HTTP status.");
  for (size_t i = 0; i < MAX_ROUTES; i++)
    for (int s = 0; s < STATUS_COUNT; s++)
      if (m->requests[i][s] || (s == 0 && route_exists(&routes[i])))
        fprintf(out, "%s{route=\"%s\",code=\"%d\"} %" PRIu64 "\n", f.name, routes[i].path, FIRST_STATUS + s,
                m->requests[i][s]);

  f = begin_family(out, "histogram", "mazed_request_duration_seconds",
                   "Time from a request's first line to the last byte of its reply.");
  for (size_t i = 0; routes[i].operation; i++) {
    char label[64];
    snprintf(label, sizeof label, "route=\"%.*s\"", (int)sizeof routes->path, routes[i].path);
    write_histogram(f, label, &m->durations[i]);
  }
  f = begin_family(out, "histogram", "mazed_wait_duration_seconds",
                   "Time that a request spent in the pool with no thread at work on it.");
  write_histogram(f, "", &m->waits);
}

static void write_outcomes(FILE *out, const metrics *m) {
  family f = begin_family(out, "counter", "mazed_answers_total", "Problems answered, by kind and answer.");
  for (int kind = 0; kind < KIND_COUNT; kind++)
    for (int answer = 0; answer < API_ANSWER_COUNT; answer++)
      fprintf(out, "%s{kind=\"%s\",answer=\"%s\"} %" PRIu64 "\n", f.name, maze_kind_name((maze_kind)kind),
              maze_answer_name((maze_answer)answer), m->answers[kind][answer]);

  f = begin_family(out, "counter", "mazed_invalid_problems_total", "Entries of batches that were errors.");
  write_value(f, m->invalid_problems);
  f = begin_family(out, "counter", "mazed_refusals_total", "Requests that the service refused, by code.");
  for (api_code code = 0; code < API_CODE_COUNT; code++)
    if (refusal_exists(code))
      write_labelled(f, "reason", api_code_name(code), m->refusals[code]);
  f = begin_family(out, "counter", "mazed_cancellations_total", "Requests whose work was cut short.");
  for (job_stop why = JOB_NOT_STOPPED + 1; why < JOB_FIRST_REFUSAL; why++)
    write_labelled(f, "reason", metrics_cancellation_name(why), m->cancellations[why]);
}

static void write_load(FILE *out, const settings *s, const service_load *load) {
  const pool_status now = load->pool;
  write_value(begin_family(out, "gauge", "mazed_workers", "The workers setting."), s->workers);
  family f = begin_family(out, "gauge", "mazed_busy_workers", "Threads whose turn it is, by lane.");
  for (size_t i = 0; i < LANE_COUNT; i++)
    write_labelled(f, "lane", now.lanes[i].name, now.lanes[i].busy_threads);
  f = begin_family(out, "gauge", "mazed_queue_depth", "Requests that wait for a turn, by lane.");
  for (size_t i = 0; i < LANE_COUNT; i++)
    write_labelled(f, "lane", now.lanes[i].name, now.lanes[i].waiting_jobs);
  f = begin_family(out, "gauge", "mazed_hard_requests", "Requests that count against max-queue.");
  write_value(f, now.hard_jobs);
  f = begin_family(out, "counter", "mazed_interruptions_total",
                   "Searches that gave up their work, to begin again.");
  write_value(f, now.restarts);
  f = begin_family(out, "counter", "mazed_dropped_log_lines_total",
                   "Access log lines that could not be written.");
  write_value(f, load->dropped_log_lines);
  write_value(begin_family(out, "gauge", "mazed_connections", "Open connections."), load->connections);

  f = begin_family(out, "gauge", "mazed_memory_used_bytes", "Memory that is counted against a limit.");
  write_labelled(f, "use", "solver", now.solver_memory);
  write_labelled(f, "use", "request", load->request_memory);
  f = begin_family(out, "gauge", "mazed_memory_limit_bytes", "Those limits.");
  write_labelled(f, "use", "solver", s->max_solver_memory_bytes);
  write_labelled(f, "use", "request", s->max_request_memory_bytes);
}

static void write_process(FILE *out, const metrics *m) {
  family f = begin_family(out, "gauge", "mazed_build_info", "Always 1; the version is its label.");
  write_labelled(f, "version", maze_version(), 1);
  f = begin_family(out, "gauge", "process_start_time_seconds", "When the process began, in Unix time.");
  write_value(f, (uint64_t)m->start_time);
  f = begin_family(out, "gauge", "process_resident_memory_bytes", "Resident memory.");
  write_value(f, machine_resident_bytes());
  f = begin_family(out, "counter", "process_cpu_seconds_total", "User and system CPU time.");
  fprintf(out, "%s %.3f\n", f.name, (double)clock() / CLOCKS_PER_SEC);
}

void metrics_write(FILE *out, const metrics *m, const route *routes, const settings *s,
                   const service_load *load) {
  write_requests(out, m, routes);
  write_outcomes(out, m);
  write_load(out, s, load);
  write_process(out, m);
}
