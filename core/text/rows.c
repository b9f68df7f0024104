/* A grid is either a row a line or all on one line. Anything between the two is refused, because a header
 * with its numbers swapped, or a row that lost a cell to its neighbour, would be read as another maze. On one
 * line, the blanks are the only sign of where rows end, so they must agree with the header. */
#include "core/text/rows.h"

#include "core/grid.h"
#include "core/kinds.h"
#include "core/sentence.h"

#include <string.h>

static const char *rows_letters(const maze *grid) {
  return kind_of(grid->kind)->letters;
}

static size_t rows_cell_count(const maze *grid) {
  return (size_t)grid->rows * (size_t)grid->columns;
}

/* grid_finish, leaving the scanner at the cell at fault, or else at the grid's first. */
static maze_status rows_finish(scanner *s, const scanner *first, maze *grid, maze_error *error) {
  maze_status status = grid_finish(grid, error);
  if (status != MAZE_OK) {
    *s = *first;
    scan_to_cell(s, rows_letters(grid),
                 error->column < 0 ? 0 : (size_t)(error->row * grid->columns + error->column));
  }
  return status;
}

/* The fast way, for rows that are each a line break and then nothing but cells. False leaves the scanner. */
static bool rows_read_clean(scanner *s, maze *grid) {
  const char *letters = rows_letters(grid), *at = s->at, *end = s->end;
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
static void rows_point_at_length(scanner *s, const maze *grid, size_t cells) {
  size_t columns = (size_t)grid->columns;
  scan_to_cell(s, rows_letters(grid), cells > columns ? columns : cells - 1);
  if (cells < columns)
    scan_cell(s, rows_letters(grid));
}

static maze_status rows_refuse_length(scanner *s, const maze *grid, int32_t row, size_t cells,
                                      maze_error *error) {
  bool is_short = cells < (size_t)grid->columns;
  const char *hint = row == 0 && cells == (size_t)grid->rows
                         ? " A header gives the rows first, then the columns."
                     : is_short ? " A row cannot go on in the next line."
                                : " Put each row on a line of its own.";
  rows_point_at_length(s, grid, cells);
  return sentence_refuse(error, is_short ? "short-row" : "long-row", row, -1,
                         "The row has %zu cell%s, but the header says %d.%s", cells, sentence_plural(cells),
                         grid->columns, hint);
}

static maze_status rows_refuse_too_few(const scanner *s, const maze *grid, int32_t rows, maze_error *error) {
  return sentence_refuse(error, "missing-rows", rows, -1, "The header says %d row%s, but %s after %d.",
                         grid->rows, sentence_plural((size_t)grid->rows),
                         s->at == s->end ? "the text ends" : "a number comes", rows);
}

static maze_status rows_read_by_line(scanner *s, maze *grid, maze_error *error) {
  size_t columns = (size_t)grid->columns;
  for (int32_t row = 0; row < grid->rows; row++) {
    scan_space(s);
    if (s->at == s->end || scan_at_digit(s))
      return rows_refuse_too_few(s, grid, row, error);
    scanner first = *s;
    size_t cells = scan_run(s, rows_letters(grid), &grid->cells[row * grid->columns], columns).cells;
    bool before_next_header = row == grid->rows - 1 && cells == columns && scan_at_digit(s);
    if (!scan_at_line_end(s) && !before_next_header)
      return grid_refuse_character(grid->kind, s->at, s->end, row, (int32_t)cells, error);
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
} gap_census;

static gap_census rows_count_gaps(scanner s, const maze *grid) {
  gap_census census = {0};
  for (size_t cell = 1; cell < rows_cell_count(grid); cell++) {
    scan_cell(&s, rows_letters(grid));
    bool gap = scan_blanks(&s), row_end = cell % (size_t)grid->columns == 0;
    if (gap && !row_end && census.within_rows++ == 0)
      census.first_within = cell;
    census.at_row_ends += gap && row_end;
    census.joins_within_rows += !gap && !row_end && !s.dots_unread;
    census.at_swapped_ends += gap && cell % (size_t)grid->rows == 0;
  }
  return census;
}

/* Checks the blanks of a grid whose cells are all on the scanner's line; `header` is just after its header.
 */
static maze_status rows_check_gaps(scanner *s, const scanner *header, const maze *grid, maze_error *error) {
  gap_census gaps = rows_count_gaps(*s, grid);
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
  scan_to_cell(s, rows_letters(grid), gaps.first_within);
  return sentence_refuse(error, "short-row", (int32_t)(gaps.first_within / columns), -1,
                         "A blank splits a row after %zu of its %zu cells. In a grid on one line, blanks go "
                         "between rows, or between all cells.",
                         gaps.first_within % columns, columns);
}

static maze_status rows_read_any_form(scanner *s, maze *grid, maze_error *error) {
  scanner header = *s;
  scan_space(s);
  scanner after = *s;
  size_t columns = (size_t)grid->columns, total = rows_cell_count(grid);
  size_t cells = scan_run(&after, rows_letters(grid), grid->cells, total).cells;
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
    return grid_refuse_character(grid->kind, s->at, s->end, (int32_t)(cells / columns),
                                 (int32_t)(cells % columns), error);
  }
  return sentence_refuse(error, cells < total ? "missing-rows" : "extra-rows", -1, -1,
                         "The header says %d x %d, which is %zu cells, but its line goes on with %zu.",
                         grid->rows, grid->columns, total, cells);
}

maze_status rows_read_under_header(scanner *s, maze *grid, maze_error *error) {
  scanner first = *s;
  maze_status status = rows_read_clean(s, grid) ? MAZE_OK : rows_read_any_form(s, grid, error);
  return status == MAZE_OK ? rows_finish(s, &first, grid, error) : status;
}

/* With no header to count against, spaces that were meant as floor could vanish unnoticed. So in a grid that
 * has no dot, they must stand between all cells, of two rows or more. */
static maze_status bare_check_gaps(scanner *s, maze_kind kind, maze_error *error) {
  const char *letters = kind_of(kind)->letters;
  scanner rest = *s, first_gapped = *s;
  int32_t rows = 0, gapped_row = -1;
  bool all_spaced = true;
  for (; rest.at < rest.end; rows++, scan_space(&rest)) {
    scanner row = rest;
    cell_run run = scan_run(&rest, letters, NULL, 0);
    all_spaced &= run.gaps + 1 == run.cells;
    if (run.gaps > 0 && gapped_row < 0) {
      first_gapped = row;
      gapped_row = rows;
    }
  }
  if (gapped_row < 0 || (all_spaced && rows > 1))
    return MAZE_OK;
  int32_t column = 0;
  for (*s = first_gapped; scan_cell(s, letters);)
    column++;
  return grid_refuse_character(kind, s->at, s->end, gapped_row, column, error);
}

/* Counts the rows, and the cells of the first, and checks that there is nothing but cells. */
static maze_status bare_measure(scanner *s, maze_kind kind, size_t *rows, size_t *columns,
                                maze_error *error) {
  scanner rest = *s;
  bool gaps = false;
  for (*rows = *columns = 0; rest.at < rest.end; ++*rows, scan_space(&rest)) {
    cell_run run = scan_run(&rest, kind_of(kind)->letters, NULL, 0);
    if (!scan_at_line_end(&rest)) {
      *s = rest;
      return grid_refuse_character(kind, s->at, s->end, (int32_t)*rows, (int32_t)run.cells, error);
    }
    gaps |= run.gaps > 0;
    if (*rows == 0)
      *columns = run.cells;
  }
  return gaps && !memchr(s->at, '.', (size_t)(s->end - s->at)) ? bare_check_gaps(s, kind, error) : MAZE_OK;
}

static maze_status bare_fill(scanner *s, maze *grid, maze_error *error) {
  scanner first = *s;
  size_t columns = (size_t)grid->columns;
  for (int32_t row = 0; row < grid->rows; row++, scan_space(s)) {
    scanner row_start = *s;
    size_t cells = scan_run(s, rows_letters(grid), &grid->cells[row * grid->columns], columns).cells;
    if (cells != columns) {
      *s = row_start;
      rows_point_at_length(s, grid, cells);
      return grid_refuse_length(row, cells, columns, error);
    }
  }
  return rows_finish(s, &first, grid, error);
}

maze_status rows_read_bare(scanner *s, maze_kind kind, size_t max_cells, maze **out, maze_error *error) {
  *out = NULL;
  scan_space(s);
  size_t rows, columns;
  maze_status status = bare_measure(s, kind, &rows, &columns, error);
  if (status == MAZE_OK)
    status = grid_alloc(kind, rows, columns, max_cells, out, error);
  if (status == MAZE_OK)
    status = bare_fill(s, *out, error);
  if (status != MAZE_OK) {
    maze_free(*out);
    *out = NULL;
  }
  return status;
}
