/* Finds the rooms of a maze: open floor that is joined to the rest by narrow doors. */
#ifndef CORE_EXACT_FRONTIER_ROOM_FINDER_H
#define CORE_EXACT_FRONTIER_ROOM_FINDER_H

#include "core/exact/frontier/rooms.h"

typedef struct {
  uint8_t radius;  /* a room has space for a square of 2 * radius + 1 cells a side, and its doors have not */
  int32_t clutter; /* a patch of walls with at most this many cells is furniture, and counts as floor */
} room_style;

/* Those that are worth trying, the coarsest first. */
enum { ROOM_STYLE_COUNT = 5 };
extern const room_style room_styles[ROOM_STYLE_COUNT];

/* Merges the rooms of a graph that has none yet. False when the budget runs out, or when they are too few and
 * too small to make the maze much narrower. */
bool rooms_find(room_graph *g, const region *r, room_style style, budget *b);

#endif
