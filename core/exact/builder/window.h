/* A part of the maze cut out to be solved alone, with the rest of the walk held still. */
#ifndef CORE_EXACT_BUILDER_WINDOW_H
#define CORE_EXACT_BUILDER_WINDOW_H

#include "core/exact/builder/strands.h"

/* A junction has a prong for each side. The start and the exit have one more, as if the walk went on from the
 * exit round to the start. */
enum { WINDOW_MOST_JUNCTIONS = 512, WINDOW_SLOTS = 32, PRONG_ROUND = SIDES, PRONGS };

/* A junction of the window. Its edges are the corridors to other members, and the arcs of the walk outside.
 * The masks are of prongs. */
typedef struct {
  int32_t junction;
  int16_t partner[PRONGS]; /* the far end of each edge, as member * PRONGS + prong */
  uint8_t slot[PRONGS];    /* a number that no other edge has between this edge's two members */
  uint8_t edges;
  uint8_t arcs;    /* the edges that every solution must use */
  uint8_t linked;  /* those that the walk uses */
  uint8_t earlier; /* those to members that come before it */
  bool ordered;
} window_member;

typedef struct {
  strands *strands;
  int16_t *place; /* for each junction, 1 + its index among the members; all 0 between cuts */
  int32_t count, ordered;
  window_member members[WINDOW_MOST_JUNCTIONS];
  window_member *order[WINDOW_MOST_JUNCTIONS];
} window;

/* Cuts out up to `junctions` junctions around `centre`, within a band `width` cells wide that runs across or
 * down. False if they cannot be solved alone; the members are listed either way. */
bool window_cut(window *x, int32_t centre, int32_t width, int32_t junctions);

#endif
