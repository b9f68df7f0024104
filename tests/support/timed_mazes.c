#include "tests/support/timed_mazes.h"

#include <stdlib.h>
#include <string.h>

maze *timed_blank(int32_t rows, int32_t columns, char letter) {
  maze *grid;
  if (grid_alloc(MAZE_EXACT_TIME, (size_t)rows, (size_t)columns, 0, &grid, NULL) != MAZE_OK)
    abort();
  memset(grid->cells, letter, (size_t)timed_cells(grid));
  return grid;
}

maze *timed_with_ends(maze *grid, int32_t start, int32_t exit) {
  grid->cells[grid->start = start] = 'S';
  grid->cells[grid->exit = exit] = 'D';
  return grid;
}

maze *timed_scattered(rng *random, int32_t rows, int32_t columns, int32_t wall_percent) {
  maze *grid = timed_blank(rows, columns, '.');
  int32_t cells = timed_cells(grid), start = rng_below(random, cells);
  for (int32_t cell = 0; cell < cells; cell++)
    if (rng_below(random, 100) < wall_percent)
      grid->cells[cell] = 'X';
  return timed_with_ends(grid, start, (start + 1 + rng_below(random, cells - 1)) % cells);
}

static void dig(maze *grid, int32_t from, int32_t step, int32_t steps) {
  for (int32_t i = 0; i <= steps; i++)
    grid->cells[from + i * step] = '.';
}

/* On a crossroads, or now and then part of the way along a corridor. */
static int32_t pick_end(rng *random, const maze *grid, int32_t side, int32_t pitch) {
  int32_t row = rng_below(random, side) * pitch;
  int32_t column = rng_below(random, 4) ? rng_below(random, side) * pitch : rng_below(random, grid->columns);
  return row * grid->columns + column;
}

maze *timed_corridors(rng *random, int32_t side, int32_t pitch, int32_t wall_percent) {
  int32_t size = (side - 1) * pitch + 1;
  maze *grid = timed_blank(size, size, 'X');
  for (int32_t line = 0; line < size; line += pitch) {
    for (int32_t along = 0; along + pitch < size; along += pitch) {
      if (rng_below(random, 100) >= wall_percent)
        dig(grid, line * size + along, 1, pitch);
      if (rng_below(random, 100) >= wall_percent)
        dig(grid, along * size + line, size, pitch);
    }
  }
  int32_t start = pick_end(random, grid, side, pitch), exit = start;
  while (exit == start)
    exit = pick_end(random, grid, side, pitch);
  return timed_with_ends(grid, start, exit);
}

static maze *any_small(rng *random) {
  int32_t kind = rng_below(random, 16), size = rng_below(random, 4), walls = rng_below(random, 16);
  if (kind < 7)
    return timed_scattered(random, 2 + size, 5, 2 * walls);
  if (kind < 11)
    return timed_scattered(random, 6, 3 + size, 8 + walls);
  if (kind < 13)
    return timed_scattered(random, 6 + size, 9, 28 + walls);
  return kind < 15 ? timed_corridors(random, 4, 2 + size, walls)
                   : timed_corridors(random, 4, 9 + size, walls);
}

/* Brute force takes about twice as long for each loop. */
maze *timed_long_streets(void) {
  enum { ROWS = 21, COLUMNS = 37 };
  maze *grid = timed_blank(ROWS, COLUMNS, '.');
  for (int32_t cell = 0; cell < ROWS * COLUMNS; cell++)
    if (cell / COLUMNS % 2 && cell % COLUMNS % 4)
      grid->cells[cell] = 'X';
  return timed_with_ends(grid, 10 * COLUMNS + 20, 8 * COLUMNS + 16);
}

bool timed_suits_brute_force(const maze *grid) {
  int32_t loops = 1;
  for (int32_t cell = 0; cell < timed_cells(grid); cell++) {
    if (grid->cells[cell] == 'X')
      continue;
    loops += cell % grid->columns > 0 && grid->cells[cell - 1] != 'X';
    loops += cell >= grid->columns && grid->cells[cell - grid->columns] != 'X';
    loops--;
  }
  return loops <= 17;
}

maze *timed_small(rng *random) {
  for (;;) {
    maze *grid = any_small(random);
    if (timed_suits_brute_force(grid))
      return grid;
    maze_free(grid);
  }
}
