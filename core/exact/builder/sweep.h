/* Goes over the free cells, and tries to bring each into the walk. */
#ifndef CORE_EXACT_BUILDER_SWEEP_H
#define CORE_EXACT_BUILDER_SWEEP_H

#include "core/exact/builder/pathfinder.h"
#include "core/exact/builder/strands.h"

typedef struct {
  walk *walk;
  strands *strands;
  pathfinder pathfinder;
  const walk_copy *best; /* the cells that it leaves free have been tried often, and get fewer tries */
  int32_t heat;          /* how many times the size of a pocket an edit there may lose; 0 allows no loss */
  int32_t doublings; /* how often a reach may be doubled: more with each sweep, so cheap gains come first */
  int32_t cursor;
  uint8_t *flooded; /* for each cell, whether this sweep has met its pocket */
  int32_t *pocket;
} sweeper;

/* False when out of memory; sweeper_free is due either way. */
bool sweeper_init(sweeper *s, walk *w, strands *connections, const walk_copy *best, rng *random);
void sweeper_free(sweeper *s, budget *b);

void sweeper_begin(sweeper *s, int32_t heat);

/* Does a little more of the sweep. False once it is over. */
bool sweeper_advance(sweeper *s);

#endif
