/* Writes compact JSON, or plain text, straight into one buffer. cJSON's printer is 70 times slower on a
 * long path, and would pass on bad UTF-8.
 *
 * Commas are put in for you. A failure sticks, and is looked at once, at the end:
 *
 *   json_open(w, '{');
 *   json_put_integer(w, "steps", 5);
 *   json_close(w, '}');
 */
#ifndef API_REPLY_JSON_WRITER_H
#define API_REPLY_JSON_WRITER_H

#include "api/memory.h"
#include "core/span.h"

#include <stdint.h>

typedef enum { JSON_WRITER_OK, JSON_WRITER_NO_MEMORY, JSON_WRITER_PAST_LIMIT } json_writer_state;

/* Zeroed, it is empty and has no limit. */
typedef struct {
  char *bytes; /* from malloc; not ended by a NUL */
  size_t size, capacity;
  size_t limit; /* 0 for none */
  memory_account *account;
  json_writer_state state;
} json_writer;

void json_writer_free(json_writer *w);

/* Forgets what was written, and any failure. */
void json_writer_rewind(json_writer *w);

/* Bytes as they are, with no comma. */
void json_raw(json_writer *w, const char *bytes, size_t size);

/* `bracket` is one of "{[", and of "}]". */
void json_open(json_writer *w, char bracket);
void json_close(json_writer *w, char bracket);

/* A key is one of ours, and needs no escapes. Inline, its length is known to the compiler. */
void json_key_span(json_writer *w, span key);

static inline void json_key(json_writer *w, const char *name) {
  json_key_span(w, span_of(name));
}

/* These take any bytes: what is not UTF-8 becomes U+FFFD. */
void json_span(json_writer *w, span text);
void json_string(json_writer *w, const char *text);

void json_integer(json_writer *w, int64_t value);
void json_boolean(json_writer *w, bool value);

/* [first,second] */
void json_pair(json_writer *w, int32_t first, int32_t second);

/* An array of a string a row. `characters` gives each cell's, and none of them needs an escape. */
void json_rows(json_writer *w, const char *cells, int32_t rows, int32_t columns, const char *characters);

/* A value that is JSON already. */
void json_encoded(json_writer *w, span value);

static inline void json_put_string(json_writer *w, const char *name, const char *text) {
  json_key(w, name);
  json_string(w, text);
}

static inline void json_put_span(json_writer *w, const char *name, span text) {
  json_key(w, name);
  json_span(w, text);
}

static inline void json_put_integer(json_writer *w, const char *name, int64_t value) {
  json_key(w, name);
  json_integer(w, value);
}

static inline void json_put_boolean(json_writer *w, const char *name, bool value) {
  json_key(w, name);
  json_boolean(w, value);
}

#endif
