/* Cuts against loops that are not part of the walk. */
#ifndef CORE_EXACT_BOUNDS_LOOP_CUTS_H
#define CORE_EXACT_BOUNDS_LOOP_CUTS_H

#include "core/exact/bounds/lp.h"

/* Adds those that the present uses break, for sets of up to `reach` junctions. */
void loop_cuts_add(lp *p, int32_t reach);

#endif
