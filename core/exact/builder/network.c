#include "core/exact/builder/network.h"

static int32_t add_junction(network *n, int32_t cell) {
  n->positions[++n->junctions] = (position){cell / n->region->stride, cell % n->region->stride};
  return n->junctions;
}

static void add_dart(network *n, dart from, dart far, int32_t steps) {
  n->ways[dart_junction(from)] |= (uint8_t)dart_bit(from);
  n->around[dart_junction(from)] |= (uint8_t)dart_bit(from);
  n->corridors[from] = (dart_end){far, steps};
}

static void copy_junction(network *n, int32_t index) {
  const graph *g = n->graph;
  add_junction(n, g->junctions[index].cell);
  for (int side = 0; side < SIDES; side++) {
    int32_t c = g->junctions[index].corridors[side];
    if (c == NO_CORRIDOR)
      continue;
    int32_t next = graph_across(g, c, index);
    add_dart(n, dart_at(index + 1, side), dart_at(next + 1, junction_side_of(&g->junctions[next], c)),
             g->corridors[c].steps);
  }
}

/* Where two blocks meet in one cell, a bridge of no steps joins its two junctions, on sides that the other
 * block has. An end of the maze that is in no block gets a junction of its own. */
static void add_bridge(network *n, bridge span) {
  int32_t from = span.from + 1, to = span.to + 1;
  if (!from)
    from = n->start = span.steps ? add_junction(n, n->region->start) : to;
  if (!to)
    to = n->exit = span.steps ? add_junction(n, n->region->exit) : from;
  if (from == to)
    return;
  dart first = dart_at(from, side_of_letter(span.moves[0]));
  dart last = dart_at(to, side_opposite(side_of_letter(span.moves[span.steps - 1])));
  add_dart(n, first, last, span.steps);
  add_dart(n, last, first, span.steps);
}

bool network_reserve(network *n, int32_t junctions, budget *b) {
  size_t room = (size_t)junctions + 1;
  n->ways = budget_zalloc(b, room, 1);
  n->around = budget_zalloc(b, room, 1);
  n->positions = budget_alloc(b, room, sizeof *n->positions);
  n->corridors = budget_zalloc(b, room * SIDES, sizeof *n->corridors);
  return n->ways && n->around && n->positions && n->corridors;
}

bool network_init(network *n, const graph *g, const reduction *m, budget *b) {
  *n = (network){.region = &m->region, .graph = g};
  if (!network_reserve(n, g->junction_count + 2, b))
    return false;
  for (int32_t i = 0; i < g->junction_count; i++) {
    if (!budget_spend(b, 4))
      return false;
    copy_junction(n, i);
  }
  bridge next = bridge_first(g, m);
  for (; next.to >= 0; next = bridge_after(g, m, next))
    add_bridge(n, next);
  add_bridge(n, next);
  n->spacing = (int32_t)(SPACING_ONE * (int64_t)(m->region.cells + m->chain.count) / n->junctions);
  return true;
}

void network_free(network *n, budget *b) {
  budget_free(b, n->origins);
  budget_free(b, n->ways);
  budget_free(b, n->around);
  budget_free(b, n->positions);
  budget_free(b, n->corridors);
}
