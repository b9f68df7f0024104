/* Writes prices as the sums of a proof, after the facts that they need. Those of a linear program must
 * be whole multiples of 1 / `unit`. */
#ifndef CORE_PROOF_SUMS_H
#define CORE_PROOF_SUMS_H

#include "core/exact/bounds/relaxation.h"
#include "core/proof/facts.h"

/* A `bound` for each block, with a price of 1 on the matching's scarce cells. */
void sums_write_bottleneck(const numbering *n, const bool *scarce, draft *d);

/* A `bound` for each block that is wanted, by its place in the chain. */
void sums_write_bounds(const numbering *n, const relaxation *r, int32_t unit, const bool *wanted, draft *d);

/* A `sweep`, as far as the end of its sum. */
void sums_write_sweep(const numbering *n, const relaxation *r, int32_t unit, draft *d);

#endif
