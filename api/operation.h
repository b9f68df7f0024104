/* What a file in operations/ gives, and what it is given. */
#ifndef API_OPERATION_H
#define API_OPERATION_H

#include "api/request/fields.h"

/* What follows the members of an entry. Either may be absent. */
typedef struct {
  const char *warning;
  span path; /* as moves */
} entry_rest;

struct api_operation {
  size_t state_size; /* `state` is this many bytes, zeroed at first */
  bool raw_body;     /* the body is wanted as it came: not decoded, and never taken for JSON */
  bool streams;      /* each task has an entry, which may go as a line */

  /* Reads the request, and sets `task_count`. False, with `error` set, refuses the request. */
  bool (*open)(api_call *call, void *state);

  /* As api_run_task. It may run on several threads at once, or never, so it changes only its own task's
   * part of `state` or entry. NULL if there are no tasks. */
  bool (*run)(const api_call *call, void *state, size_t task, const maze_limits *limits,
              const maze_runner *runner);

  /* Completes `result` from what the tasks found. False, with `error` set, refuses the request. May be NULL.
   */
  bool (*conclude)(api_call *call, void *state);

  /* Writes the result to `out`, and fills in `reply` what applies of `content_type` (JSON unless set) and
   * `warning`. False, with `error` set, sends that instead. */
  bool (*write)(api_call *call, void *state);

  /* For an operation that replies with entries_write: writes the members of an entry that
   * is no error. The entry may be unsettled. This runs
   * beside the other tasks and `conclude`, so it changes nothing. */
  entry_rest (*write_entry)(const api_call *call, const api_entry *entry, json_writer *w);

  /* Frees what `state` and the entries' answers hold. Called last, whatever went before; may be NULL. */
  void (*close)(api_call *call, void *state);
};

/* How a request's problems came, which is how their results go back. */
typedef enum { SHAPE_ONE, SHAPE_LIST, SHAPE_LINES } problem_shape;

struct api_call {
  const api_operation *operation;
  api_request request;
  void *state;

  /* The body: a tree if it is JSON, which lasts only until `open` returns; else UTF-8 text with no BOM,
   * which lasts as long as the call. */
  const cJSON *json;
  const json_document *document; /* of `json`: read its arrays with json_items */
  span text;

  api_id id;
  problem_shape shape;
  struct shared_grid *shared; /* a list's top-level grid, or NULL */
  bool keeps_grids;           /* even those that are made from it in a task */
  size_t task_count;
  uint32_t timeout_ms;
  bool anytime, finished;
  struct api_stream *stream; /* NULL unless one was opened */

  api_result result;
  api_error error;
  json_writer out;
  api_reply reply;

  memory_account account; /* charge it in `open` and `write` for large blocks of your own */
  arena storage;
};

/* Memory that lasts as long as the call. These set `error` when they fail, and are not for use in `run`. */
void *api_allocate(api_call *call, size_t count, size_t size);
bool api_keep(api_call *call, span *text); /* points `text` at a lasting copy, with a NUL after it */

/* False, with `error` set, if nobody waits for the reply any more. */
bool api_is_wanted(api_call *call);

/* Whether the body is a bare JSON array of rows. */
bool api_body_is_grid(const api_call *call);

/* Fills `fields` (at most API_MAX_FIELDS) from the parameters and the files, and from the body if it is JSON,
 * which must then be an object, or else rows for a first field of "grid". `id` and `timeout_ms` are not
 * listed: this reads them into the call. */
enum { API_MAX_FIELDS = 32 };
bool api_read_fields(api_call *call, api_field *fields, size_t count);

/* The same from `object`, or without the body if that is NULL. */
bool api_read_fields_of(api_call *call, const cJSON *object, api_field *fields, size_t count);

/* Keeps an `id` even when the fields beside it were refused, so that their error can carry it. */
bool api_read_id(api_call *call, const api_field *field, bool good_so_far, api_id *id, api_error *error);

/* Reads a field that holds the text of a file, into UTF-8 that lasts as long as the call. What cannot be
 * decoded stays as it is, for the reader of that text to find fault with. `*text` stays if it is absent. */
bool api_read_file(api_call *call, const api_field *field, span *text, api_error *error);

/* An error unless the field is given. `example` is a value for it, as JSON. */
bool api_require(const api_field *field, const char *example, api_error *error);

/* What `run` gives when its solver ended for this reason. */
static inline bool api_settled(maze_reason reason) {
  return reason != MAZE_REASON_WORK && reason != MAZE_REASON_TIMEOUT;
}

#endif
