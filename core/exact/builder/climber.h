/* The local search for ever longer walks. */
#ifndef CORE_EXACT_BUILDER_CLIMBER_H
#define CORE_EXACT_BUILDER_CLIMBER_H

#include "core/exact/builder/walk.h"
#include "core/exact/knowledge.h"

typedef struct climber climber;

/* The arguments must outlive it. NULL when out of memory. */
climber *climber_new(const network *n, const knowledge *known, budget *b);
void climber_free(climber *c);

/* Does a little more of the search, or about `work` steps in districts. It goes the same way whatever is
 * wanted, until it has passed that. */
void climber_advance(climber *c, uint64_t work);

/* The longest walk that it holds, until it is next advanced. */
walk_copy climber_record(const climber *c);

#endif
