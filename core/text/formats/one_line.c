/* On one line, the blanks are the only sign of where rows end, so they must agree with the header. Otherwise
 * a header with its numbers swapped, or a row that lost a cell to its neighbour, would be read as another
 * maze. */
#include "core/text/formats/one_line.h"

#include "core/text/making.h"

static const layout loose = {.split = SPLIT_LOOSE, .ellipses = true};

/* Where the blanks fall. */
typedef struct {
  size_t cells;
  size_t at_row_ends, within_rows;
  size_t joins_within_rows; /* places between two characters of a row that have none */
  size_t at_swapped_ends;   /* where rows would end if the header's numbers were swapped */
  size_t first_within;      /* the cell after the first of `within_rows` */
} gap_counts;

static gap_counts count_gaps(reader *r, const written_grid *written) {
  gap_counts gaps = {0};
  row_cursor cursor = cursor_open(r, written->source, &loose);
  cursor_next_row(&cursor);
  const char *after = NULL;
  for (span found; cursor_next_symbol(&cursor, &found); gaps.cells++, after = cursor.row.bytes) {
    if (!reader_poll(r, 0))
      break;
    bool gap = after && cursor.place > after, row_end = gaps.cells % (size_t)written->columns == 0;
    if (gap && !row_end && gaps.within_rows++ == 0)
      gaps.first_within = gaps.cells;
    gaps.at_row_ends += gap && row_end;
    gaps.joins_within_rows += cursor.place == after && !row_end;
    gaps.at_swapped_ends += gap && gaps.cells % (size_t)written->rows == 0;
  }
  return gaps;
}

bool one_line_holds_rows(reader *r, const written_grid *written) {
  return written->rows > 1 && count_gaps(r, written).cells > (size_t)written->columns;
}

static const char *place_of(reader *r, const written_grid *written, size_t cell) {
  row_cursor cursor = cursor_open(r, written->source, &loose);
  cursor_next_row(&cursor);
  span found;
  for (size_t i = 0; i <= cell && cursor_next_symbol(&cursor, &found);)
    i++;
  return cursor.place;
}

static maze_status check_gaps(reader *r, const written_grid *written, bool beside_header) {
  gap_counts gaps = count_gaps(r, written);
  size_t rows = (size_t)written->rows, columns = (size_t)written->columns, at_fault = columns;
  bool rows_apart = gaps.at_row_ends == rows - 1 && gaps.within_rows == 0;
  bool swapped = is_blank(take_character(&(span){written->source.text.bytes, written->source.text.size})) &&
                 columns > 1 && gaps.at_swapped_ends == columns - 1 &&
                 gaps.at_row_ends + gaps.within_rows == columns - 1;
  if (gaps.cells == rows * columns && rows_apart)
    return MAZE_OK;
  if (!beside_header) {
    rows_refuse_length(r, written, 0, gaps.cells);
  } else if (gaps.cells != rows * columns) {
    at_fault = 0;
    grid_refuse(r->fault, gaps.cells < rows * columns ? READ_MISSING_ROWS : READ_EXTRA_ROWS, -1, -1,
                "The header says %zu x %zu, which is %zu cells, but its line goes on with %zu.", rows,
                columns, rows * columns, gaps.cells);
  } else if (swapped) {
    rows_refuse_length(r, written, 0, rows);
  } else if (gaps.within_rows && gaps.joins_within_rows) {
    at_fault = gaps.first_within;
    grid_refuse(
        r->fault, READ_SHORT_ROW, (int32_t)(at_fault / columns), -1,
        "A blank splits a row after %zu of its %zu cells. In a grid on one line, blanks go between rows, "
        "or between all cells.",
        at_fault % columns, columns);
  } else {
    return MAZE_OK;
  }
  r->fault->at = place_of(r, written, at_fault);
  return MAZE_BAD_INPUT;
}

maze_status one_line_read(reader *r, const written_grid *written, bool beside_header, maze **out) {
  maze_status status = check_gaps(r, written, beside_header);
  if (status != MAZE_OK)
    return status;
  sheet s;
  status = rows_to_sheet(r, &(written_grid){.source = written->source}, &loose, &s);
  size_t at_fault = status == MAZE_BAD_INPUT && r->fault->column > 0 ? (size_t)r->fault->column : 0;
  if (status == MAZE_OK) {
    s.grid->rows = written->rows;
    s.grid->columns = written->columns;
    status = sheet_make_maze(r, &s, out);
    if (status == MAZE_BAD_INPUT && r->fault->column >= 0)
      at_fault = (size_t)r->fault->row * (size_t)written->columns + (size_t)r->fault->column;
  }
  if (status == MAZE_BAD_INPUT && (!r->fault->field || r->fault->row >= 0))
    r->fault->at = place_of(r, written, at_fault);
  sheet_close(r, &s);
  return status;
}
