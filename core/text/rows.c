#include "core/text/rows.h"

#include "core/text/layout.h"
#include "core/text/making.h"

/* Filling out short rows may not make a small text into a large grid. */
enum { MOST_CELLS_A_BYTE = 64 };

typedef struct {
  size_t rows, bytes;
  size_t first_width; /* without any blanks that trail it */
  size_t widest;
  bool has_space;
} grid_shape;

static void measure(reader *r, const written_grid *written, const layout *rules, grid_shape *shape) {
  size_t columns = written->columns ? (size_t)written->columns : SIZE_MAX;
  for (row_cursor cursor = cursor_open(r, written->source, rules); cursor_next_row(&cursor);) {
    size_t width = 0, marked = 0, bytes = cursor.row.size;
    for (span found; cursor_next_symbol(&cursor, &found); width++)
      if (*found.bytes != ' ')
        marked = width + 1;
      else if (width < columns)
        shape->has_space = true;
    if (shape->rows++ == 0)
      shape->first_width = cursor.split == SPLIT_VALUES ? width : marked;
    if (width > shape->widest)
      shape->widest = width;
    shape->bytes += bytes + 1;
  }
}

maze_status rows_refuse_length(reader *r, const written_grid *written, int32_t row, size_t cells) {
  bool is_short = cells < (size_t)written->columns;
  const char *hint = is_short ? "A row cannot go on in the next line." : "Put each row on a line of its own.";
  if (row == 0 && cells == (size_t)written->rows)
    hint = "A header gives the rows first, then the columns.";
  return grid_refuse(r->fault, is_short ? READ_SHORT_ROW : READ_LONG_ROW, row, -1,
                     "The row has %zu cell%s, but the header says %d. %s", cells, sentence_plural(cells),
                     written->columns, hint);
}

static maze_status refuse_unequal(reader *r, const sheet *s, const grid_shape *shape, int32_t row,
                                  size_t cells) {
  if (!cells && !s->rows_apart)
    return grid_refuse(r->fault, READ_AMBIGUOUS, row, -1, "%s", EMPTY_LINE_SENTENCE);
  for (int32_t column = 0; row == 1 && !r->legend.rest && column < s->grid->columns; column++) {
    symbol name = symbol_name(&s->symbols, sheet_at(s, 0, column));
    if (legend_knows(&r->legend, span_of(name.text)))
      continue;
    char quoted[UTF8_NAME_SIZE];
    utf8_name_text(name.text, strlen(name.text), quoted);
    return grid_refuse(
        r->fault, READ_BAD_CHARACTER, 0, column,
        "Nothing names %s, and its row is not as long as the next. Remove any title or Markdown "
        "fence. A grid of numbers needs rows of one length, and wall or floor.",
        quoted);
  }
  bool first_is_odd = row == 1 && cells == shape->widest && shape->rows > 2;
  return grid_refuse(r->fault, READ_UNEQUAL_ROWS, row, -1,
                     "Row %d has %zu cell%s, but row 0 has %zu: all rows must be equally long.%s", row, cells,
                     sentence_plural(cells), shape->first_width,
                     first_is_odd ? " If row 0 is a title or a size, remove it." : "");
}

/* Spaces at the end of a row may have been stripped, if there are spaces at all. */
static bool fills_short_rows(const reader *r, const written_grid *written, const grid_shape *shape) {
  return (shape->has_space || r->legend.mentions[' ']) && (written->rows || !r->may_have_header);
}

/* Stores the cursor's row, and gives its width without the spaces that overhang the sheet. */
static maze_status fill_row(reader *r, sheet *s, row_cursor *cursor, int32_t row, size_t *width) {
  size_t columns = (size_t)s->grid->columns, column = 0;
  char *cells = &s->grid->cells[(size_t)row * columns];
  for (span found; cursor_next_symbol(cursor, &found); column++) {
    symbol_id id = sheet_symbol(r, s, found);
    if (!id)
      return sheet_refuse_symbol(r, found, row, (int32_t)column);
    if (column < columns)
      cells[column] = (char)id;
    if (column < columns || id != ' ')
      *width = column + 1;
  }
  if (column < columns)
    memset(cells + column, ' ', columns - column);
  s->has_values |= cursor->split >= SPLIT_BLANKS;
  return reader_poll(r, columns) ? MAZE_OK : MAZE_OUT_OF_MEMORY;
}

static maze_status fill(reader *r, const written_grid *written, const layout *rules, const grid_shape *shape,
                        sheet *s) {
  row_cursor cursor = cursor_open(r, written->source, rules);
  size_t columns = (size_t)s->grid->columns;
  for (int32_t row = 0; row < s->grid->rows && cursor_next_row(&cursor); row++) {
    size_t width = 0;
    maze_status status = fill_row(r, s, &cursor, row, &width);
    if (status != MAZE_OK)
      return status;
    if (width > columns || (width < columns && !fills_short_rows(r, written, shape)))
      return written->rows ? rows_refuse_length(r, written, row, width)
                           : refuse_unequal(r, s, shape, row, width);
  }
  if (r->stopped)
    return MAZE_OUT_OF_MEMORY;
  if (!written->rows || shape->rows == (size_t)written->rows)
    return MAZE_OK;
  return grid_refuse(r->fault, shape->rows < (size_t)written->rows ? READ_MISSING_ROWS : READ_EXTRA_ROWS,
                     s->grid->rows, -1, "The header says %d row%s, but the grid has %zu.", written->rows,
                     sentence_plural((size_t)written->rows), shape->rows);
}

maze_status rows_to_sheet(reader *r, const written_grid *written, const layout *rules, sheet *out) {
  sheet_open(r, out);
  out->letters = written->letters;
  out->exact = written->rows || written->source.by_cells;
  out->rows_apart = written->source.rows;
  grid_shape shape = {0};
  measure(r, written, rules, &shape);
  bool fills = fills_short_rows(r, written, &shape);
  size_t rows = shape.rows, columns = fills ? shape.widest : shape.first_width;
  if (written->rows) {
    rows = rows < (size_t)written->rows ? rows : (size_t)written->rows;
    columns = (size_t)written->columns;
  }
  if (written->rows && !rows)
    return grid_refuse(r->fault, READ_MISSING_ROWS, 0, -1, "The header says %d row%s, but none follows.",
                       written->rows, sentence_plural((size_t)written->rows));
  if (rows && !columns)
    return grid_refuse(r->fault, READ_EMPTY_GRID, 0, -1, "Row 0 has no cells: remove it or fill it in.");
  if (rows && columns > MOST_CELLS_A_BYTE * shape.bytes / rows) {
    if (written->rows && !fills)
      return rows_refuse_length(r, written, 0, shape.first_width);
    return grid_refuse(r->fault, written->rows ? READ_SHORT_ROW : READ_UNEQUAL_ROWS, 0, -1,
                       "Most of the %zu x %zu grid is missing from its rows. Write them out in full.", rows,
                       columns);
  }
  maze_status status = reader_alloc(r, rows, columns, reader_sheet_limit(r), &out->grid);
  return status == MAZE_OK ? fill(r, written, rules, &shape, out) : status;
}

/* The cell at fault; or the first surplus cell of the row at fault, or else its end; or the first cell. */
static const char *place_of(reader *r, const written_grid *written, const layout *rules, const sheet *s) {
  const grid_error *fault = r->fault;
  walk_cell place = {fault->row, fault->column};
  if (fault->row < 0)
    place = (walk_cell){0, 0};
  else if (fault->column < 0)
    place.column = s->grid && fault->row < s->grid->rows ? s->grid->columns : 0;
  else
    place = sheet_written_place(s, place);
  row_cursor cursor = cursor_open(r, written->source, rules);
  for (int32_t row = 0; row <= place.row; row++)
    if (!cursor_next_row(&cursor))
      return span_end(written->source.text);
  for (span found; place.column >= 0 && cursor_next_symbol(&cursor, &found);)
    place.column--;
  return cursor.place;
}

static maze_status read_in_layout(reader *r, const written_grid *written, const layout *rules, maze **out) {
  sheet s;
  reader_clear_error(r);
  maze_status status = rows_to_sheet(r, written, rules, &s);
  if (status == MAZE_OK)
    status = sheet_make_maze(r, &s, out);
  bool has_place = status == MAZE_BAD_INPUT && (!r->fault->field || r->fault->row >= 0);
  if (has_place && !written->source.rows)
    r->fault->at = place_of(r, written, rules, &s);
  sheet_close(r, &s);
  return status;
}

static bool has_three_walls_in_line(const maze *grid, int32_t down, int32_t across) {
  int32_t step = down * grid->columns + across;
  for (int32_t cell = 0; (cell = grid_find(grid, CELL_WALL, cell)) >= 0; cell++)
    if (cell / grid->columns + 2 * down < grid->rows && cell % grid->columns + 2 * across < grid->columns &&
        grid->cells[cell + step] == CELL_WALL && grid->cells[cell + 2 * step] == CELL_WALL)
      return true;
  return false;
}

/* The rival takes for cells the spaces or the empty lines that the likeliest layout skips. Three walls in
 * line across them show that they are only spacing. */
static maze_status rule_out_rival(reader *r, const written_grid *written, const layout_choice *choice,
                                  const maze *grid) {
  bool of_lines = choice->rival.split == choice->likeliest.split;
  if (!choice->in_doubt || has_three_walls_in_line(grid, of_lines, !of_lines))
    return MAZE_OK;
  maze *other = NULL;
  maze_status status = read_in_layout(r, written, &choice->rival, &other);
  reader_free(r, other);
  if (status != MAZE_OK)
    return status == MAZE_BAD_INPUT ? MAZE_OK : status;
  if (of_lines)
    return reader_refuse_ambiguous(
        r, "floor",
        "Every other line is empty. If those are rows of spaces, name the space in "
        "floor or wall; if not, remove them.");
  return reader_refuse_ambiguous(r, "separator",
                                 "Every other column is blank. Set separator to space if those only part the "
                                 "cells, or to none if they are cells.");
}

maze_status rows_read(reader *r, const written_grid *written, maze **out) {
  *out = NULL;
  layout_choice choice;
  maze_status status = layout_choose(r, written, &choice);
  if (status != MAZE_OK)
    return status;
  status = read_in_layout(r, written, &choice.likeliest, out);
  if (status == MAZE_OK) {
    status = rule_out_rival(r, written, &choice, *out);
    if (status != MAZE_OK)
      reader_free(r, *out);
    return status;
  }
  /* A refusal that lists symbols had rows of one length, so its layout was right. */
  if (status != MAZE_BAD_INPUT || !choice.has_rival || r->error->symbol_count)
    return status;
  grid_error first = *r->fault;
  status = read_in_layout(r, written, &choice.rival, out);
  if (status == MAZE_OK && choice.in_doubt) {
    reader_free(r, *out);
    status = MAZE_BAD_INPUT;
  }
  if (status == MAZE_BAD_INPUT && !r->error->symbol_count)
    *r->fault = first;
  return status;
}
