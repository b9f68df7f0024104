/* Why a request, or one problem of a batch, is refused. It is sent as an RFC 9457 problem. */
#ifndef API_REPLY_ERROR_H
#define API_REPLY_ERROR_H

#include "api/reply/json_writer.h"
#include "core/maze.h"

enum { API_UNREADABLE = 400, API_INVALID = 422, API_INTERNAL = 500, API_UNAVAILABLE = 503 };

/* For when there is no memory to write an error in. */
#define API_OUT_OF_MEMORY_JSON                                                    \
  "{\"title\":\"Service Unavailable\",\"status\":503,\"code\":\"out-of-memory\"," \
  "\"detail\":\"There is not enough free memory for this request. Try again shortly.\"}"

/* api_fail clears the places; set those that apply after it. */
typedef struct api_error {
  int status;                          /* HTTP; 0 while nothing is wrong */
  const char *code;                    /* static and stable, such as "unknown-field" */
  char detail[512];                    /* what is wrong, where, and what to do */
  char pointer[128];                   /* a JSON pointer into the body, or "" */
  const char *parameter;               /* the query parameter at fault, or NULL */
  size_t case_number, line, column;    /* in a text, from 1; or 0 */
  int32_t cell_row, cell_column;       /* in the grid, from 0; or -1 */
  int32_t earlier_row, earlier_column; /* a cell that this one repeats; or -1 */
  span symbols,
      suggested; /* of a grid in another alphabet, as JSON that lasts as long as the call; or absent */
  bool values;   /* those symbols are values, and not characters */
} api_error;

/* All of these give false, so that `return api_fail(...)` reads well. */
bool api_fail(api_error *error, int status, const char *code, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool api_fail_memory(api_error *error);
bool api_fail_status(api_error *error, maze_status status); /* neither MAZE_OK nor MAZE_BAD_INPUT */
bool api_fail_reply_size(api_error *error, size_t limit);

/* Puts one more step in front of the pointer: errors are placed from the inside out. */
bool api_error_in_field(api_error *error, const char *name);
bool api_error_in_element(api_error *error, size_t index);

/* The RFC 9457 members, for an object that is open. */
void api_write_error(json_writer *w, const api_error *error);

/* An "error" member that holds them. */
void api_put_error(json_writer *w, const api_error *error);

/* A user's text made fit to stand in a sentence: cut short, with no control characters. */
typedef struct {
  char text[48];
} api_excerpt;
api_excerpt api_excerpt_of(span text);

#endif
