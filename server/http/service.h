/* The HTTP daemon. One thread, the caller's, does all the I/O: it drives libmicrohttpd, hands bodies to the
 * pool and sends what comes back. Nothing here needs a lock. */
#ifndef SERVER_HTTP_SERVICE_H
#define SERVER_HTTP_SERVICE_H

#include "server/access_log.h"
#include "server/http/metrics.h"
#include "server/pool/pool.h"
#include "server/settings.h"

#include <microhttpd.h>

typedef struct service {
  const settings *settings;
  route routes[MAX_ROUTES];
  struct MHD_Daemon *daemon;
  pool *pool;
  access_log *log; /* NULL when it is off */
  memory_quota request_memory;
  int wake_descriptor;   /* an eventfd, for the pool and for signals */
  int hangup_descriptor; /* an epoll set that tells of clients that have hung up */

  TAILQ_HEAD(, connection) connections; /* the oldest first */
  size_t connection_count;
  size_t surplus_count; /* of those, the ones past the limit */

  nanoseconds now;     /* read at the start of each turn of the loop */
  job_list fresh_jobs; /* made in this turn */
  size_t job_count;    /* not yet back from the pool */
  size_t open_count;   /* requests accepted, and not yet answered */
  bool turn_again;     /* the library has more to do at once */

  nanoseconds next_sweep;
  bool stopping;
  nanoseconds grace_ends;

  uint64_t id_prefix, ids_made;
  metrics metrics;
} service;

/* Takes over `listener`. NULL, with errno set, on failure. */
service *service_start(const settings *s, int listener);

/* Serves until a signal asks it to stop, and then until the accepted requests are answered. */
void service_run(service *s);

void service_free(service *s);

#endif
