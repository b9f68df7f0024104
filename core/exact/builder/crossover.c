/* The links in which two walks differ fall into connected patches. Taking over one whole patch gives each of
 * its junctions the links that it has in the other walk, so the result is again a walk, perhaps with loops.
 * Each patch is judged alone: a search that gained in one corner and lost in another keeps the gain. */
#include "core/exact/builder/crossover.h"

#include <string.h>

/* How hard a patch's loops are worked on. */
enum { LEAST_REACH = 100, REACH_PER_CHANGE = 4, PRICE = 64 };

static void adopt_junction(walk *w, walk_copy other, int32_t j, uint8_t *tried) {
  tried[j] = 1;
  for (unsigned sides = w->links[j] ^ other.links[j]; sides; sides &= sides - 1)
    walk_change(w, dart_at(j, sides_first(sides)));
}

/* Floods the patch, with the journal for a queue. */
static void adopt_patch(walk *w, walk_copy other, int32_t first, uint8_t *tried) {
  w->changes = 0;
  adopt_junction(w, other, first, tried);
  for (int32_t i = 0; i < w->changes && budget_spend(w->budget, 2); i++)
    adopt_junction(w, other, network_neighbour(&w->network, w->journal[i]), tried);
}

void crossover(rewirer *r, walk_copy other, uint8_t *scratch) {
  walk *w = r->walk;
  memset(scratch, 0, (size_t)w->network.junctions + 1);
  for (int32_t j = 1; j <= w->network.junctions && budget_spend(w->budget, j % 4 == 0); j++) {
    if (w->links[j] == other.links[j] || scratch[j])
      continue;
    int32_t length = w->length;
    adopt_patch(w, other, j, scratch);
    rewire_finish(r, length + 1,
                  (cycle_style){.reach = LEAST_REACH + REACH_PER_CHANGE * w->changes, .price = PRICE});
  }
}
