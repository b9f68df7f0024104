/* Held and Karp's prices. A walk joins its points in a chain, and a chain is a spanning tree in which no
 * point has more than two links. Charging every link a price for each of its ends adds the same to every
 * chain, but not to every tree. So the cheapest tree, less that sum, is a lower bound at any prices; and it
 * rises when points with too many links get dearer. All of it is in whole numbers. */
#ifndef CORE_KEYS_SHORTEST_HELD_KARP_H
#define CORE_KEYS_SHORTEST_HELD_KARP_H

#include "core/budget.h"

/* Costs and prices are in this fraction of a step. */
enum { COST_OF_STEP = 256 };

static inline int64_t steps_for_cost(int64_t cost) {
  return (cost + COST_OF_STEP - 1) / COST_OF_STEP;
}

typedef struct {
  int64_t price;
  int32_t surplus; /* its links in the last tree, less those that it has in a chain */
  int32_t drift;   /* the direction of its last change */
} priced_point;

/* All zero at first, but for the first two. */
typedef struct {
  budget *budget;
  int32_t patience; /* the trees that may bring no gain before the changes are halved */
  int32_t fruitless, halvings;
  int64_t best;
} price_ascent;

/* After a tree that gave the bound `cost`, moves the prices toward the bound of `steps`, a walk's length.
 * False when more trees are unlikely to help. */
bool held_karp_adjust(price_ascent *ascent, priced_point *points, int32_t count, int64_t cost, int32_t steps);

#endif
