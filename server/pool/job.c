#include "server/pool/job.h"

#include <assert.h>
#include <stdlib.h>

job *job_new(size_t parameter_count, size_t text_size) {
  /* Not calloc, which passes by glibc's per-thread cache. */
  job *j = malloc(sizeof *j + parameter_count * sizeof *j->parameters + text_size);
  if (!j)
    return NULL;
  nanoseconds now = clock_now();
  *j = (job){.request = {.parameters = j->parameters, .parameter_count = parameter_count},
             .deadline = NEVER,
             .received = now,
             .idle_since = now};
  TAILQ_INIT(&j->paused);
  return j;
}

void job_free(job *j) {
  assert(!j->threads && !j->lane);
  if (j->call)
    api_close(j->call);
  api_reply_free(&j->reply);
  free(j->body);
  memory_record(&j->memory, 0);
  free(j);
}

void job_ask_to_stop(job *j, job_stop why) {
  job_stop expected = JOB_NOT_STOPPED;
  atomic_compare_exchange_strong(&j->stop, &expected, why);
}

const char *job_stop_name(job_stop why) {
  static const char *const names[JOB_FIRST_REFUSAL] = {
      [JOB_PAST_DEADLINE] = "deadline", [JOB_CLIENT_GONE] = "client-gone", [JOB_SHUT_DOWN] = "shutdown"};
  return names[why];
}

bool job_is_stopped(job *j, nanoseconds now) {
  if (now >= j->deadline)
    job_ask_to_stop(j, JOB_PAST_DEADLINE);
  return j->stop != JOB_NOT_STOPPED;
}

void job_decode(job *j) {
  if (j->stop == JOB_CLIENT_GONE)
    return;
  j->call = api_open(j->operation, &j->request);
  if (!j->call) {
    job_ask_to_stop(j, JOB_OUT_OF_MEMORY);
    return;
  }
  j->streams = j->wants_stream && api_stream_open(j->call);
  j->task_count = api_plan_of(j->call).task_count;
  uint32_t timeout_ms = api_plan_of(j->call).timeout_ms;
  j->deadline = j->received + (timeout_ms ? timeout_ms : j->request.limits->max_timeout_ms) * MILLISECOND;
}

void job_encode(job *j) {
  assert(!j->lane && (j->stop || !j->hard_count));
  free(j->hard_tasks);
  j->hard_tasks = NULL;
  memory_record(&j->ring_memory, 0);
  bool refused = j->stop >= JOB_FIRST_REFUSAL;
  if (j->streams && (j->is_hard || !refused)) {
    j->tally = api_finish(j->call)->tally;
    return;
  }
  if (j->call && !refused) {
    j->tally = api_finish(j->call)->tally;
    api_encode(j->call, &j->reply);
  }
  if (j->call)
    api_close(j->call);
  free(j->body);
  j->call = NULL;
  j->body = NULL;
  memory_record(&j->memory, j->reply.body_size);
  j->finished = clock_now();
}

void job_push_hard_task(job *j, job_task task) {
  assert(j->hard_count < j->task_count);
  size_t ring_size = j->task_count * sizeof task;
  j->ring_memory.quota = j->memory.quota;
  if (!j->hard_tasks && memory_resize(&j->ring_memory, ring_size))
    j->hard_tasks = malloc(ring_size);
  if (j->hard_tasks)
    j->hard_tasks[(j->first_hard + j->hard_count++) % j->task_count] = task;
  else
    job_ask_to_stop(j, JOB_OUT_OF_MEMORY);
}

job_task job_pop_hard_task(job *j) {
  assert(j->hard_count);
  job_task task = *job_next_hard_task(j);
  j->first_hard = (j->first_hard + 1) % j->task_count;
  j->hard_count--;
  return task;
}
