/* Reads one grid that is written a row to a line, in characters or in values. */
#ifndef CORE_TEXT_ROWS_H
#define CORE_TEXT_ROWS_H

#include "core/text/sheet.h"
#include "core/text/split.h"

typedef struct {
  text_source source;
  int32_t rows, columns; /* as a header gives them; else 0 */
  const char *letters;   /* the format's own default cells, or NULL for the kind's */
} written_grid;

/* Tries each layout that could be meant. */
maze_status rows_read(reader *r, const written_grid *written, maze **out);

/* The sheet that one layout gives. Free it even after a refusal. */
maze_status rows_to_sheet(reader *r, const written_grid *written, const layout *rules, sheet *out);

/* The refusal of a row that does not match its header. */
maze_status rows_refuse_length(reader *r, const written_grid *written, int32_t row, size_t cells);

#endif
