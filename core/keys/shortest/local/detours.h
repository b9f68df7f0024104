/* Picks up keys beside a tour's long ways. */
#ifndef CORE_KEYS_SHORTEST_LOCAL_DETOURS_H
#define CORE_KEYS_SHORTEST_LOCAL_DETOURS_H

#include "core/keys/shortest/local/tour.h"

enum { DETOUR_TOUCHES = 5 };

/* Moves one stop into the way that leads to this place, if that shortens the tour, and then gives the points
 * that have new ways. `steps` has room for a number a point. */
bool detour_take(key_tour *tour, int32_t place, int32_t *steps, int32_t touched[DETOUR_TOUCHES]);

#endif
