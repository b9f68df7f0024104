#include "tests/support/keys_mazes.h"

#include "core/kinds.h"

#include <stdlib.h>
#include <string.h>

keys_rules keys_rules_of(int round) {
  unlock_rule unlock = round % 2 ? UNLOCK_ANY : UNLOCK_ALL;
  int goal = round % KEYS_RULE_COUNT / 2;
  if (goal == 0)
    return (keys_rules){unlock, GOAL_END, THEN_NOWHERE};
  return (keys_rules){unlock, GOAL_KEYS, (keys_ending)(goal - 1)};
}

static maze *filled(int32_t rows, int32_t columns, char content, keys_rules rules) {
  maze *grid;
  if (grid_alloc(MAZE_KEYS_DOORS, (size_t)rows, (size_t)columns, 0, &grid, NULL) != MAZE_OK)
    abort();
  memset(grid->cells, content, (size_t)rows * (size_t)columns);
  grid->unlock = rules.unlock;
  grid->goal = rules.goal;
  grid->then_end = rules.ending != THEN_NOWHERE;
  return grid;
}

static maze *finished(maze *grid, keys_ending ending) {
  if (ending == THEN_HOME || ending == THEN_ODD_CELL)
    grid->exit = grid_find(grid, CELL_START, 0);
  for (int32_t cell = 0; ending == THEN_ODD_CELL && cell < grid->rows * grid->columns; cell++)
    if (cell_is_key(grid->cells[cell]) || cell_is_door(grid->cells[cell]))
      grid->exit = cell;
  if (grid_finish(grid, NULL) != MAZE_OK)
    abort();
  return grid;
}

/* Puts `content` on up to `count` cells that hold `instead_of`. */
static void scatter(maze *grid, rng *r, char content, char instead_of, int32_t count) {
  for (int32_t tries = 12 * count; count > 0 && tries > 0; tries--) {
    char *cell = &grid->cells[rng_below(r, grid->rows * grid->columns)];
    if (*cell == instead_of) {
      *cell = content;
      count--;
    }
  }
}

maze *keys_sketch(const char *sketch, keys_rules rules) {
  int32_t columns = (int32_t)strcspn(sketch, "/"), rows = ((int32_t)strlen(sketch) + 1) / (columns + 1);
  maze *grid = filled(rows, columns, CELL_FLOOR, rules);
  for (int32_t cell = 0; cell < rows * columns; cell++)
    grid->cells[cell] = kind_of(MAZE_KEYS_DOORS)->letters[(uint8_t)sketch[cell + cell / columns]];
  return finished(grid, rules.ending);
}

maze *keys_maze_small(rng *r, keys_rules rules) {
  int32_t columns = 2 + rng_below(r, 7);
  maze *grid = filled(1 + rng_below(r, 7), columns, CELL_FLOOR, rules);
  int32_t cells = grid->rows * grid->columns, letters = 1 + rng_below(r, 5), doors = rng_below(r, cells);
  int32_t first_letter = rng_below(r, CELL_LETTERS - letters + 1), start = rng_below(r, cells);
  grid->cells[start] = CELL_START;
  grid->cells[(start + 1 + rng_below(r, cells - 1)) % cells] = CELL_TREASURE;
  scatter(grid, r, CELL_TREASURE, CELL_FLOOR, rng_below(r, 5) / 4);
  for (int letter = first_letter; letter < first_letter + letters; letter++)
    scatter(grid, r, CELL_KEY(letter), CELL_FLOOR, rng_below(r, 20) ? 1 + rng_below(r, 7) / 3 : 0);
  scatter(grid, r, CELL_WALL, CELL_FLOOR, rng_below(r, rng_below(r, 2) ? cells / 2 : 3));
  for (int32_t door = 0; door < doors; door++)
    scatter(grid, r, CELL_DOOR(first_letter + door % letters), CELL_FLOOR, 1);
  return finished(grid, rules.ending);
}

/* Joins each cell of even row and column to the tree, depth first. */
static void carve(maze *grid, rng *r) {
  int32_t side = grid->columns, *stack = calloc((size_t)side * (size_t)side, sizeof *stack), depth = 1;
  if (!stack)
    abort();
  while (depth > 0) {
    int32_t cell = stack[depth - 1], row = cell / side, column = cell % side, ways[4], count = 0;
    const int32_t steps[] = {row > 0 ? -side : 0, row < side - 1 ? side : 0, -(column > 0),
                             column < side - 1};
    grid->cells[cell] = CELL_FLOOR;
    for (int i = 0; i < 4; i++)
      if (grid->cells[cell + 2 * steps[i]] == CELL_WALL)
        ways[count++] = steps[i];
    if (count == 0) {
      depth--;
      continue;
    }
    int32_t step = ways[rng_below(r, count)];
    grid->cells[cell + step] = CELL_FLOOR;
    stack[depth++] = cell + 2 * step;
  }
  free(stack);
}

maze *keys_maze_carved(rng *r, keys_layout layout) {
  int32_t cells = layout.side * layout.side;
  maze *grid = filled(layout.side, layout.side, CELL_WALL, layout.rules);
  carve(grid, r);
  for (int32_t cell = 1; cell < cells; cell += 2)
    if (rng_below(r, 100) < layout.gaps_in_100)
      grid->cells[cell] = CELL_FLOOR;
  grid->cells[0] = CELL_START;
  grid->cells[cells - 1] = CELL_TREASURE;
  for (int32_t i = 0; i < layout.keys; i++)
    scatter(grid, r, CELL_KEY(i % layout.letters), CELL_FLOOR, 1);
  for (int32_t i = 0; i < layout.doors; i++)
    scatter(grid, r, CELL_DOOR(i % layout.letters), CELL_FLOOR, 1);
  return finished(grid, layout.rules.ending);
}

maze *keys_maze_banded(rng *r, int32_t side, int32_t walls_in_100) {
  maze *grid = filled(side, side, CELL_FLOOR, keys_rules_of(0));
  for (int32_t cell = 0; cell < side * side; cell++) {
    int32_t row = cell / side, band = row * 6 / side;
    if (band < 5 && (row + 1) * 6 / side > band)
      grid->cells[cell] = CELL_DOOR(band);
    else if (row % 2 && cell % side % 2 && rng_below(r, 100) < walls_in_100)
      grid->cells[cell] = CELL_WALL;
    else if (band < 5 && row % 2 == 0 && rng_below(r, 8) == 0)
      grid->cells[cell] = CELL_KEY(band);
  }
  grid->cells[0] = CELL_START;
  grid->cells[side * (side - 1)] = CELL_TREASURE;
  return finished(grid, THEN_NOWHERE);
}

maze *keys_maze_without_doors(const maze *grid, char content) {
  maze *copy = filled(grid->rows, grid->columns, CELL_FLOOR, keys_rules_of(0));
  *copy = *grid;
  copy->spelling_size = 0;
  for (int32_t cell = 0; cell < grid->rows * grid->columns; cell++)
    if (cell_is_door(grid->cells[cell]))
      copy->cells[cell] = content;
    else if (grid->goal == GOAL_KEYS || !cell_is_key(grid->cells[cell]))
      copy->cells[cell] = grid->cells[cell];
  return copy;
}
