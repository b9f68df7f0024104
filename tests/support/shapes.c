#include "tests/support/shapes.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  int32_t top, left, rows, columns;
} box;

static int32_t between(rng *random, int32_t least, int32_t most) {
  return least + rng_below(random, most > least ? most - least + 1 : 1);
}

/* As between, but no more than fits a few times into the grid. */
static int32_t measure(const maze *grid, rng *random, int32_t least, int32_t most) {
  return between(random, least, most < grid->rows / 3 ? most : grid->rows / 3);
}

static box whole(const maze *grid) {
  return (box){0, 0, grid->rows, grid->columns};
}

static void fill(maze *grid, box b, char letter) {
  for (int32_t row = b.top < 0 ? 0 : b.top; row < b.top + b.rows && row < grid->rows; row++)
    for (int32_t column = b.left < 0 ? 0 : b.left; column < b.left + b.columns && column < grid->columns;
         column++)
      grid->cells[row * grid->columns + column] = letter;
}

static void sprinkle(maze *grid, rng *random, int32_t count, char letter) {
  while (count--)
    grid->cells[rng_below(random, timed_cells(grid))] = letter;
}

/* Solid blocks between lanes. Every other row of them is shifted by `stagger`. */
static void lay_blocks(maze *grid, int32_t rows, int32_t columns, int32_t lane, int32_t stagger) {
  for (int32_t top = lane, shift = 0; top + rows < grid->rows; top += rows + lane, shift = stagger - shift)
    for (int32_t left = lane - shift; left < grid->columns; left += columns + lane)
      fill(grid, (box){top, left, rows, columns}, 'X');
  fill(grid, (box){0, 0, grid->rows, 1}, '.');
  fill(grid, (box){0, grid->columns - 1, grid->rows, 1}, '.');
}

static void pillars(maze *grid, rng *random) {
  lay_blocks(grid, 1, 1, 1, 0);
  sprinkle(grid, random, between(random, 0, 12), '.');
}

static void columns(maze *grid, rng *random) {
  int32_t size = measure(grid, random, 1, 3);
  lay_blocks(grid, size, size, between(random, 2, 3), 0);
}

static void streets(maze *grid, rng *random) {
  int32_t width = measure(grid, random, 2, 5);
  lay_blocks(grid, measure(grid, random, 2, 5), width, 1, 0);
}

static void bricks(maze *grid, rng *random) {
  int32_t half = measure(grid, random, 1, 3);
  lay_blocks(grid, between(random, 1, 2), 2 * half + 1, 1, half + 1);
}

/* A warehouse, with open floor down one side. */
static void shelves(maze *grid, rng *random) {
  int32_t aisle = between(random, 1, 2), length = measure(grid, random, 3, 12);
  lay_blocks(grid, between(random, 1, 2), length, aisle, 0);
  fill(grid, (box){0, 0, grid->rows, grid->columns / 7}, '.');
}

/* Square rooms. A wall has a door with the given chance: at `door` along it, or anywhere if that is -1. */
static void lay_rooms(maze *grid, rng *random, int32_t size, int32_t door, int32_t percent) {
  for (int32_t wall = size; wall < grid->rows; wall += size + 1) {
    fill(grid, (box){wall, 0, 1, grid->columns}, 'X');
    fill(grid, (box){0, wall, grid->rows, 1}, 'X');
  }
  for (int32_t wall = size; wall < grid->rows; wall += size + 1) {
    for (int32_t room = 0; room < grid->rows; room += size + 1) {
      if (rng_below(random, 100) < percent)
        fill(grid, (box){wall, room + (door < 0 ? rng_below(random, size) : door), 1, 1}, '.');
      if (rng_below(random, 100) < percent)
        fill(grid, (box){room + (door < 0 ? rng_below(random, size) : door), wall, 1, 1}, '.');
    }
  }
}

static void cells(maze *grid, rng *random) {
  int32_t size = measure(grid, random, 2, 5);
  lay_rooms(grid, random, size, size / 2, 100);
}

static void offices(maze *grid, rng *random) {
  int32_t percent = between(random, 70, 100);
  lay_rooms(grid, random, measure(grid, random, 3, 9), -1, percent);
}

static void halls(maze *grid, rng *random) {
  lay_rooms(grid, random, grid->rows / between(random, 2, grid->rows < 20 ? 2 : 6), -1, 100);
}

/* Rooms in a ring round a solid middle. */
static void ring(maze *grid, rng *random) {
  int32_t size = grid->rows / between(random, 2, grid->rows < 12 ? 2 : 5), middle = grid->rows - 2 * size;
  lay_rooms(grid, random, size, size / 2, 100);
  fill(grid, (box){size, size, middle, middle}, 'X');
}

/* Square walls one inside another, each with a few gates. */
static void onion(maze *grid, rng *random) {
  int32_t lane = measure(grid, random, 1, 4), gates = between(random, 1, 3);
  for (int32_t at = lane, side = grid->rows - 2 * at; side > 2; at += lane + 1, side = grid->rows - 2 * at) {
    fill(grid, (box){at, at, side, side}, 'X');
    fill(grid, (box){at + 1, at + 1, side - 2, side - 2}, '.');
    for (int32_t i = 0; i < gates; i++) {
      fill(grid, (box){at + i % 2 * (side - 1), at + between(random, 1, side - 2), 1, 1}, '.');
      fill(grid, (box){at + between(random, 1, side - 2), at + i % 2 * (side - 1), 1, 1}, '.');
    }
  }
}

static void spiral(maze *grid, rng *random) {
  int32_t pitch = 1 + measure(grid, random, 1, 5);
  for (int32_t at = pitch - 1, side; (side = grid->rows - 2 * at) > pitch; at += pitch) {
    fill(grid, (box){at, at - pitch, 1, side + pitch}, 'X');
    fill(grid, (box){at, at + side - 1, side, 1}, 'X');
    fill(grid, (box){at + side - 1, at, 1, side}, 'X');
    fill(grid, (box){at + pitch, at, side - pitch, 1}, 'X');
  }
  sprinkle(grid, random, between(random, 0, grid->rows), '.');
}

/* Rows of teeth on spines that are open at both ends. */
static void combs(maze *grid, rng *random) {
  int32_t tooth = measure(grid, random, 2, 20), gap = between(random, 2, 3), lane = between(random, 1, 2);
  for (int32_t top = lane; top < grid->rows; top += tooth + lane) {
    fill(grid, (box){top, lane, 1, grid->columns - 2 * lane}, 'X');
    for (int32_t left = lane; left < grid->columns - lane; left += gap + 1)
      fill(grid, (box){top, left, tooth, 1}, 'X');
  }
}

static void diagonals(maze *grid, rng *random) {
  int32_t pitch = between(random, 3, 7), margin = between(random, 1, 2);
  for (int32_t row = margin; row < grid->rows - margin; row++)
    for (int32_t column = margin; column < grid->columns - margin; column++)
      if ((row + grid->columns - column) % pitch == 0)
        fill(grid, (box){row, column, 1, 1}, 'X');
}

/* Sierpinski's carpet, in cells of `scale` x `scale`. */
static void carpet(maze *grid, rng *random) {
  int32_t scale = between(random, 1, grid->rows < 18 ? 1 : 3);
  for (int32_t size = scale; size < grid->rows / 2; size *= 3)
    for (int32_t top = size; top < grid->rows; top += 3 * size)
      for (int32_t left = size; left < grid->columns; left += 3 * size)
        fill(grid, (box){top, left, size, size}, 'X');
}

/* Walls stand on odd lines and doors on even ones, so no wall shuts a door. */
static void divide(maze *grid, rng *random, box b, int32_t least) {
  bool across = b.rows > b.columns;
  int32_t length = across ? b.columns : b.rows, depth = across ? b.rows : b.columns;
  if (depth < least)
    return;
  int32_t at = between(random, depth / 4, depth * 3 / 4 - 1) | 1;
  fill(grid, across ? (box){b.top + at, b.left, 1, length} : (box){b.top, b.left + at, length, 1}, 'X');
  for (int32_t doors = 2 + length / 24; doors > 0; doors--) {
    int32_t door = rng_below(random, length) & ~1;
    fill(grid, (box){b.top + (across ? at : door), b.left + (across ? door : at), 1, 1}, '.');
  }
  box first = b, second = b;
  *(across ? &first.rows : &first.columns) = at;
  *(across ? &second.top : &second.left) += at + 1;
  *(across ? &second.rows : &second.columns) -= at + 1;
  divide(grid, random, first, least);
  divide(grid, random, second, least);
}

static void division(maze *grid, rng *random) {
  divide(grid, random, whole(grid), measure(grid, random, 4, 16));
}

/* A perfect maze by depth-first search, with some more walls then knocked through. */
static void dig_braid(maze *grid, rng *random, int32_t lane) {
  int32_t pitch = lane + 1, side = (grid->rows + 1) / pitch, percent = between(random, 3, 30), depth = 0;
  int32_t *trail = calloc((size_t)side * (size_t)side, sizeof *trail);
  if (!trail)
    abort();
  fill(grid, whole(grid), 'X');
  fill(grid, (box){0, 0, lane, lane}, '.');
  for (; depth >= 0; depth--) {
    int32_t top = trail[depth] / side * pitch, left = trail[depth] % side * pitch;
    for (int32_t way = rng_below(random, 4), tries = 0; tries < 4; tries++, way = (way + 1) % 4) {
      int32_t down = way % 2 * (way - 2), right = (way + 1) % 2 * (way - 1);
      int32_t row = top / pitch + down, column = left / pitch + right;
      if (row < 0 || row >= side || column < 0 || column >= side)
        continue;
      bool fresh = grid->cells[(row * grid->columns + column) * pitch] == 'X';
      if (fresh || rng_below(random, 600) < percent)
        fill(grid, (box){top + down, left + right, lane, lane}, '.');
      if (fresh) {
        fill(grid, (box){row * pitch, column * pitch, lane, lane}, '.');
        trail[depth + 1] = row * side + column;
        depth += 2;
        break;
      }
    }
  }
  free(trail);
}

static void braid(maze *grid, rng *random) {
  dig_braid(grid, random, 1);
}

static void wide_braid(maze *grid, rng *random) {
  dig_braid(grid, random, measure(grid, random, 2, 4));
}

static void scatter(maze *grid, rng *random) {
  sprinkle(grid, random, timed_cells(grid) * between(random, 5, 40) / 100, 'X');
}

/* Noise, smoothed by letting each cell follow the majority around it. */
static void caves(maze *grid, rng *random) {
  int32_t side = grid->rows;
  sprinkle(grid, random, timed_cells(grid) * between(random, 50, 60) / 100, 'X');
  for (int32_t pass = 0; pass < 3; pass++) {
    for (int32_t cell = side + 1; cell < timed_cells(grid) - side - 1; cell++) {
      int32_t walls = 0;
      for (int32_t i = 0; i < 9; i++)
        walls += grid->cells[cell + (i / 3 - 1) * side + i % 3 - 1] == 'X';
      grid->cells[cell] = walls > 4 ? 'X' : '.';
    }
  }
}

/* Rooms dug out of rock, each with an L of tunnel to somewhere near. */
static void dungeon(maze *grid, rng *random) {
  fill(grid, whole(grid), 'X');
  for (int32_t rooms = 3 + timed_cells(grid) / 200; rooms > 0; rooms--) {
    int32_t top = rng_below(random, grid->rows), left = rng_below(random, grid->columns);
    int32_t down = measure(grid, random, 4, 40), right = measure(grid, random, 4, 40);
    fill(grid, (box){top, left, measure(grid, random, 2, 10), measure(grid, random, 2, 10)}, '.');
    fill(grid, (box){top - down, left, down, 1}, '.');
    fill(grid, (box){top, left - right, 1, right}, '.');
  }
}

/* Short straight walls, strewn about. */
static void sticks(maze *grid, rng *random) {
  int32_t length = measure(grid, random, 2, 12);
  for (int32_t count = timed_cells(grid) / length / between(random, 4, 10); count > 0; count--)
    fill(grid,
         (box){rng_below(random, grid->rows), rng_below(random, grid->columns), count % 2 ? length : 1,
               count % 2 ? 1 : length},
         'X');
}

const shape shapes[] = {{"pillars", pillars},     {"columns", columns},       {"streets", streets},
                        {"bricks", bricks},       {"shelves", shelves},       {"cells", cells},
                        {"offices", offices},     {"halls", halls},           {"ring", ring},
                        {"onion", onion},         {"spiral", spiral},         {"combs", combs},
                        {"diagonals", diagonals}, {"carpet", carpet},         {"division", division},
                        {"braid", braid},         {"wide-braid", wide_braid}, {"scatter", scatter},
                        {"caves", caves},         {"dungeon", dungeon},       {"sticks", sticks}};
const int32_t shape_count = sizeof shapes / sizeof shapes[0];

const shape *shape_named(const char *name) {
  for (int32_t i = 0; i < shape_count; i++)
    if (!strcmp(shapes[i].name, name))
      return &shapes[i];
  return NULL;
}

/* Lists the cells that `from` leads to, nearest first, and gives their number. */
static int32_t flood(maze *grid, int32_t from, int32_t *found) {
  int32_t count = 1, side = grid->columns;
  grid->cells[found[0] = from] = 'o';
  for (int32_t i = 0; i < count; i++) {
    int32_t cell = found[i];
    const int32_t around[] = {cell - side, cell + side, cell % side ? cell - 1 : -1,
                              (cell + 1) % side ? cell + 1 : -1};
    for (int way = 0; way < 4; way++)
      if (around[way] >= 0 && around[way] < timed_cells(grid) && grid->cells[around[way]] == '.')
        grid->cells[found[count++] = around[way]] = 'o';
  }
  for (int32_t i = 0; i < count; i++)
    grid->cells[found[i]] = '.';
  return count;
}

/* Looks for a part of the floor that holds much of it, and settles for less with each try. */
static bool place_ends(maze *grid, rng *random, int32_t *found) {
  for (int32_t share = 4; share < 64; share++) {
    int32_t start = rng_below(random, timed_cells(grid));
    int32_t count = grid->cells[start] == '.' ? flood(grid, start, found) : 0;
    if (count < 2 + timed_cells(grid) / share)
      continue;
    if (rng_below(random, 2))
      return timed_with_ends(grid, start, found[between(random, 1, count - 1)]);
    start = found[count - 1];
    return timed_with_ends(grid, start, found[flood(grid, start, found) - 1]);
  }
  return false;
}

maze *shape_maze(const shape *kind, rng *random, int32_t side) {
  maze *grid = timed_blank(side, side, '.');
  int32_t *found = calloc((size_t)timed_cells(grid), sizeof *found);
  if (!found)
    abort();
  do {
    fill(grid, whole(grid), '.');
    kind->draw(grid, random);
  } while (!place_ends(grid, random, found));
  free(found);
  return grid;
}

maze *shape_small(rng *random) {
  const shape *kind = &shapes[rng_below(random, shape_count)];
  for (int32_t side = between(random, 8, 16);; side--) {
    maze *grid = shape_maze(kind, random, side);
    if (timed_suits_brute_force(grid))
      return grid;
    maze_free(grid);
  }
}
