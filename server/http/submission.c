#include "server/http/submission.h"

#include "server/http/form.h"

#include <stdio.h>
#include <stdlib.h>

/* Proxies take silence for failure, and it is by sending that a reader is found to have left. */
#define PROGRESS_INTERVAL (250 * MILLISECOND)

/* The one file is the body. The other fields join the query, so that none is ignored. */
static bool read_form(submission *s) {
  form f = {.fields = s->parameters + s->request.parameter_count};
  const char *fault = form_read(&f, span_of(s->form_type), s->body, s->request.body_size);
  s->form_type = NULL;
  if (fault) {
    char detail[256];
    snprintf(detail, sizeof detail,
             "%s Send one file, as curl -F file=@FILE or curl --data-binary @FILE does.", fault);
    s->refusal = API_UNSUPPORTED_MEDIA_TYPE;
    api_error_reply(&s->reply, s->refusal, detail);
    return false;
  }
  s->request.body = f.file.bytes;
  s->request.body_size = f.file.size;
  s->request.parameter_count += f.field_count;
  return true;
}

static void close_call(submission *s) {
  api_close(s->call);
  s->call = NULL;
}

static void open_call(job *j) {
  submission *s = submission_of(j);
  if (s->form_type && !read_form(s))
    return;
  s->request.waited_ms = (uint64_t)((clock_now() - j->received) / MILLISECOND);
  s->call = api_open(s->operation, &s->request);
  j->streams = s->call && s->wants_stream && api_stream_open(s->call);
  if (j->abandoned) {
    j->streams = false;
    close_call(s);
  } else if (s->call) {
    api_plan plan = api_plan_of(s->call);
    j->task_count = plan.task_count;
    j->deadline =
        j->received + (plan.timeout_ms ? plan.timeout_ms : s->request.limits->max_timeout_ms) * MILLISECOND;
  } else {
    job_ask_to_stop(j, JOB_OUT_OF_MEMORY);
  }
}

static bool run_task(job *j, size_t task, const maze_limits *limits, const maze_runner *runner) {
  return api_run_task(submission_of(j)->call, task, limits, runner);
}

static void settle_task(job *j, size_t task) {
  api_settle(submission_of(j)->call, task);
}

static api_code shortage_of_memory(const job *j) {
  return j->memory.never_fits ? API_REQUEST_TOO_LARGE : API_OUT_OF_MEMORY;
}

static void encode_reply(submission *s) {
  const api_result *result = api_finish(s->call);
  api_encode(s->call, &s->reply);
  s->tally = result->tally;
  if (!result->error)
    return;
  if (result->error->code == API_OUT_OF_MEMORY)
    s->refusal = shortage_of_memory(&s->job);
  else if (s->job.stop == JOB_SHUT_DOWN && s->tally.undecided) /* the error would advise more time */
    s->refusal = API_STOPPING;
  if (s->refusal && s->refusal != result->error->code) {
    api_reply_free(&s->reply);
    s->reply = (api_reply){0};
  }
}

/* A stream is only finished: the I/O thread has it encoded as it is read. */
static void finish_call(job *j) {
  submission *s = submission_of(j);
  job_stop stop = j->stop;
  if (j->streams && (j->is_hard || stop < JOB_FIRST_REFUSAL)) {
    s->tally = api_finish(s->call)->tally;
    return;
  }
  if (j->abandoned)
    api_error_reply(
        &s->reply, API_REQUEST_TIMEOUT,
        "The client stopped sending, which looks like leaving, so its request was not read to the "
        "end. Keep the connection open until the reply has come.");
  else if (stop == JOB_QUEUE_FULL)
    s->refusal = API_QUEUE_FULL;
  else if (stop == JOB_OUT_OF_MEMORY)
    s->refusal = shortage_of_memory(j);
  else if (s->call)
    encode_reply(s);
  close_call(s);
  free(s->body);
  s->body = NULL;
  reservation_set(&j->memory, s->reply.body_size);
  s->finished = clock_now();
}

submission *submission_new(size_t parameter_count, size_t text_size) {
  static const job_steps steps = {
      .open = open_call, .run = run_task, .settle = settle_task, .finish = finish_call};
  /* Not calloc, which passes by glibc's per-thread cache. */
  submission *s = malloc(sizeof *s + parameter_count * sizeof *s->parameters + text_size);
  if (!s)
    return NULL;
  *s = (submission){.request = {.parameters = s->parameters,
                                .is_abandoned = pool_job_is_abandoned,
                                .reserve_memory = pool_reserve_for_job,
                                .context = &s->job}};
  job_init(&s->job, &steps);
  return s;
}

void submission_free(submission *s) {
  api_close(s->call);
  api_reply_free(&s->reply);
  free(s->body);
  reservation_set(&s->job.memory, 0);
  free(s);
}

/* A line is encoded only when the socket has room for it, so the work never waits for a slow reader, and no
 * text piles up for one. */
bool submission_pull_lines(submission *s, nanoseconds now) {
  if (s->unsent.size || s->stream_ended)
    return s->unsent.size;
  nanoseconds elapsed = now - s->job.received;
  api_lines lines = {0};
  if (s->job.state != JOB_DONE && elapsed >= s->last_progress + PROGRESS_INTERVAL) {
    lines = api_stream_progress(s->call, (uint64_t)(elapsed / MILLISECOND));
    if (lines.size) /* there is none in the middle of a long line */
      s->last_progress = elapsed;
  }
  if (!lines.size && !lines.last)
    lines = api_stream_read(s->call);
  s->unsent = (span){lines.bytes, lines.size};
  s->stream_ended = lines.last;
  return lines.size;
}
