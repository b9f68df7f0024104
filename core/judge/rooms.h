/* Carves a keys-doors maze as a tree of rooms that meet only at their doors. */
#ifndef CORE_JUDGE_ROOMS_H
#define CORE_JUDGE_ROOMS_H

#include "core/judge/attempt.h"

enum { TREE_MAX_ROOMS = 8, ROOM_MAX_ITEMS = 16 };

typedef struct {
  int parent;                     /* an earlier room; the first has none */
  char door;                      /* from the parent: a door, or a wall */
  char items[ROOM_MAX_ITEMS + 1]; /* the letters that lie in it */
} room_node;

typedef struct {
  room_node rooms[TREE_MAX_ROOMS];
  int count;
  bool hall; /* the first room takes all the space that the others can spare */
} room_tree;

/* Fills the attempt's grid. It leaves `walls` walls, or more where it takes more to keep the rooms apart.
 * False if the tree did not fit. */
bool rooms_carve(attempt *a, const room_tree *tree, int32_t walls);

#endif
