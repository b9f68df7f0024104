/* Shortest ways between two cells, which are searched for when first wanted, and then remembered. */
#ifndef CORE_KEYS_SHORTEST_WAYS_H
#define CORE_KEYS_SHORTEST_WAYS_H

#include "core/keys/bfs.h"

#include <stdlib.h>

enum {
  NO_WAY = INT32_MAX / 2,
  ANY_END = 0,                   /* in the place of a cell */
  NOT_FOUND = 1 << CELL_LETTERS, /* in the place of doors: the steps are only a lower bound */
};

typedef struct {
  int32_t steps;
  letter_set doors;
} leg;

typedef struct {
  int32_t ends[2];
  leg way;
  letter_set shortcuts; /* while these doors are shut, no way is shorter */
  int32_t next;         /* in its chain, from 1 */
} known_way;

/* All zero at first, but for `bfs`. */
typedef struct {
  keys_bfs *bfs;
  known_way *ways;
  int32_t *chains;
  size_t count, room;
} way_memory;

/* The shortest way through these doors. If that is longer than `limit`, it may give only a bound. */
leg ways_find(way_memory *memory, int32_t from, int32_t to, letter_set open, int32_t limit);
void ways_close(budget *b, way_memory *memory);

/* The search's way to the cell that it has just found. It can only have doors that were `met` before. */
leg way_of_search(const keys_bfs *bfs, int32_t cell, letter_set met);

/* Tries a way on which every step leads nearer. It is NOT_FOUND if that meets a wall or a shut door. */
leg way_straight(const keys_bfs *bfs, int32_t from, int32_t to, letter_set open);

/* The steps between two cells if there were no walls. */
static inline int32_t way_without_walls(walk_cell from, walk_cell to) {
  return abs(from.row - to.row) + abs(from.column - to.column);
}

#endif
