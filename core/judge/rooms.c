/* The grid begins as solid wall. A cell is opened only when all the open cells beside it belong to one room,
 * so rooms never touch, and the tree alone decides the answer. Each room first gets a short winding stretch,
 * with its door; then all grow together as corridors; last, walls are knocked through until few enough
 * remain. */
#include "core/judge/rooms.h"

#include <string.h>

/* A cell that is none of these holds the number of its room. */
enum { SOLID = TREE_MAX_ROOMS, BORDER, DOORWAY };

enum { STRETCH_DIVISOR = 3, WORK_PER_CELL = 6 };

typedef struct {
  attempt *attempt;
  const room_tree *tree;
  int32_t stride, size; /* of the grid with a border round it */
  uint8_t *owner;
  uint8_t *queued_in; /* the last round of growth in which a cell joined the frontier */
  uint8_t round;
  int32_t *frontier, frontier_count;
  int32_t walls;
  int32_t winding; /* the chance in percent that growth goes on from the newest cell */
} carver;

static int32_t offset_of(const carver *c, int direction) {
  return (direction & 1 ? -1 : 1) * (direction & 2 ? c->stride : 1);
}

static char *grid_cell(const carver *c, int32_t cell) {
  return &c->attempt->grid->cells[(cell / c->stride - 1) * (c->stride - 2) + cell % c->stride - 1];
}

/* Counts the open cells beside `cell`, and gives their room. -1 for two rooms, or a door. */
static int open_neighbours(const carver *c, int32_t cell, uint8_t *room) {
  int count = 0;
  for (int direction = 0; direction < 4; direction++) {
    uint8_t owner = c->owner[cell + offset_of(c, direction)];
    if (owner == SOLID || owner == BORDER)
      continue;
    if (owner == DOORWAY || (count++ && owner != *room))
      return -1;
    *room = owner;
  }
  return count;
}

static void queue_neighbours(carver *c, int32_t cell) {
  int turn = rng_below(&c->attempt->random, 4);
  for (int direction = 0; direction < 4; direction++) {
    int32_t next = cell + offset_of(c, direction ^ turn);
    if (c->owner[next] == SOLID && c->queued_in[next] != c->round) {
      c->queued_in[next] = c->round;
      c->frontier[c->frontier_count++] = next;
    }
  }
}

static void open_cell(carver *c, int32_t cell, uint8_t room) {
  c->owner[cell] = room;
  *grid_cell(c, cell) = CELL_FLOOR;
  c->walls--;
  queue_neighbours(c, cell);
}

static void begin_round(carver *c) {
  c->round++;
  c->frontier_count = 0;
}

/* Opens cells of the frontier until only `walls` are left, or none may be opened. */
static void grow(carver *c, int32_t walls, bool loops) {
  rng *random = &c->attempt->random;
  while (c->walls > walls && c->frontier_count && attempt_spend(c->attempt, WORK_PER_CELL)) {
    bool newest = !loops && rng_below(random, 100) < c->winding;
    int32_t *slot = &c->frontier[newest ? c->frontier_count - 1 : rng_below(random, c->frontier_count)];
    int32_t cell = *slot;
    *slot = c->frontier[--c->frontier_count];
    uint8_t room = 0;
    int open = open_neighbours(c, cell, &room);
    if (open == 1 || (open > 1 && loops))
      open_cell(c, cell, room);
  }
}

static void grow_together(carver *c, int32_t walls, bool loops) {
  begin_round(c);
  for (int32_t cell = 0; cell < c->size && attempt_spend(c->attempt, 1); cell++)
    if (c->owner[cell] < (c->tree->hall ? 1 : c->tree->count))
      queue_neighbours(c, cell);
  grow(c, walls, loops);
}

/* Sets the door in a wall of the parent that has untouched space behind it, and opens the cell behind. */
static bool attach(carver *c, uint8_t room) {
  const room_node *node = &c->tree->rooms[room];
  int32_t first = rng_below(&c->attempt->random, c->size);
  int turn = rng_below(&c->attempt->random, 4);
  for (int32_t i = 0; i < c->size && attempt_spend(c->attempt, 2); i++) {
    int32_t door = i < c->size - first ? first + i : first + i - c->size;
    uint8_t beside = 0;
    if (c->owner[door] != SOLID || open_neighbours(c, door, &beside) < 1 || beside != node->parent)
      continue;
    for (int direction = 0; direction < 4; direction++) {
      int32_t behind = door + offset_of(c, direction ^ turn);
      if (c->owner[behind] != SOLID || open_neighbours(c, behind, &beside))
        continue;
      if (node->door != CELL_WALL) {
        c->owner[door] = DOORWAY;
        *grid_cell(c, door) = node->door;
        c->walls--;
      }
      open_cell(c, behind, room);
      return true;
    }
  }
  return false;
}

static bool place_rooms(carver *c, int32_t walls) {
  attempt *a = c->attempt;
  int32_t stretch = c->tree->hall ? 0 : (a->cells - walls) * 2 / (STRETCH_DIVISOR * c->tree->count);
  for (int room = 0; room < c->tree->count; room++) {
    begin_round(c);
    if (room == 0) {
      int32_t row = attempt_between(a, 1, a->grid->rows);
      open_cell(c, row * c->stride + attempt_between(a, 1, a->grid->columns), 0);
    } else if (!attach(c, (uint8_t)room)) {
      return false;
    }
    int32_t items = (int32_t)strlen(c->tree->rooms[room].items),
            more = attempt_between(a, stretch / 2, stretch);
    grow(c, c->walls - (more < items ? items - 1 : more), false);
  }
  return c->walls >= walls;
}

static bool furnish(carver *c, int room) {
  int32_t *floor = c->frontier, count = 0;
  for (int32_t cell = 0; cell < c->size; cell++)
    if (c->owner[cell] == room)
      floor[count++] = cell;
  for (const char *item = c->tree->rooms[room].items; *item; item++) {
    if (!count)
      return false;
    int32_t *slot = &floor[rng_below(&c->attempt->random, count)];
    *grid_cell(c, *slot) = *item;
    *slot = floor[--count];
  }
  return attempt_spend(c->attempt, (uint64_t)c->size / 4);
}

static bool carve(carver *c, int32_t walls) {
  const maze *grid = c->attempt->grid;
  memset(c->attempt->grid->cells, CELL_WALL, (size_t)c->attempt->cells);
  memset(c->owner, BORDER, (size_t)c->size);
  for (int32_t row = 1; row <= grid->rows; row++)
    memset(&c->owner[row * c->stride + 1], SOLID, (size_t)grid->columns);
  if (!place_rooms(c, walls))
    return false;
  grow_together(c, walls, false);
  grow_together(c, walls, true);
  for (int room = 0; room < c->tree->count; room++)
    if (!furnish(c, room))
      return false;
  return true;
}

bool rooms_carve(attempt *a, const room_tree *tree, int32_t walls) {
  carver c = {.attempt = a,
              .tree = tree,
              .stride = a->grid->columns + 2,
              .size = (a->grid->rows + 2) * (a->grid->columns + 2),
              .walls = a->cells,
              .winding = attempt_between(a, 50, 100)};
  c.owner = attempt_alloc(a, (size_t)c.size, sizeof *c.owner);
  c.queued_in = attempt_alloc(a, (size_t)c.size, sizeof *c.queued_in);
  c.frontier = attempt_alloc(a, (size_t)a->cells, sizeof *c.frontier);
  bool carved = c.owner && c.queued_in && c.frontier && carve(&c, walls);
  budget_free(&a->budget, c.owner);
  budget_free(&a->budget, c.queued_in);
  budget_free(&a->budget, c.frontier);
  return carved;
}
