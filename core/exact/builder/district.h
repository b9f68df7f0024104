/* A part of the maze cut out as a small maze of its own, with the rest of the walk held still. */
#ifndef CORE_EXACT_BUILDER_DISTRICT_H
#define CORE_EXACT_BUILDER_DISTRICT_H

#include "core/exact/builder/rewire.h"

typedef struct {
  network network; /* its `origins` are the members */
  walk_copy walk;
  int32_t first_place; /* its junction j has the place first_place + j */
} district;

/* Takes up to `size` junctions around `centre`, and notes them in `places`, which is 0 for those that no
 * district has. Their places follow `first_place`. False if out of memory; district_free is due either way.
 */
bool district_gather(district *d, strands *whole, int32_t *places, int32_t first_place, int32_t centre,
                     int32_t size);
void district_free(district *d, int32_t *places, budget *b);

/* Lays out the district's corridors and its share of the walk. It only reads the whole, so several may run at
 * once. */
void district_lay_out(district *d, const walk *whole, const int32_t *places, budget *b);

/* Puts the district's walk into the whole, as far as that leaves one walk which is no shorter. */
void district_paste(const district *d, rewirer *whole);

#endif
