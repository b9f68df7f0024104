#include "core/proof/numbering.h"

static const int sides_in_order[SIDES] = {SIDE_UP, SIDE_RIGHT, SIDE_DOWN, SIDE_LEFT};

/* Gives the entries their numbers. For each other junction, notes 1 more than its index at its cell. */
static void number_entries(numbering *n, int32_t *junction_at, int32_t *in_order, budget *b) {
  const graph *g = &n->graph;
  for (int32_t j = 0, place = -1; j < g->junction_count && budget_spend(b, 1); j++) {
    const junction *at = &g->junctions[j];
    if (junction_is_end(at) && g->corridors[at->corridors[RETURN_WAY]].ends[0] == j)
      in_order[n->junctions[j] = numbering_block(n, ++place)] = j;
    else
      junction_at[at->cell] = j + 1;
    n->block_of[j] = place;
  }
}

static void number_others(numbering *n, const int32_t *junction_at, int32_t *in_order, budget *b) {
  const region *r = &n->maze->region;
  int32_t next = n->maze->chain.count;
  for (int colour = 0; colour < 2; colour++)
    for (int32_t cell = 0; cell < r->size && budget_spend(b, 1); cell++)
      if (junction_at[cell] && user_colour(r, n->stride, cell) == colour)
        in_order[n->junctions[junction_at[cell] - 1] = next++] = junction_at[cell] - 1;
}

static void number_corridors(numbering *n, const int32_t *in_order, budget *b) {
  const graph *g = &n->graph;
  for (int32_t c = 0; c < g->corridor_count; c++)
    n->corridors[c] = NO_CORRIDOR;
  for (int32_t i = 0, next = 0; i < g->junction_count && budget_spend(b, 2); i++)
    for (int side = 0; side < SIDES; side++) {
      int32_t c = g->junctions[in_order[i]].corridors[sides_in_order[side]];
      if (c != NO_CORRIDOR && n->corridors[c] == NO_CORRIDOR)
        n->corridors[c] = next++;
    }
}

bool numbering_init(numbering *n, const reduction *m, int32_t stride, budget *b) {
  *n = (numbering){.maze = m, .stride = stride};
  if (!graph_contract(&n->graph, m, b))
    return false;
  size_t junctions = (size_t)n->graph.junction_count;
  n->junctions = budget_alloc(b, junctions, sizeof *n->junctions);
  n->corridors = budget_alloc(b, (size_t)n->graph.corridor_count, sizeof *n->corridors);
  n->block_of = budget_alloc(b, junctions, sizeof *n->block_of);
  int32_t *junction_at = budget_zalloc(b, (size_t)m->region.size, sizeof *junction_at);
  int32_t *in_order = budget_zalloc(b, junctions, sizeof *in_order);
  bool has_memory = n->junctions && n->corridors && n->block_of && junction_at && in_order;
  if (has_memory) {
    number_entries(n, junction_at, in_order, b);
    number_others(n, junction_at, in_order, b);
    number_corridors(n, in_order, b);
  }
  budget_free(b, junction_at);
  budget_free(b, in_order);
  return has_memory && !b->stopped;
}

void numbering_free(numbering *n, budget *b) {
  budget_free(b, n->junctions);
  budget_free(b, n->corridors);
  budget_free(b, n->block_of);
  graph_free(&n->graph, b);
}
