/* From the bytes of a file or a request to UTF-8. */
#ifndef CORE_TEXT_DECODE_H
#define CORE_TEXT_DECODE_H

#include "core/text/options.h"
#include "core/text/sheet.h"

enum { TEXT_DETAIL_SIZE = MAZE_DETAIL_SIZE + 128 };

typedef struct {
  grid_error fault;
  sheet grid;                    /* the text of the grid at fault; empty if there is none */
  text_options options;          /* what it was read with, its header included */
  size_t case_number;            /* from 1; 0 where none applies */
  size_t line, column;           /* from 1, the column in characters; 0 where none applies */
  char detail[TEXT_DETAIL_SIZE]; /* valid UTF-8 that names the case, line and column itself */
} text_error;

typedef struct {
  const char *bytes; /* no NUL follows them */
  size_t size;
  char *storage; /* free() this when done; NULL when `bytes` points into the input */
} decoded_text;

/* The most memory that text_decode will take. */
size_t text_decode_memory(const char *bytes, size_t size);

/* Drops a byte-order mark and a final Ctrl-Z, and turns UTF-16 into UTF-8. Other bytes pass unchecked. The
 * one error code is "bad-encoding". */
maze_status text_decode(const char *bytes, size_t size, decoded_text *text, text_error *error);

/* How many bytes of white space, in the judge text's wide sense, the decoded text begins with. */
size_t text_leading_space(const char *text, size_t size);

#endif
