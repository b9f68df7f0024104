/* What a file in operations/ gives, and what it is given. */
#ifndef API_OPERATION_H
#define API_OPERATION_H

#include "api/reply/path.h"
#include "api/request/fields.h"

typedef struct {
  span text;      /* no bytes if there is no id */
  bool is_number; /* `text` is its digits */
} api_id;

struct api_operation {
  size_t state_size; /* `state` is this many bytes, zeroed at first */
  bool raw_body;     /* the body is wanted as it came: not decoded, and never taken for JSON */

  /* Reads the request, and sets `task_count` if it is not 1. False, with `error` set, refuses the request. */
  bool (*open)(api_call *call, void *state);

  /* As api_run_task. It may run on several threads at once, or never, so it changes only its own task's
   * part of `state`. NULL if there are no tasks. */
  bool (*run)(const api_call *call, void *state, size_t task, const maze_limits *limits);

  /* Draws the result from what the tasks found, and fills in the counts and `undecided` of `reply`. False,
   * with `error` set, refuses the request. May be NULL. */
  bool (*conclude)(api_call *call, void *state);

  /* Writes the result to `out`, and fills in `reply` what applies of `content_type` (JSON unless set) and
   * `warning`. False, with `error` set, sends that instead. */
  bool (*write)(api_call *call, void *state);

  /* For an operation that streams: writes the members of one task's result, which may be unsettled, all but a
   * path, which it gives. It runs beside the other tasks and `conclude`, so it changes nothing. */
  reply_path (*write_line)(const api_call *call, const void *state, size_t task, json_writer *w);

  /* Frees what `state` holds. Called last, whatever went before; may be NULL. */
  void (*close)(void *state);
};

struct api_call {
  const api_operation *operation;
  api_request request;
  void *state;

  /* The body: a tree if it is JSON, which lasts only until `open` returns; else UTF-8 text with no BOM,
   * which lasts as long as the call. */
  const cJSON *json;
  const json_document *document; /* of `json`: read its arrays with json_items */
  span text;
  bool is_json;
  bool needs_no_time; /* its problems are read, and not solved */

  size_t task_count;
  uint32_t timeout_ms;
  api_id id;
  bool anytime;        /* as api_is_anytime */
  bool is_list;        /* each task has a result of its own, and a stream gives their indices */
  const char *warning; /* about a text as a whole, or NULL */
  bool concluded;
  struct api_stream *stream; /* NULL unless it streams or is watched */

  json_writer out;
  api_reply reply;
  api_error error;

  memory_account account; /* charge it in `open` and `write` for large blocks of your own */
  arena storage;
};

/* Whether the body is a bare JSON array of rows. */
bool api_body_is_grid(const api_call *call);

/* Fills `fields` (at most API_MAX_FIELDS) from the query, and from the body if it is JSON, which must then be
 * an object, or else rows for a first field of "grid". `id` and `timeout_ms` are not listed: this reads them
 * into the call. */
enum { API_MAX_FIELDS = 22 };
bool api_read_fields(api_call *call, api_field *fields, size_t count);

/* The same from `object`, or from the query alone if that is NULL. */
bool api_read_fields_of(api_call *call, const cJSON *object, api_field *fields, size_t count);

/* Keeps an `id` even when the fields beside it were refused, so that their error can carry it. */
bool api_read_id(api_call *call, const api_field *field, bool good_so_far, api_id *id, api_error *error);

/* An error unless the field is given. `example` is a value for it, as JSON. */
bool api_require(const api_field *field, const char *example, api_error *error);

/* Memory that lasts as long as the call. These set `error` when they fail, and are not for use in `run`. */
void *api_allocate(api_call *call, size_t count, size_t size);
bool api_keep(api_call *call, span *text); /* points `text` at a lasting copy, with a NUL after it */

/* Opens the reply's object, with the request's `id` in it. Close it with json_close; the last line break is
 * added for you. */
json_writer *api_begin_reply(api_call *call);

/* An "id" member, if there is an id. */
void api_put_id(json_writer *w, api_id id);

/* A "warnings" member with the grid's own warning and `other`, if there is either. Both may be NULL. */
void api_write_warnings(json_writer *w, const maze *grid, const char *other);

/* What `run` gives when its solver ended for this reason. */
static inline bool api_settled(maze_reason reason) {
  return reason != MAZE_REASON_WORK && reason != MAZE_REASON_TIMEOUT;
}

/* A reason's name for users, to whom spent work is a timeout. */
static inline const char *api_reason_name(maze_reason reason) {
  return maze_reason_name(reason == MAZE_REASON_WORK ? MAZE_REASON_TIMEOUT : reason);
}

#endif
