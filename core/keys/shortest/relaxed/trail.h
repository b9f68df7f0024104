/* Turns an answer to the relaxation into a walk. */
#ifndef CORE_KEYS_SHORTEST_RELAXED_TRAIL_H
#define CORE_KEYS_SHORTEST_RELAXED_TRAIL_H

#include "core/keys/shortest/relaxed/relaxation.h"

/* A graph whose node 0 is the start, with how often a walk goes along each link. Only the start and the node
 * where it finishes may have an odd sum. */
typedef struct {
  int32_t node_count, link_count;
  const int32_t *stops; /* for each node, or NO_STOP; NULL if the nodes are the stops themselves */
  const int32_t (*ends)[2];
  const uint8_t *uses;
} relaxed_walk;

/* Says whether the links join every stop to the start. If so, it offers the search a walk that takes the keys
 * in their order, which is no longer than they are if the doors allow that order. */
bool trail_offer(const relaxation *r, const relaxed_walk *walk);

#endif
