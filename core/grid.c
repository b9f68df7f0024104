/* Makes mazes, and refuses what is not one. */
#include "core/grid.h"

#include "core/kinds.h"
#include "core/sentence.h"
#include "core/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int32_t grid_find(const maze *grid, char cell, int32_t from) {
  const char *found = memchr(grid->cells + from, cell, (size_t)(grid->rows * grid->columns - from));
  return found ? (int32_t)(found - grid->cells) : -1;
}

maze_status grid_alloc(maze_kind kind, size_t rows, size_t columns, size_t max_cells, maze **out,
                       maze_error *error) {
  *out = NULL;
  if (max_cells == 0 || max_cells > GRID_MAX_CELLS)
    max_cells = GRID_MAX_CELLS;
  if (rows == 0 || columns == 0)
    return sentence_refuse(error, "empty-grid", -1, -1, "The grid has no cells; it needs at least two.");
  if (rows > max_cells / columns)
    return sentence_refuse(error, "too-many-cells", -1, -1,
                           "The grid is %zu x %zu, and the limit is %zu cells.", rows, columns, max_cells);
  *out = malloc(sizeof **out + rows * columns);
  if (!*out)
    return MAZE_OUT_OF_MEMORY;
  **out = (maze){.kind = kind, .rows = (int32_t)rows, .columns = (int32_t)columns, .start = -1, .exit = -1};
  return MAZE_OK;
}

symbol grid_symbol(const maze *grid, char cell) {
  (void)grid;
  return (symbol){{(char)(cell & 0x7F)}};
}

/* Finds the first `cell`, and refuses a second unless `repeated_code` is NULL. */
static maze_status find_marked(const maze *grid, char cell, const char *name, const char *repeated_code,
                               int32_t *first, maze_error *error) {
  *first = grid_find(grid, cell, 0);
  int32_t columns = grid->columns, second = repeated_code ? grid_find(grid, cell, *first + 1) : -1;
  if (second < 0)
    return MAZE_OK;
  return sentence_refuse(error, repeated_code, second / columns, second % columns,
                         "There is a second %s at [%d,%d], after the one at [%d,%d]: keep one %s.", name,
                         second / columns, second % columns, *first / columns, *first % columns,
                         grid_symbol(grid, cell).text);
}

static maze_status refuse_no_end(const maze *grid, maze_error *error) {
  const problem_kind *kind = kind_of(grid->kind);
  int32_t door = grid_find(grid, CELL_DOOR('D' - 'A'), 0);
  int32_t lookalike = door >= 0 ? door : grid_find(grid, CELL_KEY('d' - 'a'), 0);
  if (lookalike < 0)
    return sentence_refuse(error, kind->end.missing_code, -1, -1, "The grid has no %s: mark a cell with %s.",
                           kind->end.name, grid_symbol(grid, kind->end.cell).text);
  int32_t row = lookalike / grid->columns, column = lookalike % grid->columns;
  return sentence_refuse(
      error, kind->end.missing_code, row, column,
      "The grid has no %s %s. If the %s at [%d,%d] is the exit of an exact-time maze, add time or find.",
      kind->end.name, grid_symbol(grid, kind->end.cell).text, grid_symbol(grid, grid->cells[lookalike]).text,
      row, column);
}

maze_status grid_finish(maze *grid, maze_error *error) {
  const problem_kind *kind = kind_of(grid->kind);
  maze_status status = find_marked(grid, CELL_START, "start", "two-starts", &grid->start, error);
  if (grid->start < 0)
    return sentence_refuse(error, "no-start", -1, -1, "The grid has no start: mark one cell with %s.",
                           grid_symbol(grid, CELL_START).text);
  if (status != MAZE_OK || grid->goal == GOAL_KEYS)
    return status;
  int32_t end;
  status = find_marked(grid, kind->end.cell, kind->end.name, kind->end.repeated_code, &end, error);
  grid->exit = kind->end.repeated_code ? end : -1;
  return end < 0 ? refuse_no_end(grid, error) : status;
}

/* Published solutions disagree on whether a door with no key is open. */
bool grid_warning(const maze *grid, char sentence[MAZE_DETAIL_SIZE]) {
  char keyless[CELL_LETTERS];
  int count = 0;
  for (int letter = 0; letter < kind_of(grid->kind)->key_letters; letter++)
    if (grid_find(grid, CELL_DOOR(letter), 0) >= 0 && grid_find(grid, CELL_KEY(letter), 0) < 0)
      keyless[count++] = CELL_DOOR(letter);
  if (count == 0)
    return false;
  char list[MAZE_DETAIL_SIZE - 64] = "";
  for (int i = 0; i < count; i++) {
    size_t used = strlen(list);
    const char *separator = i == 0 ? "" : i < count - 1 ? ", " : " and ";
    snprintf(list + used, sizeof list - used, "%s%s", separator, grid_symbol(grid, keyless[i]).text);
  }
  snprintf(sentence, MAZE_DETAIL_SIZE,
           count == 1 ? "Door %s has no key in the maze, so it stays shut."
                      : "Doors %s have no key in the maze, so they stay shut.",
           list);
  return true;
}

static const char *likely_cause(maze_kind kind, const char *at, const char *end) {
  int32_t code = utf8_read(at, end).code;
  if (code == UTF8_INVALID)
    return " Save the text as UTF-8.";
  if (code == 0)
    return " If the text is UTF-16, save it as UTF-8 or with a byte-order mark.";
  if (code == ' ')
    return " Write floor as '.', with nothing between cells.";
  if (code == '\n' || code == '\r')
    return " Give each row as a string of its own.";
  if (code == '\\')
    return " If it stands for a line break, use a real one.";
  if (code >= 0xFF01 && code <= 0xFF5E)
    return " It is a full-width form: type the ASCII one.";
  if (kind_of(kind)->timed && kind_of(kind_implied(false))->letters[(uint8_t)*at])
    return " For a keys-doors maze, leave out time.";
  return "";
}

maze_status grid_refuse_character(maze_kind kind, const char *at, const char *end, int32_t row,
                                  int32_t column, maze_error *error) {
  char name[UTF8_NAME_SIZE];
  utf8_name(at, end, name);
  return sentence_refuse(error, "bad-character", row, column, "The cell at [%d,%d] is %s, but %s.%s", row,
                         column, name, kind_of(kind)->letters_prose, likely_cause(kind, at, end));
}

maze_status grid_refuse_length(int32_t row, size_t cells, size_t columns, maze_error *error) {
  return sentence_refuse(error, "unequal-rows", row, -1,
                         "Row %d has %zu cell%s, but row 0 has %zu: all rows must be equally long.", row,
                         cells, sentence_plural(cells), columns);
}

/* Counts the cells of row `index`, and stores as many as there is room for. */
static maze_status translate_row(maze_kind kind, grid_row row, int32_t index, char *cells, size_t room,
                                 size_t *count, maze_error *error) {
  const char *letters = kind_of(kind)->letters, *at = row.bytes, *end = at + row.size;
  while (end > at && (end[-1] == '\n' || end[-1] == '\r'))
    end--;
  size_t column = 0;
  while (at < end) {
    char letter = letters[(uint8_t)*at];
    if (letter) {
      if (column < room)
        cells[column] = letter;
      column++;
      at++;
      continue;
    }
    utf8_character character = utf8_read(at, end);
    if (character.code != UTF8_ELLIPSIS)
      return grid_refuse_character(kind, at, end, index, (int32_t)column, error);
    for (int dot = 0; dot < 3; dot++, column++)
      if (column < room)
        cells[column] = '.';
    at += character.size;
  }
  *count = column;
  return MAZE_OK;
}

static maze_status fill_grid(maze *grid, const grid_row *rows, maze_error *error) {
  size_t columns = (size_t)grid->columns;
  for (int32_t row = 0; row < grid->rows; row++) {
    size_t count = 0;
    maze_status status =
        translate_row(grid->kind, rows[row], row, &grid->cells[row * grid->columns], columns, &count, error);
    if (status != MAZE_OK)
      return status;
    if (count != columns)
      return grid_refuse_length(row, count, columns, error);
  }
  return grid_finish(grid, error);
}

maze_status grid_from_rows(maze_kind kind, const grid_row *rows, size_t count, size_t max_cells, maze **out,
                           maze_error *error) {
  *out = NULL;
  size_t columns = 0;
  maze_status status = count ? translate_row(kind, rows[0], 0, NULL, 0, &columns, error) : MAZE_OK;
  if (status != MAZE_OK)
    return status;
  if (count && !columns)
    return sentence_refuse(error, "empty-grid", 0, -1, "Row 0 has no cells: remove it or fill it in.");
  status = grid_alloc(kind, count, columns, max_cells, out, error);
  if (*out)
    status = fill_grid(*out, rows, error);
  if (status != MAZE_OK) {
    maze_free(*out);
    *out = NULL;
  }
  return status;
}

maze_status maze_new(maze_kind kind, const char *const *rows, size_t count, maze **out, maze_error *error) {
  *out = NULL;
  if (!kind_of(kind))
    return sentence_refuse(error, "bad-kind", -1, -1, "There is no kind of maze with the number %d.",
                           (int)kind);
  grid_row *spans = calloc(count ? count : 1, sizeof *spans);
  if (!spans)
    return MAZE_OUT_OF_MEMORY;
  for (size_t i = 0; i < count; i++)
    spans[i] = (grid_row){rows[i], strlen(rows[i])};
  maze_status status = grid_from_rows(kind, spans, count, 0, out, error);
  free(spans);
  return status;
}

void maze_free(maze *grid) {
  free(grid);
}
