/* Lets a search follow the linear program for a while, by changing what the corridors are worth to it. */
#ifndef CORE_EXACT_BUILDER_STEERING_H
#define CORE_EXACT_BUILDER_STEERING_H

#include "core/exact/builder/walk.h"

typedef struct {
  dart_end *biased; /* NULL until it is needed */
  dart_end *plain;  /* NULL except while it steers */
} steering;

/* Until steering_end, the walk's length is its worth, and no count of steps. False when out of memory. */
bool steering_begin(steering *s, walk *w, const uint8_t *uses);
void steering_end(steering *s, walk *w);

/* How much the program uses the corridor of a dart, from 0 to 255. */
int32_t steering_use(const network *n, const uint8_t *uses, dart p);

/* Whether the walk takes a corridor at this junction that the program all but rules out, or leaves one that
 * it all but demands. Where it does neither, the walk may well be the longest. */
bool steering_objects(const walk *w, const uint8_t *uses, int32_t j);

#endif
