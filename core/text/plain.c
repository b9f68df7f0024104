#include "core/text/plain.h"

#include "core/kinds.h"
#include "core/text/split.h"

static bool copy_row(const char *letters, const char *row, char *cells, size_t columns) {
  for (size_t column = 0; column < columns; column++)
    if (!(cells[column] = letters[(uint8_t)row[column]]))
      return false;
  return true;
}

static bool has_g(span text) {
  return memchr(text.bytes, 'G', text.size) || memchr(text.bytes, 'g', text.size);
}

static maze *finish(const reader *r, maze *grid, bool copied) {
  if (copied && grid_finish(grid, NULL) == MAZE_OK)
    return grid;
  reader_free(r, grid);
  return NULL;
}

maze *plain_read_grid(reader *r) {
  if (!legend_is_empty(&r->options.legend))
    return NULL;
  size_t rows = 0, columns = 0;
  bool treasure = false;
  text_row row;
  for (text_source rest = r->source; source_take_row(&rest, &row); columns = row.text.size) {
    if (rows++ && row.text.size != columns)
      return NULL;
    treasure |= r->options.time_optional && has_g(row.text);
  }
  maze *grid;
  if (reader_alloc(r, rows, columns, r->options.max_cells, &grid) != MAZE_OK)
    return NULL;
  grid->kind = reader_kind(r, treasure);
  const char *letters = kind_of(grid->kind)->letters;
  bool copied = true;
  char *cells = grid->cells;
  for (text_source rest = r->source; copied && source_take_row(&rest, &row); cells += columns)
    copied = copy_row(letters, row.text.bytes, cells, columns);
  return finish(r, grid, copied);
}

maze *plain_read_case(reader *r, span *text, int32_t rows, int32_t columns) {
  size_t width = (size_t)columns, least_size = (size_t)rows * (width + 1);
  maze *grid;
  if (text->size < least_size || reader_alloc(r, (size_t)rows, width, r->options.max_cells, &grid) != MAZE_OK)
    return NULL;
  /* A G beyond these bytes is no cell of the kind that is then taken, so the general way settles it. */
  grid->kind = reader_kind(r, !r->options.has_kind && has_g((span){text->bytes, least_size}));
  const char *letters = kind_of(grid->kind)->letters, *at = text->bytes, *end = span_end(*text);
  bool copied = true;
  for (char *cells = grid->cells; copied && rows > 0; rows--, cells += width) {
    at += at < end && *at == '\r';
    copied = end - at > columns && *at == '\n' && copy_row(letters, at + 1, cells, width);
    at += copied ? width + 1 : 0;
  }
  span rest = {at, (size_t)(end - at)};
  grid = finish(r, grid, copied && span_at_line_end(rest));
  if (grid)
    *text = rest;
  return grid;
}
