/* From the bytes of a file or a request to UTF-8. */
#ifndef CORE_TEXT_DECODE_H
#define CORE_TEXT_DECODE_H

#include "core/text/text.h"

typedef struct {
  const char *bytes; /* no NUL follows them */
  size_t size;
  char *storage; /* free() this when done; NULL when `bytes` points into the input */
} decoded_text;

/* The most memory that text_decode will take. */
size_t text_decode_memory(const char *bytes, size_t size);

/* Drops a byte-order mark and a final Ctrl-Z, and turns UTF-16 into UTF-8. Other bytes pass unchecked. */
maze_status text_decode(const char *bytes, size_t size, decoded_text *text, text_error *error);

/* How many bytes of white space, in the judge text's wide sense, the decoded text begins with. */
size_t text_leading_space(const char *text, size_t size);

typedef struct {
  size_t line, column; /* from 1, the column in characters */
} text_place;

/* Where `at` is in the text. Lines end in LF, CRLF or CR. */
text_place text_place_of(const char *text, const char *at);

#endif
