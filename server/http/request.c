/* The life of a request, from its connection's opening to its end, in the order of its states.
 *
 * While a request is WAITING or STARVED its connection is suspended, and the library leaves it alone. In any
 * other state the library may end it, and so a job can outlive its request. */
#include "server/http/request.h"

#include "server/http/connection.h"
#include "server/http/headers.h"
#include "server/http/record.h"
#include "server/http/reply.h"
#include "server/http/resources.h"
#include "server/http/upload.h"

#include <assert.h>
#include <sys/param.h>

/* A client that has closed only its sending side looks like one that has left, and this is its time. */
#define TIME_AFTER_HANGUP (100 * MILLISECOND)

static bool is_being_read(const request *r) {
  return r->state == REQUEST_HEADERS || r->state == REQUEST_BODY;
}

static bool is_suspended(const request *r) {
  return r->state == REQUEST_WAITING || r->state == REQUEST_STARVED;
}

/* Ends the connection now. Unless a reply has begun, the client is told why. */
static void cut_off(request *r, api_code why) {
  assert(!is_suspended(r));
  if (r->connection->dropped)
    return;
  if (r->state == REQUEST_NONE || is_being_read(r)) {
    r->refusal = why;
    reply_send_raw(r);
  }
  connection_drop(r->connection);
}

static void suspend(request *r, request_state state) {
  assert(r->is_in_pool); /* its return is what resumes the request, at the latest */
  MHD_suspend_connection(r->connection->handle);
  r->state = state;
}

static void resume(request *r) {
  assert(is_suspended(r));
  MHD_resume_connection(r->connection->handle);
  r->state = r->state == REQUEST_WAITING ? REQUEST_READY : REQUEST_REPLYING;
  r->service->turn_again = true;
  connection_allow_time(r->connection);
}

static enum MHD_Result begin_reply(request *r) {
  r->state = REQUEST_REPLYING;
  connection_allow_time(r->connection);
  return reply_send(r);
}

static enum MHD_Result reply_from_job(request *r);
static ssize_t on_room_for_lines(void *its_request, uint64_t position, char *out, size_t room);

/* REQUEST_NONE */

/* A surplus connection is refused once it has sent a request, unless that is a probe's. If the spares run
 * short, the oldest is refused without waiting for that. */
void on_connection(void *its_service, struct MHD_Connection *handle, void **context,
                   enum MHD_ConnectionNotificationCode event) {
  if (event == MHD_CONNECTION_NOTIFY_STARTED) {
    *context = connection_open(its_service, handle);
    connection *oldest = connection_in_the_way(its_service);
    if (oldest)
      cut_off(&oldest->request, API_TOO_MANY_CONNECTIONS);
  } else if (*context) {
    connection_close(its_service, *context);
  }
}

void *on_request_line(void *its_service, const char *target, struct MHD_Connection *handle) {
  service *s = its_service;
  connection *c = connection_of(handle);
  if (!c)
    return NULL;
  c->request.state = REQUEST_HEADERS;
  c->request.began = clock_now();
  c->request.upload.memory.quota = &s->request_memory;
  headers_read_target(&c->request, target);
  connection_admit_if_room(c);
  connection_allow_time(c);
  return &c->request;
}

/* REQUEST_HEADERS */

/* A reply sent now would close the connection, and a client that is still sending might never see it. So
 * even a refusal waits for the body where it can. */
static enum MHD_Result on_headers(request *r, const char *method, const char *version) {
  memcpy(r->method, method, strnlen(method, sizeof r->method - 1));
  r->state = REQUEST_BODY;
  bool refuse_at_once = headers_check(r, version);
  r->accepted = !r->refusal && !r->route->is_probe;
  r->service->open_count += r->accepted;
  return refuse_at_once ? begin_reply(r) : MHD_YES;
}

/* REQUEST_BODY */

static void on_bytes(request *r, const char *data, size_t size) {
  upload_add(r, data, size);
  connection_note_upload(r->connection, size);
  if (r->upload.received > 2 * r->service->settings->max_body_bytes)
    cut_off(r, r->refusal ? r->refusal : API_BODY_TOO_LARGE);
}

static enum MHD_Result on_last_byte(request *r) {
  service *s = r->service;
  if (r->refusal || r->is_preflight)
    return begin_reply(r);
  if (r->route->resource)
    resource_get(r);
  else
    r->submission = upload_submit(r);
  if (!r->submission)
    return begin_reply(r);
  if (pool_try_at_once(s->pool, &r->submission->job))
    return reply_from_job(r);
  TAILQ_INSERT_TAIL(&s->fresh_jobs, &r->submission->job, link);
  s->job_count++;
  r->is_in_pool = true;
  r->spared_until = r->submission->job.received + TIME_AFTER_HANGUP;
  /* If it were suspended now, the library would read once more on resuming, and take a half-close for the
   * end. So that waits for the library's next call, which comes at once. */
  r->state = REQUEST_READY;
  connection_allow_time(r->connection);
  return MHD_YES;
}

/* REQUEST_READY */

/* The submission stays with the request, since the reply's memory is counted in its name. */
static enum MHD_Result reply_from_job(request *r) {
  submission *s = r->submission;
  if (s->call) {
    r->state = REQUEST_REPLYING;
    return reply_send_stream(r, on_room_for_lines);
  }
  r->refusal = s->refusal;
  r->reply = s->reply;
  s->reply = (api_reply){0};
  return begin_reply(r);
}

static bool has_reply(const request *r) {
  const job *j = &r->submission->job;
  return !r->is_in_pool || (j->is_hard && j->streams);
}

static enum MHD_Result reply_or_wait(request *r) {
  if (has_reply(r))
    return reply_from_job(r);
  suspend(r, REQUEST_WAITING);
  return MHD_YES;
}

/* REQUEST_WAITING */

static bool waits_after_hangup(const request *r) {
  return r->is_in_pool && r->connection->hung_up && r->submission->job.state == JOB_NEW;
}

/* A request that had to wait has its time from when the work begins. Those that hang up together share it, or
 * their work would not stop for long. */
static void stop_job_if_unwanted(request *r) {
  service *s = r->service;
  job *j = &r->submission->job;
  if (waits_after_hangup(r))
    r->spared_until = MAX(r->spared_until, s->now + TIME_AFTER_HANGUP / (nanoseconds)MAX(s->hangup_count, 1));
  if (r->connection->hung_up && s->now >= r->spared_until)
    pool_stop_job(s->pool, j, JOB_CLIENT_GONE);
  else if (s->now >= j->deadline)
    pool_stop_job(s->pool, j, JOB_PAST_DEADLINE);
  else if (s->stopping && s->now >= s->grace_ends)
    pool_stop_job(s->pool, j, JOB_SHUT_DOWN);
  else if (r->submission->stream_ended) /* if the job is still at work, a line found no memory */
    pool_stop_job(s->pool, j, JOB_OUT_OF_MEMORY);
}

static void on_job_done(service *s, submission *done) {
  request *r = done->owner;
  s->job_count--;
  if (!r) {
    submission_free(done);
    return;
  }
  assert(r->submission == done && r->is_in_pool);
  r->is_in_pool = false;
  if (is_suspended(r))
    resume(r);
}

void requests_exchange_jobs(service *s) {
  if (!s->job_count)
    return;
  job_list done = TAILQ_HEAD_INITIALIZER(done);
  pool_exchange(s->pool, &s->fresh_jobs, &done);
  for (job *j = TAILQ_FIRST(&done), *next; j; j = next) {
    next = TAILQ_NEXT(j, link);
    on_job_done(s, submission_of(j));
  }
}

/* REQUEST_REPLYING and REQUEST_STARVED */

/* The last line can be ready just before the job is back. Ending then would look like a reader's leaving. */
static ssize_t on_room_for_lines(void *its_request, uint64_t position, char *out, size_t room) {
  (void)position;
  request *r = its_request;
  if (r->connection->dropped)
    return MHD_CONTENT_READER_END_WITH_ERROR;
  submission *s = r->submission;
  if (submission_pull_lines(s, r->service->now)) {
    span piece = span_take(&s->unsent, MIN(room, s->unsent.size));
    memcpy(out, piece.bytes, piece.size);
    r->bytes_sent += piece.size;
    return (ssize_t)piece.size;
  }
  if (!r->is_in_pool)
    return s->stream_ended ? MHD_CONTENT_READER_END_OF_STREAM : MHD_CONTENT_READER_END_WITH_ERROR;
  suspend(r, REQUEST_STARVED);
  return 0;
}

/* The library calls this until the reply has begun. */
enum MHD_Result on_request(void *its_service, struct MHD_Connection *handle, const char *path,
                           const char *method, const char *version, const char *data, size_t *size,
                           void **context) {
  (void)its_service, (void)handle, (void)path;
  request *r = *context;
  if (!r || r->connection->dropped)
    return MHD_NO;
  switch (r->state) {
  case REQUEST_HEADERS:
    return on_headers(r, method, version);
  case REQUEST_BODY:
    if (!*size)
      return on_last_byte(r);
    on_bytes(r, data, *size);
    *size = 0;
    return MHD_YES;
  case REQUEST_READY:
    return reply_or_wait(r);
  default:
    return MHD_YES;
  }
}

/* Any state but a suspended one may end here. */
void on_request_end(void *its_service, struct MHD_Connection *handle, void **context,
                    enum MHD_RequestTerminationCode how) {
  (void)handle;
  service *s = its_service;
  request *r = *context;
  if (!r)
    return;
  assert(!is_suspended(r));
  /* With neither, the headers never ended, or the library itself refused them. */
  if (r->route || r->refusal)
    record_request(r, how == MHD_REQUEST_TERMINATED_COMPLETED_OK);
  if (r->is_in_pool) {
    r->submission->owner = NULL;
    pool_stop_job(s->pool, &r->submission->job, JOB_CLIENT_GONE);
  } else if (r->submission) {
    submission_free(r->submission);
  }
  upload_free(&r->upload);
  api_reply_free(&r->reply);
  s->open_count -= r->accepted;
  connection_allow_time(r->connection);
  *r = (request){.service = s, .connection = r->connection};
  *context = NULL;
}

/* What time does to each state. */

static void on_client_overdue(request *r) {
  r->read_too_slowly = r->state == REQUEST_REPLYING;
  if (is_being_read(r))
    cut_off(r, r->refusal ? r->refusal : API_REQUEST_TIMEOUT);
  else
    connection_drop(r->connection);
}

static void sweep(connection *c) {
  request *r = &c->request;
  if (r->is_in_pool)
    stop_job_if_unwanted(r);
  if (r->state == REQUEST_WAITING) {
    if (has_reply(r))
      resume(r);
  } else if (r->state == REQUEST_STARVED) {
    if (submission_pull_lines(r->submission, r->service->now))
      resume(r);
  } else if (connection_is_overdue(c)) {
    on_client_overdue(r);
  } else if (c->hung_up && (r->state == REQUEST_NONE || is_being_read(r))) {
    shutdown(c->socket, SHUT_RD); /* a new event, as the library misses an end that comes with data */
  }
}

void requests_sweep(service *s) {
  connections_note_hangups(s);
  connection *c;
  size_t waiting = 0;
  TAILQ_FOREACH (c, &s->connections, link)
    waiting += waits_after_hangup(&c->request);
  s->hangup_count = waiting ? MAX(waiting, s->hangup_count) : 0;
  TAILQ_FOREACH (c, &s->connections, link)
    sweep(c);
}

void requests_refuse_unfinished(service *s) {
  connection *c;
  TAILQ_FOREACH (c, &s->connections, link)
    if (is_being_read(&c->request))
      cut_off(&c->request, API_STOPPING);
}
