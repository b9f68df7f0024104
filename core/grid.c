/* Makes mazes, and refuses what is not one. */
#include "core/grid.h"

#include "core/kinds.h"
#include "core/rooms.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

maze_status grid_refuse(grid_error *error, read_code code, int32_t row, int32_t column, const char *format,
                        ...) {
  if (!error)
    return MAZE_BAD_INPUT;
  *error = (grid_error){.code = code, .row = row, .column = column, .earlier_row = -1, .earlier_column = -1};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->detail, sizeof error->detail, format, arguments);
  va_end(arguments);
  return MAZE_BAD_INPUT;
}

int32_t grid_find(const maze *grid, char cell, int32_t from) {
  const char *found = memchr(grid->cells + from, cell, (size_t)(grid->rows * grid->columns - from));
  return found ? (int32_t)(found - grid->cells) : -1;
}

maze_status grid_check_size(size_t rows, size_t columns, size_t max_cells, grid_error *error) {
  if (max_cells == 0 || max_cells > GRID_MAX_CELLS)
    max_cells = GRID_MAX_CELLS;
  if (rows == 0 || columns == 0)
    return grid_refuse(error, READ_EMPTY_GRID, -1, -1, "The grid has no cells; it needs at least two.");
  if (rows > max_cells / columns)
    return grid_refuse(error, READ_TOO_MANY_CELLS, -1, -1,
                       "The grid is %zu x %zu, and the limit is %zu cells.", rows, columns, max_cells);
  return MAZE_OK;
}

maze_status grid_alloc(maze_kind kind, size_t rows, size_t columns, size_t max_cells, maze **out,
                       grid_error *error) {
  *out = NULL;
  if (grid_check_size(rows, columns, max_cells, error) != MAZE_OK)
    return MAZE_BAD_INPUT;
  *out = malloc(sizeof **out + rows * columns);
  if (!*out)
    return MAZE_OUT_OF_MEMORY;
  **out = (maze){.kind = kind, .rows = (int32_t)rows, .columns = (int32_t)columns, .start = -1, .exit = -1};
  return MAZE_OK;
}

static const char *find_spelling(const char *bytes, size_t size, char cell) {
  for (const char *entry = bytes; entry < bytes + size; entry += strlen(entry) + 1)
    if (*entry == cell)
      return entry + 1;
  return NULL;
}

void spelling_add(grid_spelling *spelling, char cell, const symbol *name) {
  if (!name->text[0] || find_spelling(spelling->bytes, spelling->size, cell))
    return;
  size_t size = strlen(name->text) + 1;
  assert(spelling->size + 1 + size <= sizeof spelling->bytes);
  spelling->bytes[spelling->size] = cell;
  memcpy(spelling->bytes + spelling->size + 1, name->text, size);
  spelling->size += 1 + size;
}

bool grid_spell(maze **grid, const grid_spelling *spelling) {
  size_t cells = (size_t)(*grid)->rows * (size_t)(*grid)->columns;
  maze *spelled = realloc(*grid, sizeof **grid + cells + spelling->size);
  if (!spelled)
    return false;
  memcpy(spelled->cells + cells, spelling->bytes, spelling->size);
  spelled->spelling_size = (uint16_t)spelling->size;
  *grid = spelled;
  return true;
}

symbol grid_symbol(const maze *grid, char cell) {
  symbol name = {{cell_character(cell)}};
  const char *own = find_spelling(grid->cells + grid->rows * grid->columns, grid->spelling_size, cell);
  if (own)
    memcpy(name.text, own, strlen(own));
  return name;
}

/* Finds the first `cell`, and refuses a second unless `repeated_code` is READ_NO_ERROR. */
static maze_status find_marked(const maze *grid, char cell, const char *name, read_code repeated_code,
                               int32_t *first, grid_error *error) {
  *first = grid_find(grid, cell, 0);
  int32_t second = repeated_code ? grid_find(grid, cell, *first + 1) : -1;
  if (second < 0)
    return MAZE_OK;
  walk_cell earlier = grid_place(grid, *first), later = grid_place(grid, second);
  grid_refuse(error, repeated_code, later.row, later.column,
              "There is a second %s at [%d,%d], after the one at [%d,%d]: only one cell may be '%s'.", name,
              later.row, later.column, earlier.row, earlier.column, grid_symbol(grid, cell).text);
  if (error) {
    error->earlier_row = earlier.row;
    error->earlier_column = earlier.column;
  }
  return MAZE_BAD_INPUT;
}

static maze_status refuse_no_end(const maze *grid, grid_error *error) {
  const problem_kind *kind = kind_of(grid->kind);
  int32_t door = grid_find(grid, CELL_DOOR('D' - 'A'), 0);
  int32_t lookalike = door >= 0 ? door : grid_find(grid, CELL_KEY('d' - 'a'), 0);
  if (lookalike < 0 || !strchr("Dd", grid_symbol(grid, grid->cells[lookalike]).text[0]))
    return grid_refuse(error, kind->end.missing_code, -1, -1,
                       "The grid has no %s: mark a cell with %s, or give end.", kind->end.name,
                       grid_symbol(grid, kind->end.cell).text);
  walk_cell place = grid_place(grid, lookalike);
  return grid_refuse(
      error, kind->end.missing_code, place.row, place.column,
      "The grid has no %s %s. If the %s at [%d,%d] is the exit of an exact-time maze, add time or find.",
      kind->end.name, grid_symbol(grid, kind->end.cell).text, grid_symbol(grid, grid->cells[lookalike]).text,
      place.row, place.column);
}

maze_status grid_finish(maze *grid, grid_error *error) {
  const problem_kind *kind = kind_of(grid->kind);
  maze_status status = find_marked(grid, CELL_START, "start", READ_TWO_STARTS, &grid->start, error);
  if (grid->start < 0)
    return grid_refuse(error, READ_NO_START, -1, -1,
                       "The grid has no start: mark one cell with %s, or give start.",
                       grid_symbol(grid, CELL_START).text);
  if (status != MAZE_OK || !grid_has_end(grid) || (grid->then_end && grid->exit >= 0))
    return status;
  int32_t end;
  status = find_marked(grid, kind->end.cell, kind->end.name, kind->end.repeated_code, &end, error);
  grid->exit = kind->end.repeated_code ? end : -1;
  return end < 0 ? refuse_no_end(grid, error) : status;
}

/* Published solutions disagree on whether a door with no key is open. */
bool grid_warning(const maze *grid, char sentence[MAZE_DETAIL_SIZE]) {
  char keyless[CELL_LETTERS];
  int count = 0, letters = kind_of(grid->kind)->key_letters;
  if (letters && grid->spelling_size)
    letters = CELL_LETTERS;
  for (int letter = 0; letter < letters; letter++)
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

void maze_free(maze *grid) {
  free(grid);
}
