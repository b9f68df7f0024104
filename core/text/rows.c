/* A grid is either a row a line or all on one line. Anything between the two is refused, because a header
 * with its numbers swapped, or a row that lost a cell to its neighbour, would be read as another maze. On one
 * line, the blanks are the only sign of where rows end, so they must agree with the header. */
#include "core/text/rows.h"

#include "core/kinds.h"
#include "core/text/alphabet.h"
#include "core/text/sheet_reader.h"

static size_t rows_cell_count(const maze *grid) {
  return (size_t)grid->rows * (size_t)grid->columns;
}

/* At a character that is no cell. */
static maze_status rows_refuse_character(const scanner *s, const maze *grid, size_t row, size_t column,
                                         grid_error *error) {
  span found = {s->at, utf8_read(s->at, s->end).size};
  return sheet_refuse_symbol(grid->kind, s->letters == kind_of(grid->kind)->letters, found, (int32_t)row,
                             (int32_t)column, error);
}

/* The fast way, for rows that are each a line break and then nothing but cells. False leaves the scanner. */
static bool rows_read_clean(scanner *s, maze *grid) {
  const char *letters = s->letters, *at = s->at, *end = s->end;
  ptrdiff_t columns = grid->columns;
  char *cells = grid->cells;
  for (int32_t row = grid->rows; row > 0; row--, at += columns, cells += columns) {
    at += at < end && *at == '\r';
    if (end - at <= columns || *at++ != '\n')
      return false;
    for (ptrdiff_t column = 0; column < columns; column++)
      if (!(cells[column] = letters[(uint8_t)at[column]]))
        return false;
  }
  if (at < end && *at != '\n' && *at != '\r')
    return false;
  s->at = at;
  s->line += (size_t)grid->rows;
  return true;
}

/* Moves the scanner from the row's beginning to its first surplus cell, or to just after its last. */
static maze_status rows_refuse_length(scanner *s, const maze *grid, int32_t row, size_t cells,
                                      grid_error *error) {
  size_t columns = (size_t)grid->columns;
  scan_to_cell(s, cells > columns ? columns : cells - 1);
  if (cells < columns)
    scan_cell(s);
  return sheet_refuse_length(grid, row, cells, error);
}

static maze_status rows_refuse_too_few(const scanner *s, const maze *grid, int32_t rows, grid_error *error) {
  return grid_refuse(error, "missing-rows", rows, -1, "The header says %d row%s, but %s after %d.",
                     grid->rows, sentence_plural((size_t)grid->rows),
                     s->at == s->end ? "the text ends" : "a number comes", rows);
}

static maze_status rows_read_by_line(scanner *s, maze *grid, grid_error *error) {
  size_t columns = (size_t)grid->columns;
  for (int32_t row = 0; row < grid->rows; row++) {
    scan_space(s);
    if (s->at == s->end || scan_at_digit(s))
      return rows_refuse_too_few(s, grid, row, error);
    scanner first = *s;
    size_t cells = scan_run(s, &grid->cells[row * grid->columns], columns);
    bool before_next_header = row == grid->rows - 1 && cells == columns && scan_at_digit(s);
    if (!scan_at_line_end(s) && !before_next_header)
      return rows_refuse_character(s, grid, (size_t)row, cells, error);
    if (cells != columns) {
      *s = first;
      return rows_refuse_length(s, grid, row, cells, error);
    }
  }
  return MAZE_OK;
}

/* Where the blanks fall in a grid that is on one line. */
typedef struct {
  size_t at_row_ends, within_rows;
  size_t joins_within_rows; /* places between two characters of a row that have none */
  size_t at_swapped_ends;   /* where rows would end if the header's numbers were swapped */
  size_t first_within;      /* the cell after the first of `within_rows` */
} gap_counts;

static gap_counts rows_count_gaps(scanner s, const maze *grid) {
  gap_counts gaps = {0};
  for (size_t cell = 1; cell < rows_cell_count(grid); cell++) {
    scan_cell(&s);
    bool gap = scan_blanks(&s), row_end = cell % (size_t)grid->columns == 0;
    if (gap && !row_end && gaps.within_rows++ == 0)
      gaps.first_within = cell;
    gaps.at_row_ends += gap && row_end;
    gaps.joins_within_rows += !gap && !row_end && !s.dots_unread;
    gaps.at_swapped_ends += gap && cell % (size_t)grid->rows == 0;
  }
  return gaps;
}

/* Checks the blanks of a grid whose cells are all on the scanner's line; `header` is just after its header.
 */
static maze_status rows_check_gaps(scanner *s, const scanner *header, const maze *grid, grid_error *error) {
  gap_counts gaps = rows_count_gaps(*s, grid);
  size_t rows = (size_t)grid->rows, columns = (size_t)grid->columns;
  if (gaps.at_row_ends == rows - 1 && gaps.within_rows == 0)
    return MAZE_OK;
  if (s->line != header->line)
    return rows_refuse_length(s, grid, 0, rows * columns, error);
  bool swapped = s->at != header->at && columns > 1 && gaps.at_swapped_ends == columns - 1 &&
                 gaps.at_row_ends + gaps.within_rows == columns - 1;
  if (swapped)
    return rows_refuse_length(s, grid, 0, rows, error);
  if (gaps.within_rows == 0 || gaps.joins_within_rows == 0)
    return MAZE_OK;
  scan_to_cell(s, gaps.first_within);
  return grid_refuse(error, "short-row", (int32_t)(gaps.first_within / columns), -1,
                     "A blank splits a row after %zu of its %zu cells. In a grid on one line, blanks go "
                     "between rows, or between all cells.",
                     gaps.first_within % columns, columns);
}

static maze_status rows_read_any_form(scanner *s, maze *grid, grid_error *error) {
  scanner header = *s;
  scan_space(s);
  scanner after = *s;
  size_t columns = (size_t)grid->columns, total = rows_cell_count(grid);
  size_t cells = scan_run(&after, grid->cells, total);
  bool stray = !scan_at_line_end(&after) && !scan_at_digit(&after);
  if (grid->rows > 1 && cells == total && !stray) {
    maze_status status = rows_check_gaps(s, &header, grid, error);
    if (status == MAZE_OK)
      *s = after;
    return status;
  }
  if (s->line != header.line || cells == columns || cells == 0)
    return rows_read_by_line(s, grid, error);
  if (stray) {
    *s = after;
    return rows_refuse_character(s, grid, cells / columns, cells % columns, error);
  }
  return grid_refuse(error, cells < total ? "missing-rows" : "extra-rows", -1, -1,
                     "The header says %d x %d, which is %zu cells, but its line goes on with %zu.",
                     grid->rows, grid->columns, total, cells);
}

/* As a judge's program would see it: up to the next number. */
static bool rows_have_g(scanner s) {
  while (s.at < s.end && !scan_at_digit(&s) && ascii_lower(*s.at) != 'g')
    s.at++;
  return s.at < s.end && !scan_at_digit(&s);
}

maze_status rows_read(scanner *s, const case_header *header, const text_options *options, maze **out,
                      grid_error *error) {
  const maze_legend *legend = &options->legend;
  bool has_legend = legend_has_symbols(legend) || legend_has_keys(legend);
  maze_kind kind = options_kind(options, !options->has_kind && rows_have_g(*s));
  alphabet own;
  maze_status status = has_legend ? alphabet_make(&own, legend, kind, NOTATION_CHARACTERS, error) : MAZE_OK;
  if (status == MAZE_OK)
    status = options_alloc(options, kind, (size_t)header->rows, (size_t)header->columns, out, error);
  if (status != MAZE_OK)
    return status;
  scanner rest = *s;
  rest.letters = legend_has_symbols(legend) ? own.letters : kind_of(kind)->letters;
  scanner first = rest;
  status = rows_read_clean(&rest, *out) ? MAZE_OK : rows_read_any_form(&rest, *out, error);
  if (status == MAZE_OK) {
    status = has_legend ? alphabet_finish(&own, out, error) : grid_finish(*out, error);
    if (status == MAZE_BAD_INPUT) {
      rest = first;
      scan_to_cell(&rest, error->column < 0 ? 0 : (size_t)(error->row * header->columns + error->column));
    }
  }
  rest.letters = s->letters;
  *s = rest;
  return status;
}
