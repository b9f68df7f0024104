/* Lin and Kernighan's search for a shorter tour. */
#ifndef CORE_KEYS_SHORTEST_LOCAL_EXCHANGE_H
#define CORE_KEYS_SHORTEST_LOCAL_EXCHANGE_H

#include "core/keys/shortest/local/neighbours.h"

/* Looks for a change that cuts one of this point's two ways and shortens the tour, and makes the first that
 * the doors allow. Gives the points at its cuts, and their number, which is 0 if it found none. */
int32_t exchange_from(neighbours *near, int32_t point, int32_t touched[2 * MOST_CUTS]);

#endif
