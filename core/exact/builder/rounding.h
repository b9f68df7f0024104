/* Makes a walk straight from the linear program's solution. */
#ifndef CORE_EXACT_BUILDER_ROUNDING_H
#define CORE_EXACT_BUILDER_ROUNDING_H

#include "core/exact/builder/rewire.h"

/* Replaces the rewirer's walk, which should be steered by the same `uses`, or leaves it if the try fails.
 * `scratch` has a byte for each junction. */
void rounding_lay(rewirer *r, const uint8_t *uses, uint8_t *scratch);

#endif
