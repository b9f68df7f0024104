/* The operations, as bytes in and bytes out. The daemon and the command line both go through here, so the
 * two cannot disagree.
 *
 * A call has three stages: api_open decodes the request into independent tasks, api_run_task works on one
 * of them, and api_finish encodes the reply. The caller decides when, and on which threads.
 *
 * A caller that wants the result as a value calls api_conclude, and then the function for it in the
 * operation's own header, such as api_verify_result. */
#ifndef API_API_H
#define API_API_H

#include "core/kinds.h"

typedef struct api_operation api_operation;
typedef struct api_call api_call;
typedef struct api_error api_error; /* api/reply/error.h */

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

/* Everything that this points to must outlive the call. */
typedef struct {
  const char *body;
  size_t body_size;
  const api_parameter *parameters; /* the query string, or the command line's flags */
  size_t parameter_count;
  const api_limits *limits;
  uint64_t waited_ms; /* before api_open: a large grid whose time is up already is not even read */
  bool from_flags;    /* the parameters are a command's flags, and advice should be worded so */
  bool stream;        /* the reply is wanted as lines, while the tasks run */
  bool watched;       /* the reply is as usual, but api_stream_latest tells how the tasks are doing */
  bool statistics;    /* each result keeps a report on the methods that worked on it */
  bool for_display;   /* each result keeps its walk or its sentence, whatever the reply needs */
  /* If set, asked before memory for decoding or for the reply is taken, as in maze_limits. A refusal makes
   * the reply a 503. All of it has been given back when api_finish returns. */
  bool (*reserve_memory)(void *context, ptrdiff_t bytes);
  void *context;
} api_request;

enum { API_ANSWER_COUNT = 3 };

typedef struct {
  int status;               /* HTTP */
  const char *code;         /* of an error, static; else NULL */
  const char *content_type; /* static */
  const char *body;         /* always set, even out of memory; ends in a line break unless empty */
  size_t body_size;
  void *storage; /* free() this when done with `body` */
  char *warning; /* for the Maze-Warning header: ASCII, at most 512 bytes, from malloc; or NULL */
  uint32_t answers[KIND_COUNT][API_ANSWER_COUNT]; /* by maze_kind and maze_answer */
  uint32_t refused_problems;                      /* the entries of a batch that are errors */
  bool undecided; /* a limit left some part open, which may be why it is an error */
} api_reply;

/* Call once, before any thread starts. */
void api_init(void);

typedef struct {
  const char *name; /* it is served at POST /v1/<name> */
  const api_operation *operation;
} api_named_operation;

/* Ends with a NULL name. */
extern const api_named_operation api_operations[];

/* NULL if there is none of that name. */
const api_operation *api_find(const char *name);

/* A bad request gives a call with no tasks, whose reply is the error. NULL only when out of memory. */
api_call *api_open(const api_operation *operation, const api_request *request);

bool api_body_is_json(const api_call *call);

size_t api_task_count(const api_call *call);

/* Whether it asks for something of which the best so far is worth having, should it be cut short. */
bool api_is_anytime(const api_call *call);

/* The time that the request asks for, or the default; 0 for none. */
uint32_t api_timeout_ms(const api_call *call);

/* False when `limits->work` ran out or `limits->should_stop` said so first. Any task may be run again, from
 * its beginning, with other limits; what it learned is kept. Different tasks may run at the same time. */
bool api_run_task(api_call *call, size_t task, const maze_limits *limits);

/* Draws the result from the tasks, of which none may run any more. One that was not settled has timed out.
 * The functions that encode do this themselves if it has not been done. */
void api_conclude(api_call *call);

/* Why the request is refused, as far as the call has come; NULL if it is not. */
const api_error *api_error_of(const api_call *call);

/* The reply of a concluded call that is not refused, with its counts and nothing to free: it has no body. */
void api_summary(const api_call *call, api_reply *reply);

/* Encodes the reply, once. The call and its result stay. */
void api_encode(api_call *call, api_reply *reply);

/* Frees a call. */
void api_close(api_call *call);

/* api_encode, then api_close. */
void api_finish(api_call *call, api_reply *reply);

/* Streams. The lines are pulled, so the work never waits for a reader, and nothing piles up as text. One
 * thread at a time may pull, beside those that run tasks, settle them and conclude the call. */

/* False for a refused request, and for an operation that has no stream: encode those as usual. */
bool api_streams(const api_call *call);

/* Says that a task has had its last run, so that its line may go. Does nothing unless the call streams. */
void api_settle(api_call *call, size_t task);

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

/* An RFC 9457 reply for an error that the caller found itself. `detail` may hold any bytes. */
void api_error_reply(api_reply *reply, int status, const char *code, const char *detail);

void api_reply_free(api_reply *reply);

#endif
