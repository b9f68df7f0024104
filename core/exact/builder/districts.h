/* Climbs on several districts of a large maze at once. */
#ifndef CORE_EXACT_BUILDER_DISTRICTS_H
#define CORE_EXACT_BUILDER_DISTRICTS_H

#include "core/exact/builder/climb.h"

typedef struct {
  int32_t *places;                  /* for each junction; all 0 between batches */
  uint8_t *climbs;                  /* for each junction, how many it has been in */
  account accounts[SWEEP_ACCOUNTS]; /* with which each district begins */
} districts;

/* False when out of memory; districts_free is due either way. */
bool districts_init(districts *ds, const network *n, budget *b);
void districts_free(districts *ds, budget *b);

/* Whether the maze is large enough to have districts. */
bool districts_suit(const network *n);

/* Improves the walk of `whole`, which is between climbs, in as many districts as cost about `work`. `uses` is
 * as in `hints`. */
void districts_improve(districts *ds, climb *whole, climb_kind kind, const uint8_t *uses, uint64_t work);

#endif
