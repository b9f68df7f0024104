/* Reads a text of mazes: cases of a header "N M [T]" and N rows, up to a terminator of zeros; one bare grid;
 * or a Moving AI map. docs/mazes.md lists the forms that are accepted. */
#ifndef CORE_TEXT_TEXT_H
#define CORE_TEXT_TEXT_H

#include "core/text/decode.h"
#include "core/text/options.h"

typedef struct {
  maze *grid;
  int32_t time; /* -1 where there is none */
  size_t line;  /* of its header, from 1 */
} text_case;

typedef struct {
  text_case *cases;
  size_t count;                   /* 0 for a text that is only a terminator */
  char warning[MAZE_DETAIL_SIZE]; /* ASCII, about the text as a whole, or empty; see also grid_warning */
} text_cases;

/* Reads what text_decode gave; `options` may be NULL. One bad case refuses the whole text and leaves nothing
 * to free. The error codes are those of sheet_read, and "no-cases", "bad-header", "extra-rows",
 * "one-line-grid", "missing-time", "conflicting-parameter" and "too-many-problems". */
maze_status text_read(const char *text, size_t size, const text_options *options, text_cases *out,
                      text_error *error);

/* Frees the list and its grids. To keep a grid, set it to NULL in the list first. */
void text_cases_free(text_cases *list);

#endif
