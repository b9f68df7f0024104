/* A connection, and the one request that it carries at a time. request.c takes it through its states; the
 * other files here each do one step for it, and never call back. */
#ifndef SERVER_HTTP_REQUEST_H
#define SERVER_HTTP_REQUEST_H

#include "core/span.h"
#include "server/http/address.h"
#include "server/http/service.h"

#define STREAM_TYPE "application/x-ndjson"

enum { MAX_ID_LENGTH = 128 };

typedef enum {
  REQUEST_NONE,
  REQUEST_HEADERS, /* its first line has come */
  REQUEST_BODY,
  REQUEST_WAITING, /* for the pool, which has its job */
  REQUEST_READY,   /* the job has come back, or its stream may begin */
  REQUEST_REPLYING,
  REQUEST_STARVED, /* its stream has nothing to send for the moment */
} request_state;

typedef struct {
  char *bytes;
  size_t size;
  memory_share memory; /* what it holds is the capacity of `bytes` */
  uint64_t declared;   /* by Content-Length; UINT64_MAX for chunks */
  uint64_t received;   /* this counts what is only drained, too */
  struct form *form;   /* for a multipart body */
} upload;

typedef struct {
  bool ended;
  span unsent;               /* of what the call gave last */
  nanoseconds last_progress; /* since the request's last byte */
} stream;

typedef struct request {
  service *service;
  struct connection *connection;
  request_state state;
  nanoseconds began;
  const route *route;
  refusal refusal;
  bool accepted;     /* its headers passed, so a stop waits for it */
  bool is_preflight; /* CORS */
  bool takes_stream; /* by its Accept header */
  upload upload;
  job *job;
  bool job_is_in_pool;
  api_reply reply;
  stream stream;       /* in place of the reply's body */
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

/* request.c: the library's callbacks, and what the loop calls. */
void on_connection(void *its_service, struct MHD_Connection *handle, void **context,
                   enum MHD_ConnectionNotificationCode event);
void *on_request_line(void *its_service, const char *target, struct MHD_Connection *handle);
enum MHD_Result on_request(void *its_service, struct MHD_Connection *handle, const char *path,
                           const char *method, const char *version, const char *data, size_t *size,
                           void **context);
void on_request_end(void *its_service, struct MHD_Connection *handle, void **context,
                    enum MHD_RequestTerminationCode how);
void requests_exchange_jobs(service *s);
void requests_sweep(service *s);
void requests_refuse_unfinished(service *s);

/* connection.c */
connection *connection_open(service *s, struct MHD_Connection *handle);
void connection_close(service *s, connection *c);
connection *connection_of(struct MHD_Connection *handle);
void connection_allow_time(connection *c);
void connection_note_upload(connection *c, uint64_t bytes);
nanoseconds connection_time_since_data(const connection *c);
bool connection_is_overdue(connection *c);
void connection_admit_if_room(connection *c);
connection *connection_in_the_way(service *s); /* the oldest surplus one, if the spares run short */
void connection_drop(connection *c);
void connections_note_hangups(service *s);

/* headers.c. The second is true if the refusal is to be sent without reading the body. */
void headers_read_target(request *r, const char *target);
bool headers_check(request *r);

/* access.c */
bool access_is_granted(const settings *s, const char *path, span authorization);
const char *access_allowed_origin(const request *r);

/* upload.c */
refusal upload_expect_form(request *r);
void upload_add(request *r, const char *data, size_t size);
void upload_end(request *r);
void upload_free(upload *u);

/* query.c. NULL leaves the request with a refusal. */
job *query_make_job(request *r);

/* stream.c. The first is false if nothing can be sent yet. */
bool stream_fill(request *r);
size_t stream_copy(request *r, char *out, size_t room);

/* record.c: to the log and the metrics. */
void record_request(request *r, bool delivered);

/* reply.c */
void reply_with_text(request *r, const char *content_type, char *text, size_t size);
enum MHD_Result reply_send(request *r);
enum MHD_Result reply_send_stream(request *r, MHD_ContentReaderCallback read);
void reply_send_raw(request *r);

#endif
