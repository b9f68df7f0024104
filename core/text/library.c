/* The C library's ways to make a maze. */
#include "core/kinds.h"
#include "core/text/decode.h"

#include <stdlib.h>

/* The sentence is cut between two characters, if it must be. */
static maze_status report(maze_status status, const grid_error *fault, maze_error *error) {
  if (status != MAZE_BAD_INPUT || !error)
    return status;
  *error = (maze_error){.code = read_code_name(fault->code), .row = fault->row, .column = fault->column};
  size_t size = strlen(fault->detail);
  while (size >= sizeof error->detail || (fault->detail[size] & 0xC0) == 0x80)
    size--;
  memcpy(error->detail, fault->detail, size);
  return status;
}

static maze_status read_source(const text_source *source, const text_options *options, maze **out,
                               maze_error *error) {
  text_error cause;
  maze_status status = kind_of(options->kind)
                           ? text_read_grid(source, options, out, &cause)
                           : grid_refuse(&cause.fault, READ_BAD_KIND, -1, -1,
                                         "There is no kind of maze with the number %d.", (int)options->kind);
  return report(status, &cause.fault, error);
}

maze_status maze_new(maze_kind kind, const char *const *rows, size_t count, maze **out, maze_error *error) {
  *out = NULL;
  text_row *spans = calloc(count ? count : 1, sizeof *spans);
  if (!spans)
    return MAZE_OUT_OF_MEMORY;
  for (size_t i = 0; i < count; i++)
    spans[i].text = span_of(rows[i]);
  maze_status status = read_source(&(text_source){.rows = spans, .count = count},
                                   &(text_options){.has_kind = true, .kind = kind}, out, error);
  free(spans);
  return status;
}

maze_status maze_read_sized(maze_kind kind, const char *text, size_t size, const maze_legend *legend,
                            size_t legend_size, maze **out, maze_error *error) {
  *out = NULL;
  text_options options = {.has_kind = true, .kind = kind};
  if (legend)
    memcpy(&options.legend, legend, legend_size < sizeof *legend ? legend_size : sizeof *legend);
  text_error undecoded;
  decoded_text decoded;
  maze_status status = text_decode(text, size, &decoded, &undecoded);
  if (status != MAZE_OK)
    return report(status, &undecoded.fault, error);
  status = read_source(&(text_source){.text = {decoded.bytes, decoded.size}}, &options, out, error);
  free(decoded.storage);
  return status;
}

/* What the dynamic linker finds, for a program that does not say how large its legend is. */
#undef maze_read
maze_status maze_read(maze_kind kind, const char *text, size_t size, const maze_legend *legend, maze **out,
                      maze_error *error) {
  return maze_read_sized(kind, text, size, legend, offsetof(maze_legend, other), out, error);
}

bool maze_warning(const maze *grid, char sentence[MAZE_DETAIL_SIZE]) {
  return grid_warning(grid, sentence);
}
