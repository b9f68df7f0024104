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

/* An unlinked dart from `j` to a junction in this cell, or 0. */
static dart dart_to_cell(const walk *w, int32_t j, int32_t cell) {
  for (unsigned sides = walk_unlinked(w, j); sides; sides &= sides - 1) {
    dart p = dart_at(j, sides_first(sides));
    if (network_cell(&w->network, network_neighbour(&w->network, p)) == cell)
      return p;
  }
  return 0;
}

/* Follows the moves from `j` to the next junction, and gives a dart that leads there. */
static dart read_corridor(const walk *w, int32_t j, const char **moves) {
  const network *n = &w->network;
  dart by_letter = dart_at(j, side_of_letter(**moves)), p;
  if (n->graph->floor.cells == n->region->open && network_far(n, by_letter)) { /* nothing was thinned */
    *moves += n->corridors[by_letter].steps;
    budget_spend(w->budget, 1);
    return by_letter;
  }
  int32_t cell = network_cell(n, j);
  for (; !(p = dart_to_cell(w, j, cell)); budget_spend(w->budget, 1))
    cell += side_step(side_of_letter(*(*moves)++), n->region->stride);
  return network_neighbour(n, by_letter) == network_neighbour(n, p) ? by_letter : p;
}

void walk_read(walk *w, const char *moves) {
  walk_clear(w);
  for (int32_t j = w->network.start; j != w->network.exit;) {
    dart p = read_corridor(w, j, &moves);
    walk_flip(w, p);
    j = network_neighbour(&w->network, p);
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

bool walk_import(walk *w, const network *other, walk_copy copy) {
  if (other->graph == w->network.graph) {
    walk_restore(w, copy);
    return true;
  }
  char *moves = budget_alloc(w->budget, (size_t)copy.length, 1);
  if (!moves)
    return false;
  walk_spell(other, copy, moves, w->budget);
  walk_read(w, moves);
  budget_free(w->budget, moves);
  return true;
}

void walk_revert(walk *w, int32_t first) {
  for (int32_t i = first; i < w->changes; i++) {
    walk_flip(w, w->journal[i]);
    budget_spend(w->budget, 1);
  }
}
