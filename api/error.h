/* Why a request, or one problem of a list, is refused. It is sent as an RFC 9457 problem. */
#ifndef API_ERROR_H
#define API_ERROR_H

#include "core/maze.h"
#include "core/read_errors.h"
#include "core/span.h"

/* X(name, code, HTTP status). The codes are stable, and docs/api.md lists them. */
#define API_ERRORS(X)                                      \
  X(INVALID_JSON, "invalid-json", 400)                     \
  X(TOO_DEEP, "too-deep", 400)                             \
  X(BAD_QUERY, "bad-query", 400)                           \
  X(BAD_HOST, "bad-host", 400)                             \
  X(BAD_FRAMING, "bad-framing", 400)                       \
  X(UNAUTHORIZED, "unauthorized", 401)                     \
  X(FOREIGN_ORIGIN, "foreign-origin", 403)                 \
  X(NOT_FOUND, "not-found", 404)                           \
  X(METHOD_NOT_ALLOWED, "method-not-allowed", 405)         \
  X(REQUEST_TIMEOUT, "request-timeout", 408)               \
  X(BODY_TOO_LARGE, "body-too-large", 413)                 \
  X(UNSUPPORTED_MEDIA_TYPE, "unsupported-media-type", 415) \
  X(UNKNOWN_FIELD, "unknown-field", 422)                   \
  X(REPEATED_FIELD, "repeated-field", 422)                 \
  X(MISSING_FIELD, "missing-field", 422)                   \
  X(UNKNOWN_PARAMETER, "unknown-parameter", 422)           \
  X(REPEATED_PARAMETER, "repeated-parameter", 422)         \
  X(INVALID_VALUE, "invalid-value", 422)                   \
  X(NOT_AN_OBJECT, "not-an-object", 422)                   \
  X(UNEXPECTED_TIME, "unexpected-time", 422)               \
  X(BAD_MOVE, "bad-move", 422)                             \
  X(WALKS_DISAGREE, "walks-disagree", 422)                 \
  X(NOT_ONE_CASE, "not-one-case", 422)                     \
  X(CANNOT_GENERATE, "cannot-generate", 422)               \
  X(GENERATE_TIMEOUT, "generate-timeout", 422)             \
  X(VERIFY_TIMEOUT, "verify-timeout", 422)                 \
  X(JSON_TOO_LARGE, "json-too-large", 422)                 \
  X(REPLY_TOO_LARGE, "reply-too-large", 422)               \
  X(REQUEST_TOO_LARGE, "request-too-large", 422)           \
  X(INTERNAL_ERROR, "internal-error", 500)                 \
  X(QUEUE_FULL, "queue-full", 503)                         \
  X(TOO_MANY_CONNECTIONS, "too-many-connections", 503)     \
  X(OUT_OF_MEMORY, "out-of-memory", 503)                   \
  X(STOPPING, "stopping", 503)

#define API_CODE(name, ...) API_##name,
typedef enum { API_NO_ERROR, READ_ERRORS(API_CODE) API_ERRORS(API_CODE) API_CODE_COUNT } api_code;
#undef API_CODE

const char *api_code_name(api_code code);
int api_code_status(api_code code);

/* The reader's errors come first, in their own order. */
static inline api_code api_code_of(read_code code) {
  return (api_code)code;
}

/* False where the service is at fault, and not the request. */
static inline bool api_code_blames_request(api_code code) {
  return api_code_status(code) < 500;
}

/* api_fail clears the places; set those that apply after it. */
typedef struct {
  api_code code;
  const char *parameter;               /* the query parameter at fault, or NULL */
  size_t case_number, line, column;    /* in a text, from 1; or 0 */
  int32_t cell_row, cell_column;       /* in the grid, from 0; or -1 */
  int32_t earlier_row, earlier_column; /* a cell that this one repeats; or -1 */
  /* Of a grid in another alphabet, as JSON that lasts as long as the call; or absent. */
  span symbols, suggested;
  bool values;       /* those symbols are values, and not characters */
  bool from_the_top; /* the pointer is whole: it leads to a field that a list's problems share */
  char pointer[128]; /* a JSON pointer into the body, or "" */
  char detail[512];  /* what is wrong, where, and what to do */
} api_error;

#define API_NO_CELLS .cell_row = -1, .cell_column = -1, .earlier_row = -1

/* An error is mostly room for its sentence, so one that is stored may end where that does. */
static inline size_t api_error_size(const api_error *error) {
  return offsetof(api_error, detail) + strlen(error->detail) + 1;
}

/* All of these give false, so that `return api_fail(...)` reads well. */
bool api_fail(api_error *error, api_code code, const char *format, ...) __attribute__((format(printf, 3, 4)));
bool api_fail_with(api_error *error, const api_error *cause);
bool api_fail_memory(api_error *error);
bool api_fail_status(api_error *error, maze_status status); /* neither MAZE_OK nor MAZE_BAD_INPUT */
bool api_fail_reply_size(api_error *error, size_t limit);

/* What api_fail_status sets, as a static value; NULL for MAZE_OK. */
const api_error *api_error_of_status(maze_status status);

/* Puts one more step in front of the pointer: errors are placed from the inside out. */
bool api_error_in_field(api_error *error, const char *name);
bool api_error_in_element(api_error *error, size_t index);

/* A user's text made fit to stand in a sentence: cut short, with no control characters. */
typedef struct {
  char text[48];
} api_excerpt;
api_excerpt api_excerpt_of(span text);

#endif
