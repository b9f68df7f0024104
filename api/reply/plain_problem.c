/* Keys are small letters and doors their capitals. Where they reach G, S or X, the treasure, the start and
 * the walls give way, to $, @ and #. */
#include "api/reply/plain_problem.h"

#include "core/kinds.h"

/* The last key that the request must name, or 0 if the default ones will do. */
static char last_key(const maze *grid) {
  int defaults = kind_of(grid->kind)->key_letters, letters = 0;
  for (int32_t i = 0; defaults && i < grid->rows * grid->columns; i++) {
    char cell = grid->cells[i];
    if ((cell_is_key(cell) || cell_is_door(cell)) && cell_letter(cell) >= letters)
      letters = cell_letter(cell) + 1;
  }
  return (char)(letters > defaults ? 'a' + letters - 1 : 0);
}

static char plain_character(char cell, char last) {
  switch (cell) {
  case CELL_TREASURE:
    return last >= 'g' ? '$' : 'G';
  case CELL_START:
    return last >= 's' ? '@' : 'S';
  case CELL_WALL:
    return last >= 'x' ? '#' : 'X';
  default:
    return cell_character(cell);
  }
}

static void write_rows(json_writer *w, const maze *grid, char last) {
  char piece[256];
  json_key(w, "grid");
  json_open(w, '[');
  for (const char *cell = grid->cells; cell < grid->cells + grid->rows * grid->columns;) {
    json_encoded(w, span_of("\""));
    for (size_t left = (size_t)grid->columns, size; left; left -= size) {
      for (size = 0; size < left && size < sizeof piece; size++)
        piece[size] = plain_character(*cell++, last);
      json_raw(w, piece, size);
    }
    json_raw(w, "\"", 1);
  }
  json_close(w, ']');
}

void api_write_plain_problem(json_writer *w, const api_problem *problem) {
  const maze *grid = problem->grid;
  char last = last_key(grid);
  json_put_string(w, "kind", maze_kind_name(grid->kind));
  write_rows(w, grid, last);
  if (problem->time >= 0)
    json_put_integer(w, "time", problem->time);
  if (problem->goal != SOLVE_DECIDE)
    json_put_string(w, "find", problem->goal == SOLVE_SHORTEST ? "shortest" : "longest");
  if (last >= 's')
    json_put_string(w, "start", "@");
  if (last >= 'g' && grid_find(grid, CELL_TREASURE, 0) >= 0)
    json_put_string(w, "end", "$");
  if (last)
    json_put_string(w, "keys", (char[]){'a', '-', last, '\0'});
  if (grid->unlock == UNLOCK_ANY)
    json_put_string(w, "unlock", "any");
  if (grid->goal == GOAL_KEYS)
    json_put_string(w, "goal", "keys");
}
