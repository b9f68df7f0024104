/* Which stops of a tour lie near which, with all its doors open. */
#ifndef CORE_KEYS_SHORTEST_LOCAL_NEIGHBOURS_H
#define CORE_KEYS_SHORTEST_LOCAL_NEIGHBOURS_H

#include "core/keys/shortest/local/tour.h"

enum { MOST_NEIGHBOURS = 20 };

typedef struct {
  int32_t point;
  leg way;
} neighbour;

typedef struct {
  int32_t count;
  neighbour nearest[MOST_NEIGHBOURS]; /* by rising steps; the goal is never among them */
} neighbourhood;

typedef struct {
  int32_t centre; /* from 1 */
  leg way;
} sighting;

/* Beyond its own neighbourhood, a search spreads from one point at a time, the centre, as far as is asked. */
typedef struct {
  key_tour *tour;
  neighbourhood *of;   /* for each point; found when first wanted */
  sighting *sightings; /* for each point, the last way to it that was found */
  int32_t centre;
  int32_t radius;         /* every point that is nearer to the centre has been sighted */
  uint64_t search_number; /* of the breadth-first search that spreads from it, or 0 */
  letter_set doors_met;
} neighbours;

/* False when out of memory. */
bool neighbours_open(neighbours *n, key_tour *tour);
void neighbours_close(neighbours *n);

/* For a tour that now has other keys. */
void neighbours_forget(neighbours *n);

const neighbourhood *neighbours_of(neighbours *n, int32_t point);

void neighbours_centre(neighbours *n, int32_t point);

/* The way from the centre to a point if that is at hand, or else a lower bound that is NOT_FOUND. */
leg neighbours_glance(const neighbours *n, int32_t point);

/* The same, but the steps are exact unless they are more than `limit`. */
leg neighbours_measure(neighbours *n, int32_t point, int32_t limit);

#endif
