/* Starting the daemon, its loop, and stopping it. */
#include "server/http/service.h"

#include "server/http/request.h"
#include "server/signals.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/random.h>
#include <unistd.h>

/* How often deadlines are looked at: a job's, and otherwise only those of clients. */
#define BUSY_SWEEP (10 * MILLISECOND)
#define QUIET_SWEEP (100 * MILLISECOND)

/* When stopping: how long clients have to read their replies once the grace period is over, and how long
 * open connections then have to send a request and be refused rather than cut off. */
#define LAST_REPLIES SECOND
#define LAST_REFUSALS (100 * MILLISECOND)

static struct MHD_Daemon *start_daemon(service *s, int listener) {
  unsigned connection_limit = (unsigned)s->settings->max_connections + SPARE_CONNECTIONS;
  /* clang-format off */
  return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, s,
                          MHD_OPTION_LISTEN_SOCKET, listener,
                          MHD_OPTION_CONNECTION_LIMIT, connection_limit,
                          MHD_OPTION_NOTIFY_CONNECTION, on_connection, s,
                          MHD_OPTION_URI_LOG_CALLBACK, on_request_line, s,
                          MHD_OPTION_NOTIFY_COMPLETED, on_request_end, s,
                          MHD_OPTION_END);
  /* clang-format on */
}

static bool start_parts(service *s, int listener) {
  const settings *set = s->settings;
  if (s->wake_descriptor < 0 || s->hangup_descriptor < 0)
    return false;
  s->pool = pool_new(&(pool_config){.workers = (size_t)set->workers,
                                    .max_hard_jobs = (size_t)set->max_queue,
                                    .problem_memory = (size_t)set->max_problem_memory_bytes,
                                    .solver_memory = (size_t)set->max_solver_memory_bytes},
                     s->wake_descriptor);
  if (!s->pool || (set->access_log && !(s->log = access_log_start(STDOUT_FILENO))))
    return false;
  s->daemon = start_daemon(s, listener);
  return s->daemon != NULL;
}

service *service_start(const settings *set, int listener) {
  service *s = calloc(1, sizeof *s);
  if (!s)
    return NULL;
  s->settings = set;
  routes_list(s->routes);
  s->request_memory.capacity = (size_t)set->max_request_memory_bytes;
  s->request_memory.kept_for_small = s->request_memory.capacity / 8;
  s->wake_descriptor = signals_catch_for_service();
  s->hangup_descriptor = epoll_create1(EPOLL_CLOEXEC);
  TAILQ_INIT(&s->connections);
  TAILQ_INIT(&s->fresh_jobs);
  s->metrics.start_time = time(NULL);
  if (getrandom(&s->id_prefix, sizeof s->id_prefix, GRND_NONBLOCK) != sizeof s->id_prefix)
    s->id_prefix = (uint64_t)clock_now();

  if (start_parts(s, listener))
    return s;
  int error = errno;
  service_free(s);
  errno = error;
  return NULL;
}

void service_free(service *s) {
  if (s->daemon)
    MHD_stop_daemon(s->daemon);
  pool_free(s->pool);
  access_log_free(s->log);
  close(s->hangup_descriptor);
  free(s);
}

static nanoseconds time_to_sleep(service *s) {
  MHD_UNSIGNED_LONG_LONG library_ms;
  if (s->turn_again || (MHD_get_timeout(s->daemon, &library_ms) == MHD_YES && library_ms == 0))
    return 0;
  nanoseconds longest = s->job_count || s->stopping ? BUSY_SWEEP : s->connection_count ? QUIET_SWEEP : NEVER;
  return s->job_count && !pool_prepare_to_sleep(s->pool) ? 0 : longest;
}

static void sleep_until_needed(service *s) {
  nanoseconds longest = time_to_sleep(s);
  if (!longest)
    return;
  struct pollfd events[] = {
      {.fd = s->wake_descriptor, .events = POLLIN},
      {.fd = MHD_get_daemon_info(s->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, .events = POLLIN},
  };
  struct timespec timeout = clock_timespec(longest);
  if (ppoll(events, 2, longest == NEVER ? NULL : &timeout, NULL) > 0 && events[0].revents)
    eventfd_read(s->wake_descriptor, &(eventfd_t){0});
}

static void take_turn(service *s) {
  sleep_until_needed(s);
  s->now = clock_now();
  if (!s->stopping && signals_ask_to_stop()) {
    s->stopping = true;
    s->grace_ends = s->now + (nanoseconds)s->settings->grace_ms * MILLISECOND;
  }
  requests_exchange_jobs(s);
  s->turn_again = false;
  MHD_run(s->daemon);
  if (!TAILQ_EMPTY(&s->fresh_jobs))
    requests_exchange_jobs(s);
  if (s->now >= s->next_sweep) {
    requests_sweep(s);
    s->next_sweep = s->now + BUSY_SWEEP;
  }
}

/* The library aborts if it is stopped with a connection suspended. So every job must come back, which each
 * does soon after the grace period; only clients can be given up on. */
void service_run(service *s) {
  while (!s->stopping)
    take_turn(s);
  nanoseconds last_work = s->grace_ends;
  while (s->job_count || (s->open_count && s->now < last_work + LAST_REPLIES)) {
    if (s->job_count)
      last_work = MAX(last_work, s->now);
    take_turn(s);
  }
  nanoseconds end = s->now + LAST_REFUSALS;
  while (s->job_count || (s->connection_count && s->now < end))
    take_turn(s);
  requests_refuse_unfinished(s);
  MHD_run(s->daemon); /* a resumed connection counts as suspended until the library has run */
}
