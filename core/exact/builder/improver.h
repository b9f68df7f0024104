/* The local search that brings a walk to its target when the greedy walk and its bumps fall short. */
#ifndef CORE_EXACT_BUILDER_IMPROVER_H
#define CORE_EXACT_BUILDER_IMPROVER_H

#include "core/exact/builder/greedy.h"

typedef struct improver improver;

/* Starts from the present walk. The arguments must outlive it. NULL when out of memory. */
improver *improver_new(walk *w, greedy *r, rng *random);
void improver_free(improver *m);

/* Does a little more of the search. The walk must be short of its target or past it. */
void improver_advance(improver *m);

/* Makes the walk the nearest to the target that the search has kept. It must not be advanced after. */
void improver_conclude(improver *m);

#endif
