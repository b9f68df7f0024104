/* Lays short walks by way of corridors that lead to unusual lengths. */
#ifndef CORE_EXACT_BUILDER_WAYPOINTS_H
#define CORE_EXACT_BUILDER_WAYPOINTS_H

#include "core/exact/builder/walk.h"

typedef struct {
  int32_t *to_start, *to_exit; /* each junction's distance; NULL until they are needed */
} waypoints;

void waypoints_free(waypoints *ways, budget *b);

/* Replaces the walk by one of at most `time` steps. False, with no walk left, if the try fails. */
bool waypoints_lay(waypoints *ways, walk *w, int32_t time);

#endif
