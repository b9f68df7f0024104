/* Cuts from the parity with which a walk crosses a border. */
#ifndef CORE_EXACT_BOUNDS_PARITY_CUTS_H
#define CORE_EXACT_BOUNDS_PARITY_CUTS_H

#include "core/exact/bounds/dominoes.h"

/* Adds some that the present uses break, with dominoes of up to `domino_size` junctions. */
void parity_cuts_add(lp *p, const dual_graph *dual, int32_t domino_size, rng *random);

#endif
