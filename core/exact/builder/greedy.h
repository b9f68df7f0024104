/* Lays a first walk of about the target's length, in linear time. */
#ifndef CORE_EXACT_BUILDER_GREEDY_H
#define CORE_EXACT_BUILDER_GREEDY_H

#include "core/exact/builder/walk.h"
#include "core/random.h"

typedef struct {
  int32_t shortest; /* the distance from the start to the exit */
  int32_t *level;   /* for each cell, one more than its distance to the exit */
  uint8_t *entered; /* for each cell, 0 or 1 + the side that leads back towards the start */
  bool laid_before;
} greedy;

/* False when the budget runs out; greedy_free is due either way. */
bool greedy_init(greedy *r, const walk *w);
void greedy_free(greedy *r, budget *b);

/* Replaces the walk by one that is no longer than the target. The first is laid with care, later ones partly
 * at random. False, with no walk left, when the budget stops. */
bool greedy_lay(greedy *r, walk *w, rng *random);

#endif
