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

/* For edits that remove their loops in another way. Each keeps the strands up to date. */

/* Takes back the journal's changes from `first` on. */
void rewire_take_back(rewirer *r, int32_t first);

/* Whether the unlinked corridor `out` begins an ear that ends on another strand. */
bool rewire_leads_away(rewirer *r, dart out);

/* Changes a cycle through the unlinked corridor `out`, if that leads to another strand and leaves fewer
 * loops. */
bool rewire_merge(rewirer *r, dart out, cycle_style style);

/* The same, by crossing the face on the left of `out`, if that gains `style.enough`. */
bool rewire_merge_by_face(rewirer *r, dart out, cycle_style style);

/* Unlinks the loop with the link `p`. If that fails or leaves less than `least`, the edit must be taken back.
 */
bool rewire_erase(rewirer *r, dart p, int32_t least);

#endif
