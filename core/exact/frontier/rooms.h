/* A graph in which each room stands as a single junction, with its doors for corridors. */
#ifndef CORE_EXACT_FRONTIER_ROOMS_H
#define CORE_EXACT_FRONTIER_ROOMS_H

#include "core/exact/graph.h"

enum { ROOM_MAX_DOORS = 12, NO_ROOM = -1 };

typedef struct {
  int32_t corridor;
  int colour; /* of the room's cell that it leads to */
} door;

typedef struct {
  int32_t capacity[2]; /* by colour: two steps for each cell, but one for an end whose return is no door */
  int32_t door_count;
  door doors[ROOM_MAX_DOORS]; /* in their order along its walls, which keeps the joined tables small */
} room;

/* Junction i is room i, for the first `room_count`. Of a room's junction only the return corridor counts.
 * Until rooms_merge has made arrays of its own, `graph` is a copy that owns nothing. */
typedef struct {
  graph graph;
  room *rooms;
  int32_t room_count;
} room_graph;

/* Merges the junctions with the same label, in a graph that has no rooms yet. A label is NO_ROOM or the index
 * of some junction, and stays within one block. A room with too many doors is left as it was. The labels are
 * overwritten. False when the budget runs out. */
bool rooms_merge(room_graph *g, int32_t *labels, budget *b);
void rooms_free(room_graph *g, budget *b);

#endif
