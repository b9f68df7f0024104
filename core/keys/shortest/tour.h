/* A walk as a list of stops at keys, which can be cut and joined again in another order. */
#ifndef CORE_KEYS_SHORTEST_TOUR_H
#define CORE_KEYS_SHORTEST_TOUR_H

#include "core/keys/shortest/search.h"

enum { NEAR_KEYS = 16 };

typedef struct {
  int32_t point;   /* a place in the search's keys; after them come the start and the goal */
  leg way;         /* from the stop before */
  letter_set open; /* on leaving */
} tour_stop;

/* The nearest keys of the tour with every door open, by rising steps. */
typedef struct {
  int32_t count;
  int32_t points[NEAR_KEYS];
  leg ways[NEAR_KEYS];
} neighbourhood;

typedef struct {
  keys_search *search;
  tour_stop *stops, *scratch; /* from the start to the goal */
  int32_t count;
  int64_t steps;
  int32_t *place; /* of each point among the stops, or -1 */
  neighbourhood *near;
} key_tour;

/* Cuts the tour after the stops `first`, `middle` and `last`, and swaps the two parts between the cuts. The
 * second may be empty. */
typedef struct {
  int32_t first, middle, last;
  bool reverse_first, reverse_second;
} tour_change;

/* These three are false when the budget or memory runs out. */
bool tour_open(key_tour *tour, keys_search *search);
bool tour_load(key_tour *tour); /* takes the stops of the search's best walk */
bool tour_offer(key_tour *tour);
void tour_close(key_tour *tour);

/* Looks for them on the first call. */
const neighbourhood *tour_neighbours(key_tour *tour, int32_t point);

/* Makes the change if the doors allow it and it adds at most `slack` steps. */
void tour_try(key_tour *tour, tour_change change, int32_t slack);

#endif
