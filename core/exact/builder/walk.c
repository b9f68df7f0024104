#include "core/exact/builder/walk.h"

#include <string.h>

enum { BYTES_COPIED_PER_STEP = 32 };

bool walk_init(walk *w, const network *n, budget *b) {
  *w = (walk){.network = *n, .budget = b, .journal_capacity = SIDES * n->junctions};
  w->links = budget_zalloc(b, (size_t)n->junctions + 1, 1);
  w->journal = budget_alloc(b, (size_t)w->journal_capacity, sizeof *w->journal);
  return w->links && w->journal;
}

void walk_free(walk *w, budget *b) {
  budget_free(b, w->links);
  budget_free(b, w->journal);
}

/* The bytes that a walk's links take. Counts the work of writing them. */
static size_t spend_on_links(const walk *w) {
  budget_spend(w->budget, (uint64_t)w->network.junctions / BYTES_COPIED_PER_STEP);
  return (size_t)w->network.junctions + 1;
}

void walk_clear(walk *w) {
  memset(w->links, 0, spend_on_links(w));
  w->length = 0;
}

/* From a block's exit to the next block's entry in the same cell. */
static dart bridge_of_no_steps(const network *n, int32_t j) {
  dart p = dart_at(j, 0);
  while (!network_far(n, p) || n->corridors[p].steps)
    p++;
  return p;
}

void walk_read(walk *w, const char *moves) {
  walk_clear(w);
  for (int32_t j = w->network.start; j != w->network.exit;) {
    dart p = dart_at(j, side_of_letter(moves[w->length]));
    if (!network_far(&w->network, p))
      p = bridge_of_no_steps(&w->network, j);
    walk_flip(w, p);
    j = network_neighbour(&w->network, p);
    budget_spend(w->budget, 1);
  }
}

void walk_spell(const network *n, walk_copy copy, char *moves, budget *b) {
  const walk spelt = {.network = *n, .links = copy.links};
  dart p = walk_first(&spelt);
  for (int32_t steps = 0; steps < copy.length; p = walk_next(&spelt, p)) {
    graph_spell(n->graph, network_cell(n, dart_junction(p)), dart_side(p), n->corridors[p].steps,
                &moves[steps]);
    steps += n->corridors[p].steps;
    budget_spend(b, (uint64_t)n->corridors[p].steps);
  }
  assert(dart_junction(p) == n->exit);
}

void walk_save(const walk *w, walk_copy *copy) {
  memcpy(copy->links, w->links, spend_on_links(w));
  copy->length = w->length;
}

void walk_restore(walk *w, walk_copy copy) {
  memcpy(w->links, copy.links, spend_on_links(w));
  w->length = copy.length;
}

void walk_revert(walk *w, int32_t first) {
  for (int32_t i = first; i < w->changes; i++) {
    walk_flip(w, w->journal[i]);
    budget_spend(w->budget, 1);
  }
}
