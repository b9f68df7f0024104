/* Lower bounds on the rest of a walk, for the search over orders of keys. */
#ifndef CORE_KEYS_SHORTEST_ORDERS_ESTIMATE_H
#define CORE_KEYS_SHORTEST_ORDERS_ESTIMATE_H

#include "core/keys/shortest/held_karp.h"
#include "core/keys/shortest/orders/legs.h"

enum { ARRIVING, LEAVING, LINK_ENDS };

enum { RECENT_TREES = 4096 };

typedef struct {
  key_set keys;
  int64_t cost;
} recent_tree;

typedef struct {
  const leg_table *table;
  int32_t steps[MOST_ORDERED_KEYS]
               [MOST_POINTS]; /* at least, if the second point comes next after the first */
  priced_point points[MOST_ORDERED_KEYS][LINK_ENDS];
  int64_t link_cost[MOST_ORDERED_KEYS][MOST_ORDERED_KEYS]; /* with the prices, in the cheaper direction */
  recent_tree recent[RECENT_TREES];
} estimator;

/* Chooses prices that suit walks over the `required` keys. */
void estimator_open(estimator *e, const leg_table *table, key_set required);

/* The cost of a tree over these keys, for the next two functions. */
int64_t estimate_tree(estimator *e, key_set keys);

/* No walk from the key `first` over the rest of the tree's keys to the goal is shorter. */
static inline int64_t estimate_chain(const estimator *e, int64_t tree, int32_t first) {
  return steps_for_cost(tree + e->points[first][ARRIVING].price);
}

/* The same from a point that is not one of the tree's `keys`. */
int64_t estimate_approach(const estimator *e, int64_t tree, int32_t from, key_set keys);

/* No walk from this key to the goal is shorter, if it still lacks the keys `left`. */
int32_t estimate_fetch(const estimator *e, int32_t from, key_set left);

#endif
