/* The C library's ways to make a maze. */
#include "core/kinds.h"
#include "core/text/decode.h"
#include "core/text/lines.h"
#include "core/text/sheet_reader.h"

#include <stdlib.h>

static maze_status check_kind(maze_kind kind, maze **out, grid_error *fault) {
  *out = NULL;
  return kind_of(kind) ? MAZE_OK
                       : grid_refuse(fault, "bad-kind", -1, -1,
                                     "There is no kind of maze with the number %d.", (int)kind);
}

static maze_status report(maze_status status, const grid_error *fault, maze_error *error) {
  if (status == MAZE_BAD_INPUT && error) {
    *error = (maze_error){.code = fault->code, .row = fault->row, .column = fault->column};
    memcpy(error->detail, fault->detail, sizeof error->detail);
  }
  return status;
}

maze_status maze_new(maze_kind kind, const char *const *rows, size_t count, maze **out, maze_error *error) {
  grid_error fault;
  if (check_kind(kind, out, &fault) != MAZE_OK)
    return report(MAZE_BAD_INPUT, &fault, error);
  sheet_row *spans = calloc(count ? count : 1, sizeof *spans);
  if (!spans)
    return MAZE_OUT_OF_MEMORY;
  for (size_t i = 0; i < count; i++)
    spans[i].text = span_of(rows[i]);
  maze_status status = sheet_read(&(sheet){.rows = spans, .count = count},
                                  &(text_options){.has_kind = true, .kind = kind}, out, &fault);
  free(spans);
  return report(status, &fault, error);
}

maze_status maze_read(maze_kind kind, const char *text, size_t size, const maze_legend *legend, maze **out,
                      maze_error *error) {
  text_options options = {.has_kind = true, .kind = kind, .legend = legend ? *legend : (maze_legend){0}};
  text_error undecoded;
  decoded_text decoded;
  grid_error fault;
  if (check_kind(kind, out, &fault) != MAZE_OK)
    return report(MAZE_BAD_INPUT, &fault, error);
  maze_status status = text_decode(text, size, &decoded, &undecoded);
  if (status != MAZE_OK)
    return report(status, &undecoded.fault, error);
  sheet written;
  status = lines_find_grid((span){decoded.bytes, decoded.size}, &written, &fault);
  if (status == MAZE_OK)
    status = sheet_read(&written, &options, out, &fault);
  free(decoded.storage);
  return report(status, &fault, error);
}

bool maze_warning(const maze *grid, char sentence[MAZE_DETAIL_SIZE]) {
  return grid_warning(grid, sentence);
}
