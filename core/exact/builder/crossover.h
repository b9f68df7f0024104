/* Takes into one walk what another does better. */
#ifndef CORE_EXACT_BUILDER_CROSSOVER_H
#define CORE_EXACT_BUILDER_CROSSOVER_H

#include "core/exact/builder/rewire.h"

/* Leaves the rewirer's walk no shorter. `scratch` has a byte for each junction. */
void crossover(rewirer *r, walk_copy other, uint8_t *scratch);

#endif
