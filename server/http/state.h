/* What the I/O thread knows: the service, its connections, and the one request that each carries at a time.
 * request.c takes a request through its states. The other files here each do one step, and never call back.
 */
#ifndef SERVER_HTTP_STATE_H
#define SERVER_HTTP_STATE_H

#include "server/access_log.h"
#include "server/http/address.h"
#include "server/http/metrics.h"
#include "server/http/submission.h"

#include <microhttpd.h>

#define STREAM_TYPE "application/x-ndjson"

enum { MAX_ID_LENGTH = 128 };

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
  size_t hangup_count; /* the most hung-up requests that have waited together, since none did */
  bool turn_again;     /* the library has more to do at once */

  nanoseconds next_sweep;
  bool stopping;
  nanoseconds grace_ends;

  uint64_t id_prefix, ids_made;
  metrics metrics;
} service;

typedef enum {
  REQUEST_NONE,
  REQUEST_HEADERS, /* its first line has come */
  REQUEST_BODY,
  REQUEST_READY,   /* for the library's next call, in which it is answered or begins to wait */
  REQUEST_WAITING, /* for its job to come back, or for its stream to begin */
  REQUEST_REPLYING,
  REQUEST_STARVED, /* its stream has nothing to send for the moment */
} request_state;

typedef struct {
  char *bytes;
  size_t size;
  reservation memory; /* what it holds is the capacity of `bytes` */
  uint64_t declared;  /* by Content-Length; UINT64_MAX for chunks */
  uint64_t received;  /* this counts what is only drained, too */
  bool is_form;
} upload;

typedef struct request {
  service *service;
  struct connection *connection;
  request_state state;
  nanoseconds began;
  const route *route;
  api_code refusal;
  bool accepted;     /* its headers passed, so a stop waits for it */
  bool is_preflight; /* CORS */
  bool takes_stream; /* by its Accept header */
  upload upload;
  submission *submission;
  bool is_in_pool;
  nanoseconds spared_until; /* even if its client has hung up */
  api_reply reply;
  uint64_t bytes_sent; /* of a body that the library was not given whole */
  bool read_too_slowly;
  char entity_tag[sizeof "\"0123456789abcdef\""]; /* for a built-in file; else empty */

  /* Copies, since the library may reuse its buffer before the request is logged. */
  char id[MAX_ID_LENGTH + 1], method[16], path[128];
} request;

typedef struct connection {
  struct MHD_Connection *handle;
  int socket;
  char client[ADDRESS_TEXT_SIZE];
  nanoseconds deadline; /* for the client's next move */
  uint64_t bytes_taken; /* by the client, when that was last looked at */
  bool hung_up;         /* the client sends no more, but may still be reading */
  bool is_surplus, dropped;
  TAILQ_ENTRY(connection) link;
  request request;
} connection;

static inline bool request_is_head(const request *r) {
  return strcmp(r->method, "HEAD") == 0;
}

/* NULL if the request has none of that name. */
static inline const char *request_header(const request *r, const char *name) {
  return MHD_lookup_connection_value(r->connection->handle, MHD_HEADER_KIND, name);
}

#endif
