/* One pass over a JSON text before cJSON reads it. The grammar is cJSON's: this stops only what cJSON would
 * let through or misread, and notes where the longest array is. */
#ifndef API_REQUEST_JSON_GUARD_H
#define API_REQUEST_JSON_GUARD_H

#include "api/error.h"

enum { JSON_MAX_DEPTH = 32 };

typedef struct {
  bool escaped_nul; /* some string holds \u0000 */
  bool unclosed;    /* a bracket is still open at the end */
  size_t lines;     /* the top-level values, which are objects on lines of their own if more than one */
  /* The longest array that is the top value or one of its members, with its brackets. */
  span array;
  size_t array_items;
} json_outline;

/* Looks at `text` from its first bracket, at `start`. */
bool json_guard(span text, size_t start, json_outline *outline, api_error *error);

static inline const char *json_skip_blanks(const char *at, const char *end) {
  while (at < end && *at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
    at++;
  return at;
}

#endif
