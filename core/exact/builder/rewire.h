/* Forces one new link into the walk, and mends what that breaks. */
#ifndef CORE_EXACT_BUILDER_REWIRE_H
#define CORE_EXACT_BUILDER_REWIRE_H

#include "core/exact/builder/cycles.h"
#include "core/exact/builder/faces.h"
#include "core/exact/builder/strands.h"

typedef struct {
  walk *walk;
  strands strands;
  cycle_search cycles;
  grower grower;
} rewirer;

/* False when out of memory; rewirer_free is due either way. */
bool rewirer_init(rewirer *r, walk *w);
void rewirer_free(rewirer *r, budget *b);

/* Links the corridor `forced`, unless that leaves the walk more than `slack` shorter. */
void rewire(rewirer *r, dart forced, cycle_style style, int32_t slack);

/* Finishes the edit in the journal: keeps it if its loops can be removed and leave at least `least` steps,
 * and else takes it back. The strands are up to date either way. */
void rewire_finish(rewirer *r, int32_t least, cycle_style style);

#endif
