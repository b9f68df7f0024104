/* Moves the walk across the faces of the maze. */
#ifndef CORE_EXACT_BUILDER_FACES_H
#define CORE_EXACT_BUILDER_FACES_H

#include "core/exact/builder/buckets.h"
#include "core/exact/builder/walk.h"

/* The face on the left of an unlinked corridor from a junction of the walk. */
typedef struct {
  dart ear;
  int32_t gain;      /* what crossing it adds to the length */
  int32_t corridors; /* round it; 0 if it cannot be crossed */
} face;

face face_beside(const walk *w, dart ear);

/* As face_beside, for a small face that is touched along two arcs. Crossing it joins them if they are of
 * different strands. */
face face_between(const walk *w, dart ear);

/* The first junction with links that comes after `ear` round its face, or 0 if that is far. */
int32_t face_ear_end(const walk *w, dart ear);

/* The journal must have room for its corridors. */
void face_cross(walk *w, face f);

/* Crosses one face after another towards a length, the largest steps first. */
typedef struct {
  walk *walk;
  buckets queue;
  uint8_t *queued;   /* for each junction, the sides that are in the queue */
  int32_t direction; /* 1 to lengthen the walk, -1 to shorten it */
  int32_t noise; /* a face's claim to come first is raised at random, by up to one part in so many; or 0 */
  bool smallest_first; /* which passes through nearly every length, but may shut the walk in */
} grower;

/* False when out of memory; grower_free is due either way. */
bool grower_init(grower *g, walk *w);
void grower_free(grower *g, budget *b);

/* Makes the growth from here on orderly, a little random, or very. */
void grower_vary(grower *g);

/* Queues the faces all along the walk that lead towards `goal`. */
void grower_begin(grower *g, int32_t goal);

/* Crosses the next face that does not take the length past `goal`. False when there is none left. */
bool grower_cross(grower *g, int32_t goal);

/* Lengthens the walk as far as it can around the changes in the journal. */
void grower_fill_nearby(grower *g);

#endif
