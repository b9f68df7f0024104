#include "core/exact/builder/walk.h"

#include <string.h>

enum { BYTES_COPIED_PER_STEP = 32 };

bool walk_init(walk *w, const network *n, budget *b) {
  *w = (walk){.network = *n, .budget = b, .journal_capacity = SIDES * n->forks};
  w->links = budget_zalloc(b, (size_t)n->forks + 1, 1);
  w->journal = budget_alloc(b, (size_t)w->journal_capacity, sizeof *w->journal);
  return w->links && w->journal;
}

void walk_free(walk *w, budget *b) {
  budget_free(b, w->links);
  budget_free(b, w->journal);
}

/* The bytes that a walk's links take. Counts the work of writing them. */
static size_t spend_on_links(const walk *w) {
  budget_spend(w->budget, (uint64_t)w->network.forks / BYTES_COPIED_PER_STEP);
  return (size_t)w->network.forks + 1;
}

void walk_clear(walk *w) {
  memset(w->links, 0, spend_on_links(w));
  w->length = 0;
}

void walk_read(walk *w, const char *moves) {
  walk_clear(w);
  for (int32_t fork = w->network.start; fork != w->network.exit;) {
    port p = port_at(fork, side_of_letter(moves[w->length]));
    walk_flip(w, p);
    fork = network_neighbour(&w->network, p);
    budget_spend(w->budget, 1);
  }
}

void walk_spell(const network *n, walk_copy copy, char *moves, budget *b) {
  const walk spelt = {.network = *n, .links = copy.links};
  port p = walk_first(&spelt);
  for (int32_t steps = 0; steps < copy.length; p = walk_next(&spelt, p)) {
    network_spell(n, p, &moves[steps]);
    steps += n->corridors[p].steps;
    budget_spend(b, (uint64_t)n->corridors[p].steps);
  }
  assert(port_fork(p) == n->exit);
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
