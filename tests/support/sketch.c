#include "tests/support/sketch.h"

#include "core/grid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

maze_status sketch_read(maze_kind kind, const char *sketch, maze **out, maze_error *error) {
  char *copy = strdup(sketch);
  const char **rows = calloc(strlen(sketch) + 1, sizeof *rows);
  if (!copy || !rows)
    abort();
  size_t count = 0;
  for (char *rest = copy; rest;)
    rows[count++] = strsep(&rest, "/");
  maze_status status = maze_new(kind, rows, count, out, error);
  free(rows);
  free(copy);
  return status;
}

maze *sketch_maze(maze_kind kind, const char *sketch) {
  maze *grid;
  maze_error error = {0};
  if (sketch_read(kind, sketch, &grid, &error) != MAZE_OK) {
    fprintf(stderr, "%s: %s\n", sketch, error.detail);
    abort();
  }
  return grid;
}

char *sketch_of(const maze *grid) {
  size_t rows = (size_t)grid->rows, columns = (size_t)grid->columns;
  char *sketch = malloc(rows * (columns + 1));
  if (!sketch)
    abort();
  for (size_t row = 0; row < rows; row++) {
    for (size_t column = 0; column < columns; column++)
      sketch[row * (columns + 1) + column] = cell_character(grid->cells[row * columns + column]);
    sketch[row * (columns + 1) + columns] = row + 1 < rows ? '/' : '\0';
  }
  return sketch;
}
