/* The operations. The service and the commands both go through here, so the two cannot disagree.
 *
 *   api_open       reads a request, in JSON or text, into independent tasks
 *   api_run_task   works on one of them; the caller decides when, and on which threads
 *   api_finish     ends the work, and gives the result as a value
 *   api_close      frees the call
 *
 * api_encode turns a result into the bytes of a reply, and a stream gives it as lines while the tasks run. */
#ifndef API_API_H
#define API_API_H

#include "api/legend.h"
#include "api/reply/json_writer.h"
#include "api/result.h"

/* Call once, before any thread starts. */
void api_init(void);

typedef struct api_operation api_operation;

typedef struct {
  const char *name; /* it is served at POST /v1/<name> */
  const api_operation *operation;
} api_named_operation;

/* Ends with a NULL name. */
extern const api_named_operation api_operations[];

/* NULL if there is none of that name. */
const api_operation *api_find(const char *name);

/* What `mazed solve` runs: solve or batch, as the body asks, with the parameters "show" and "stats". */
extern const api_operation api_solve_command;

/* Requests. */

/* Zero means no limit. */
typedef struct {
  size_t max_cells;       /* in one grid */
  size_t max_problems;    /* in one request */
  size_t max_reply_bytes; /* past it, paths are left out; if that is not enough, the request is refused */
  size_t max_parse_bytes; /* memory for reading one request's JSON */
  uint32_t default_timeout_ms, max_timeout_ms;
} api_limits;

typedef struct {
  const char *name, *value; /* `value` may be NULL, as in "?witness" */
} api_parameter;

/* How the user wrote the parameters, and so how advice must spell them. */
typedef enum { API_QUERY, API_FLAGS } api_spelling;

/* The value of a text field, such as "moves", as the bytes of a file. */
typedef struct {
  const char *name;
  span contents;
} api_file;

/* Everything that this points to must outlive the call. */
typedef struct {
  const char *body;
  size_t body_size;
  const api_parameter *parameters;
  size_t parameter_count;
  api_spelling spelling;
  const api_file *files;
  size_t file_count;
  const api_limits *limits;
  uint64_t waited_ms; /* before api_open: a large grid whose time is up already is not even read */

  /* Either may be NULL. The first is polled between the mazes of a body, and true refuses the request. The
   * second is asked before memory for the request or its reply is taken, as in maze_limits; a refusal makes
   * the reply a 503. All of that memory has been given back when api_close returns. */
  bool (*is_abandoned)(void *context);
  bool (*reserve_memory)(void *context, ptrdiff_t bytes);
  void *context;
} api_request;

/* Calls. */

typedef struct api_call api_call;

/* A bad request gives a call with no tasks, whose result is the error. NULL only when out of memory. */
api_call *api_open(const api_operation *operation, const api_request *request);

/* What a scheduler needs to know of a call. */
typedef struct {
  size_t task_count;
  uint32_t timeout_ms; /* what the request asks for, or the default; 0 for none */
  bool anytime;        /* should it be cut short, the best so far is worth having */
} api_plan;

api_plan api_plan_of(const api_call *call);

/* False when `limits->work` ran out or `limits->should_stop` said so first. Any task may be run again, from
 * its beginning, with other limits; what it learned is kept. Different tasks may run at the same time.
 * `runner` lends the search more threads, and may be NULL. */
bool api_run_task(api_call *call, size_t task, const maze_limits *limits, const maze_runner *runner);

/* Says that a task has had its last run, so that a stream may send its line. */
void api_settle(api_call *call, size_t task);

/* No task may run any more, and one that was not settled has timed out. The result lasts until api_close, and
 * a second call gives it again. */
const api_result *api_finish(api_call *call);

/* Takes NULL. */
void api_close(api_call *call);

/* Replies. They outlive their calls. */

typedef struct {
  int status;               /* HTTP */
  const char *code;         /* of an error, static; else NULL */
  const char *content_type; /* static */
  const char *body;         /* always set, even out of memory; ends in a line break unless empty */
  size_t body_size;
  void *storage; /* from malloc, or NULL: what `body` points into */
  char *warning; /* for the Maze-Warning header: ASCII, at most 512 bytes, from malloc; or NULL */
} api_reply;

/* Encodes the result of a finished call, once. If that fails, the failure becomes the result's error. */
void api_encode(api_call *call, api_reply *reply);

/* The reply for an error that the caller found itself. `detail` may hold any bytes. */
void api_error_reply(api_reply *reply, api_code code, const char *detail);

void api_reply_free(api_reply *reply);

/* Streams. The lines are pulled, so the work never waits for a reader, and nothing piles up as text. One
 * thread at a time may pull, beside those that run tasks, settle them and finish the call. */

/* Call it before any task runs. False for a refused request, and for an operation that has no stream. */
bool api_stream_open(api_call *call);

/* They last until the next are pulled. */
typedef struct {
  const char *bytes;
  size_t size;
  bool last; /* the stream ends here: with {"done":true} or, out of memory, with an error, at any time */
} api_lines;

/* What is ready, if anything, in pieces of about 64 KiB. Only a path is cut in the middle of its line. */
api_lines api_stream_read(api_call *call);

/* One {"progress":{...}} line; nothing while a line is unfinished. */
api_lines api_stream_progress(api_call *call, uint64_t elapsed_ms);

typedef struct {
  size_t settled;       /* tasks */
  int32_t steps, bound; /* of the best walk that an unsettled task reported last; 0 if there is none */
} api_progress;

/* The same as a value, for a caller that pulls no lines. */
api_progress api_stream_latest(api_call *call);

#endif
