/* The local search for a walk of an exact length, below that of a known one. */
#ifndef CORE_EXACT_BUILDER_FITTER_H
#define CORE_EXACT_BUILDER_FITTER_H

#include "core/exact/builder/walk.h"
#include "core/exact/knowledge.h"

typedef struct fitter fitter;

/* The arguments must outlive it. NULL when out of memory. */
fitter *fitter_new(const network *n, knowledge *known, budget *b);
void fitter_free(fitter *f);

/* Does a little more of the search for the wanted times below `record`, of which there must be some. */
void fitter_advance(fitter *f, const network *of_record, walk_copy record);

#endif
