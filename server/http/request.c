/* The life of a request, from its connection's opening to its end, in the order of its states.
 *
 * Suspending and resuming a connection costs three system calls, more than all the rest of a small request.
 * So a request is at first only held: the library asks for its reply on every turn of the loop. The library
 * may close a held connection, and so a job can outlive its request. */
#include "server/http/request.h"

#include <assert.h>

/* A client that has closed only its sending side looks like one that has left, and this is its time. */
#define TIME_AFTER_HANGUP (100 * MILLISECOND)

/* Past this, the library may have left bytes in the socket, and no event will tell of them. */
enum { ONE_READ = 4096 };

static bool is_being_read(const request *r) {
  return r->state == REQUEST_HEADERS || r->state == REQUEST_BODY;
}

/* Ends the connection now, with a refusal unless that is NOT_REFUSED. */
static void cut_off(request *r, refusal why) {
  if (r->connection->dropped)
    return;
  if (why) {
    r->refusal = why;
    reply_send_raw(r);
  }
  connection_drop(r->connection);
}

static enum MHD_Result begin_reply(request *r) {
  r->state = REQUEST_REPLYING;
  r->service->turn_again = true;
  enum MHD_Result queued = reply_send(r);
  connection_allow_time(r->connection, r->reply.body_size);
  return queued;
}

/* REQUEST_NONE */

/* A surplus connection is refused once it has sent a request, unless that is a probe's. If the spares run
 * short, the oldest is refused without waiting for that. */
void on_connection(void *its_service, struct MHD_Connection *handle, void **context,
                   enum MHD_ConnectionNotificationCode event) {
  if (event == MHD_CONNECTION_NOTIFY_STARTED) {
    *context = connection_open(its_service, handle);
    connection *oldest = connection_in_the_way(its_service);
    if (oldest)
      cut_off(&oldest->request, oldest->request.state == REQUEST_REPLYING ? NOT_REFUSED : REFUSE_CONNECTION);
  } else if (*context) {
    connection_close(its_service, *context);
  }
}

void *on_request_line(void *its_service, const char *uri, struct MHD_Connection *handle) {
  (void)uri;
  service *s = its_service;
  connection *c = connection_of(handle);
  if (!c)
    return NULL;
  c->request.state = REQUEST_HEADERS;
  c->request.began = clock_now();
  c->request.upload.memory.quota = &s->request_memory;
  connection_admit_if_room(c);
  connection_allow_time(c, 0);
  return &c->request;
}

/* REQUEST_HEADERS */

static void copy_text(char *out, size_t size, const char *text) {
  size_t length = strnlen(text, size - 1);
  memcpy(out, text, length);
  out[length] = '\0';
}

/* A reply sent now would close the connection, and a client that is still sending might never see it. So
 * even a refusal waits for the body where it can. */
static enum MHD_Result on_headers(request *r, const char *path, const char *method) {
  copy_text(r->method, sizeof r->method, method);
  copy_text(r->path, sizeof r->path, path);
  r->state = REQUEST_BODY;
  bool refuse_at_once = headers_check(r, path);
  r->accepted = !r->refusal && !r->route->is_probe;
  r->service->open_count += r->accepted;
  return refuse_at_once ? begin_reply(r) : MHD_YES;
}

/* REQUEST_BODY */

static void on_bytes(request *r, const char *data, size_t size) {
  upload_add(r, data, size);
  connection_note_progress(r->connection, size);
  r->service->turn_again |= r->upload.received > ONE_READ;
  if (r->upload.received > 2 * r->service->settings->max_body_bytes)
    cut_off(r, r->refusal ? r->refusal : REFUSE_BODY_TOO_LARGE);
}

static enum MHD_Result on_last_byte(request *r) {
  service *s = r->service;
  if (r->refusal || r->is_preflight)
    return begin_reply(r);
  if (r->route->get)
    r->route->get(r);
  else
    r->job = query_make_job(r);
  if (!r->job)
    return begin_reply(r);
  TAILQ_INSERT_TAIL(&s->fresh_jobs, r->job, link);
  s->job_count++;
  s->held_count++;
  r->state = REQUEST_HELD;
  return MHD_YES;
}

/* REQUEST_HELD and REQUEST_SUSPENDED */

static void suspend_if_slow(request *r) {
  if (r->service->now - r->job->received < LONGEST_HOLD)
    return;
  MHD_suspend_connection(r->connection->handle);
  r->state = REQUEST_SUSPENDED;
  r->service->held_count--;
}

static void stop_job_if_unwanted(request *r) {
  service *s = r->service;
  job *j = r->job;
  if (r->connection->hung_up && s->now - j->received >= TIME_AFTER_HANGUP)
    pool_stop_job(s->pool, j, JOB_CLIENT_GONE);
  else if (s->now >= j->deadline)
    pool_stop_job(s->pool, j, JOB_PAST_DEADLINE);
  else if (s->stopping && s->now >= s->grace_ends)
    pool_stop_job(s->pool, j, JOB_SHUT_DOWN);
}

static void on_job_finished(service *s, job *j) {
  request *r = j->owner;
  s->job_count--;
  if (!r) {
    job_free(j);
    return;
  }
  assert(r->job == j && (r->state == REQUEST_HELD || r->state == REQUEST_SUSPENDED));
  if (r->state == REQUEST_SUSPENDED)
    MHD_resume_connection(r->connection->handle);
  else
    s->held_count--;
  r->state = REQUEST_READY;
  s->turn_again = true;
}

/* Gives the pool this turn's jobs, and takes back those that are finished. */
void requests_exchange_jobs(service *s) {
  if (!s->job_count)
    return;
  job_list finished = TAILQ_HEAD_INITIALIZER(finished);
  pool_exchange(s->pool, &s->fresh_jobs, &finished);
  for (job *j = TAILQ_FIRST(&finished), *next; j; j = next) {
    next = TAILQ_NEXT(j, link);
    on_job_finished(s, j);
  }
}

/* REQUEST_READY */

/* The job stays with the request, since the reply's memory is counted in its name. */
static enum MHD_Result reply_from_job(request *r) {
  job *j = r->job;
  histogram_add(&r->service->metrics.waits, j->waited);
  job_stop stop = j->stop;
  if (stop == JOB_CLIENT_GONE || (stop < JOB_FIRST_REFUSAL && j->reply.undecided))
    r->cancelled = stop;
  if (stop == JOB_CLIENT_GONE && !j->reply.status)
    return MHD_NO;
  if (stop == JOB_QUEUE_FULL && !j->reply.status)
    r->refusal = REFUSE_QUEUE_FULL;
  else if (!j->reply.status || j->reply.status == MHD_HTTP_SERVICE_UNAVAILABLE)
    r->refusal = j->memory.never_fits ? REFUSE_NEVER_FITS : REFUSE_OUT_OF_MEMORY;
  if (r->refusal != REFUSE_NEVER_FITS) {
    r->reply = j->reply;
    j->reply = (api_reply){0};
  }
  return begin_reply(r);
}

/* The library calls this in each of the states above. */
enum MHD_Result on_request(void *its_service, struct MHD_Connection *handle, const char *path,
                           const char *method, const char *version, const char *data, size_t *size,
                           void **context) {
  (void)its_service, (void)handle, (void)version;
  request *r = *context;
  if (!r || r->connection->dropped)
    return MHD_NO;
  switch (r->state) {
  case REQUEST_HEADERS:
    return on_headers(r, path, method);
  case REQUEST_BODY:
    if (!*size)
      return on_last_byte(r);
    on_bytes(r, data, *size);
    *size = 0;
    return MHD_YES;
  case REQUEST_HELD:
    suspend_if_slow(r);
    return MHD_YES;
  case REQUEST_READY:
    return reply_from_job(r);
  default:
    return MHD_YES;
  }
}

/* REQUEST_REPLYING, or any other state but a suspended one, ends here. */
void on_request_end(void *its_service, struct MHD_Connection *handle, void **context,
                    enum MHD_RequestTerminationCode how) {
  (void)handle;
  service *s = its_service;
  request *r = *context;
  if (!r)
    return;
  assert(r->state != REQUEST_SUSPENDED);
  if (r->state == REQUEST_HELD) {
    r->job->owner = NULL;
    r->cancelled = JOB_CLIENT_GONE;
    s->held_count--;
    pool_stop_job(s->pool, r->job, JOB_CLIENT_GONE);
  } else if (r->job) {
    job_free(r->job);
  }
  /* With neither, the headers never ended, or the library itself refused them. */
  if (r->route || r->refusal)
    record_request(r, how == MHD_REQUEST_TERMINATED_COMPLETED_OK);
  upload_free(&r->upload);
  api_reply_free(&r->reply);
  s->open_count -= r->accepted;
  connection_allow_time(r->connection, 0);
  *r = (request){.service = s, .connection = r->connection};
  *context = NULL;
}

/* What time does to each state. */
static void sweep(connection *c) {
  request *r = &c->request;
  if (r->state == REQUEST_HELD || r->state == REQUEST_SUSPENDED)
    stop_job_if_unwanted(r);
  else if (r->state == REQUEST_READY)
    return;
  else if (r->service->now >= c->deadline)
    cut_off(r, !is_being_read(r) ? NOT_REFUSED : r->refusal ? r->refusal : REFUSE_SLOW_CLIENT);
  else if (c->hung_up && r->state != REQUEST_REPLYING)
    shutdown(c->socket, SHUT_RD); /* a new event, as the library misses an end that comes with data */
}

void requests_sweep(service *s) {
  connections_note_hangups(s);
  connection *c;
  TAILQ_FOREACH (c, &s->connections, link)
    sweep(c);
}

void requests_refuse_unfinished(service *s) {
  connection *c;
  TAILQ_FOREACH (c, &s->connections, link)
    if (is_being_read(&c->request))
      cut_off(&c->request, REFUSE_STOPPING);
}
