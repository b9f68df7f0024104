/* Parity, sharpened for mazes whose corridors follow a coarser grid. */
#ifndef CORE_EXACT_PERIOD_H
#define CORE_EXACT_PERIOD_H

#include "core/exact/region.h"
#include "core/graph.h"

/* An even number that divides the difference of the lengths of any two walks. `levels` are from the start. */
int32_t period_of(const region *r, const int32_t *levels, budget *b);

/* A guess at a number modulo which the steps back take only a few values, or 0. It proves nothing. */
int32_t period_likely_modulus(const graph *g, budget *b);

#endif
