/* Lets a search follow the linear program for a while, by changing what the corridors are worth to it. */
#ifndef CORE_EXACT_BUILDER_STEERING_H
#define CORE_EXACT_BUILDER_STEERING_H

#include "core/exact/builder/walk.h"
#include "core/exact/knowledge.h"

typedef struct {
  dart_end *biased; /* NULL until it is needed */
  dart_end *plain;  /* NULL except while it steers */
} steering;

/* Until steering_end, the walk's length is its worth, and no count of steps. False when out of memory. */
bool steering_begin(steering *s, walk *w, const knowledge *known);
void steering_end(steering *s, walk *w);

#endif
