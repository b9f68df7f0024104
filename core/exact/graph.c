#include "core/exact/graph.h"

#include <string.h>

enum { MOST_THINNINGS = 4 };

static unsigned sides_in_block(const reduction *m, int32_t index, int32_t cell) {
  unsigned sides = 0;
  for (int side = 0; side < SIDES; side++)
    if (chain_holds(&m->chain, index, cell + side_step(side, m->region.stride)))
      sides |= side_bit(side);
  return sides;
}

bool graph_contract_within(graph *g, const reduction *m, const uint8_t *cells, budget *b) {
  *g = (graph){0};
  graph_section *sections = budget_alloc(b, (size_t)m->chain.count, sizeof *sections);
  if (!sections)
    return false;
  for (int32_t i = 0; i < m->chain.count; i++) {
    block own = m->chain.blocks[i];
    sections[i] =
        (graph_section){own.entry, own.exit, sides_in_block(m, i, own.entry), sides_in_block(m, i, own.exit)};
  }
  bool made =
      graph_make(g, (graph_floor){cells, m->region.stride, m->region.size}, sections, m->chain.count, b);
  budget_free(b, sections);
  return made;
}

bool graph_contract(graph *g, const reduction *m, budget *b) {
  return graph_contract_within(g, m, m->region.open, b);
}

/* Whether another corridor between the same two junctions is longer, or as long and earlier. */
static bool is_outdone(const graph *g, int32_t index) {
  corridor own = g->corridors[index];
  FOR_EACH_CORRIDOR (other, g, own.ends[0]) {
    int32_t more = g->corridors[other].steps - own.steps;
    if (graph_across(g, other, own.ends[0]) == own.ends[1] && (more > 0 || (more == 0 && other < index)))
      return true;
  }
  return false;
}

/* Counts the corridors that are outdone, and closes them in `cells` unless that is NULL. */
static int32_t close_outdone(const graph *g, uint8_t *cells, budget *b) {
  int32_t count = 0;
  for (int32_t index = 0; index < g->corridor_count && budget_spend(b, 1); index++) {
    if (!g->corridors[index].steps || !is_outdone(g, index))
      continue;
    count++;
    if (cells)
      graph_close(g, index, cells);
  }
  return count;
}

/* Leaving a corridor out may join others end to end, and make a new pair. */
bool graph_thin(thin_graph *thin, const graph *g, const reduction *m, int32_t least, budget *b) {
  *thin = (thin_graph){.graph = *g};
  for (int round = 0; round < MOST_THINNINGS && close_outdone(&thin->graph, NULL, b) >= least; round++) {
    if (round == 0) {
      thin->cells = budget_alloc(b, (size_t)g->floor.size, 1);
      if (!thin->cells)
        return false;
      memcpy(thin->cells, g->floor.cells, (size_t)g->floor.size);
    }
    close_outdone(&thin->graph, thin->cells, b);
    if (round > 0)
      graph_free(&thin->graph, b);
    if (!graph_contract_within(&thin->graph, m, thin->cells, b))
      return false;
  }
  return !b->stopped;
}

void thin_graph_free(thin_graph *thin, budget *b) {
  if (thin->cells)
    graph_free(&thin->graph, b);
  budget_free(b, thin->cells);
}

/* The entry of the block whose junctions come just before `end`, or -1 if there is none. */
static int32_t entry_before(const graph *g, int32_t end) {
  if (end == 0)
    return -1;
  int32_t exit = end - 1;
  while (!junction_is_end(&g->junctions[exit]))
    exit--;
  return exit - 1;
}

/* The shortest walk crosses every bridge, so it shows their steps. */
static int32_t steps_between(const reduction *m, const char *moves, int32_t cell, int32_t until) {
  int32_t steps = 0;
  for (; cell != until; steps++)
    cell += side_step(side_of_letter(moves[steps]), m->region.stride);
  return steps;
}

static bridge bridge_from(const graph *g, const reduction *m, int32_t from, int32_t to, const char *moves) {
  int32_t first = from < 0 ? m->region.start : g->junctions[from].cell;
  int32_t last = to < 0 ? m->region.exit : g->junctions[to].cell;
  return (bridge){from, to, moves, steps_between(m, moves, first, last)};
}

bridge bridge_first(const graph *g, const reduction *m) {
  return bridge_from(g, m, -1, entry_before(g, g->junction_count), m->shortest_moves);
}

bridge bridge_after(const graph *g, const reduction *m, bridge before) {
  int32_t entry = before.to, exit = entry + 1;
  const char *moves = before.moves + before.steps;
  moves += steps_between(m, moves, g->junctions[entry].cell, g->junctions[exit].cell);
  return bridge_from(g, m, exit, entry_before(g, entry), moves);
}

static char *cross_block(const graph *g, int32_t entry, const bool *used, char *moves, budget *b) {
  for (int32_t at = entry, came_by = NO_CORRIDOR; at != entry + 1;) {
    const int32_t *ways = g->junctions[at].corridors;
    int side = 0;
    while (ways[side] == NO_CORRIDOR || ways[side] == came_by || !used[ways[side]])
      side++;
    came_by = ways[side];
    int32_t steps = g->corridors[came_by].steps;
    graph_spell(g, g->junctions[at].cell, side, steps, moves);
    budget_spend(b, 2 * (uint64_t)steps);
    moves += steps;
    at = graph_across(g, came_by, at);
  }
  return moves;
}

void graph_moves(const graph *g, const reduction *m, const bool *used, char *moves, budget *b) {
  for (bridge next = bridge_first(g, m);; next = bridge_after(g, m, next)) {
    memcpy(moves, next.moves, (size_t)next.steps);
    if (next.to < 0)
      return;
    moves = cross_block(g, next.to, used, moves + next.steps, b);
  }
}
