#include "core/text/doubled.h"

#include "core/kinds.h"
#include "core/text/frame.h"

maze_status doubled_begin(reader *r, sheet *s) {
  maze *grid = s->grid;
  if (grid->rows < 3 || grid->columns < 3 || grid->rows % 2 == 0 || grid->columns % 2 == 0)
    return grid_refuse(
        r->fault, READ_BAD_ROOMS, -1, -1,
        "Rooms are written as 2r+1 rows of 2c+1 symbols, with the walls between and around them, "
        "but this is %d rows of %d.",
        grid->rows, grid->columns);
  s->rooms = grid->rooms = r->error->of_rooms = true;
  return MAZE_OK;
}

maze_status doubled_mark_gaps(reader *r, sheet *s) {
  maze *grid = s->grid;
  static const bool is_wall[SYMBOL_IDS] = {[CELL_WALL] = true};
  frame f = frame_of(s, sheet_whole(s), is_wall);
  if (!has_two_gaps(f))
    return grid_refuse(
        r->fault, READ_NO_START, -1, -1,
        "No start or end is marked, and the outer wall does not have exactly two gaps to stand for "
        "them: give start and end.");
  const char marks[] = {CELL_START, kind_of(grid->kind)->end.cell};
  for (int i = 0; i < 2; i++) {
    walk_cell place = grid->rooms ? room_beside(f.gaps[i]) : f.gaps[i];
    char *cell = &grid->cells[grid_cell_at(grid, place)];
    if (*cell != CELL_FLOOR)
      return grid_refuse(r->fault, READ_NO_START, place.row, place.column,
                         "A gap in the outer wall leads to [%d,%d], which is not free: give start and end.",
                         place.row, place.column);
    *cell = marks[i];
  }
  return MAZE_OK;
}

/* A mark in a gap of the outer wall belongs to the room inside it. */
static maze_status move_mark_inside(reader *r, maze *grid, int32_t row, int32_t column) {
  char *mark = &grid->cells[row * grid->columns + column];
  walk_cell place = room_beside((walk_cell){row, column});
  char *room = &grid->cells[grid_cell_at(grid, place)];
  bool on_frame = row == 0 || column == 0 || row == grid->rows - 1 || column == grid->columns - 1;
  if (!on_frame || (row + column) % 2 == 0 || *room != CELL_FLOOR)
    return grid_refuse(r->fault, READ_BAD_ROOMS, place.row, place.column,
                       "'%s' stands in a wall of room [%d,%d]. Put each mark in a room of its own.",
                       grid_symbol(grid, *mark).text, place.row, place.column);
  *room = *mark;
  *mark = CELL_FLOOR;
  return MAZE_OK;
}

maze_status doubled_tidy(reader *r, sheet *s) {
  maze *grid = s->grid;
  for (int32_t row = 0; row < grid->rows; row++)
    for (int32_t column = 0; column < grid->columns; column += 1 + row % 2) {
      char *cell = &grid->cells[row * grid->columns + column];
      if (*cell != CELL_FLOOR && *cell != CELL_WALL && move_mark_inside(r, grid, row, column) != MAZE_OK)
        return MAZE_BAD_INPUT;
      if (row % 2 == 0 && column % 2 == 0)
        *cell = CELL_WALL;
    }
  return MAZE_OK;
}
