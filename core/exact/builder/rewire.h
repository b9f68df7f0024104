/* Forces one new link into the walk, and mends what that breaks. */
#ifndef CORE_EXACT_BUILDER_REWIRE_H
#define CORE_EXACT_BUILDER_REWIRE_H

#include "core/exact/builder/pathfinder.h"
#include "core/exact/builder/strands.h"

typedef struct {
  int32_t detour_reach;  /* how many free cells to explore for a detour first, or 0 */
  int32_t gains;         /* how many more free cells to go looking for */
  int32_t gain_reach;    /* how many cells to visit in search of each */
  int32_t closing_reach; /* and in search of a way to close the gap */
  uint32_t drop_cost;    /* how many other moves are worth making to save one cell */
  int32_t slack;         /* how much further from the target the walk may end up */
} rewire_style;

/* `forced` joins a free cell and a cell of the walk. Its own cell holds the anchor, and the loose end sets
 * out from the other. True if the edit was kept. */
bool rewire(walk *w, strands *s, pathfinder *p, edge forced, rewire_style style);

#endif
