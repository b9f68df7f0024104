/* Relinks a window in the best way that it can find. */
#ifndef CORE_EXACT_BUILDER_RELINK_H
#define CORE_EXACT_BUILDER_RELINK_H

#include "core/exact/builder/window.h"

enum { RELINK_MOST_BEAM = 128 };

typedef struct relinker relinker;

/* Free it with budget_free. NULL when out of memory. */
relinker *relinker_new(walk *w);

/* Keeps `beam` partial solutions at a time. The walk gets no shorter, and the strands follow it. */
void relink(relinker *r, const window *x, int32_t beam);

#endif
