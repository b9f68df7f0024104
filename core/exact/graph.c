/* A walk that enters a run of cells with two neighbours each must go through all of it, so the run can stand
 * as one corridor with a length. Each block becomes a graph of its own, and gets one more corridor, of no
 * length, from its exit back to its entry: its walks are then exactly the cycles through that corridor. */
#include "core/exact/graph.h"

#include <assert.h>

enum { WORK_PER_CELL = 2 };

/* A walker inside one block. */
typedef struct {
  const graph *graph;
  int32_t block;
  int32_t cell;
  int way; /* of the next step; once at a junction, of the last one */
} walker;

static int32_t neighbour(const region *r, int32_t cell, int way) {
  return cell + side_step(way, r->stride);
}

static unsigned open_ways(const walker *w) {
  unsigned ways = 0;
  for (int way = 0; way < SIDES; way++)
    ways |= (unsigned)chain_holds(w->graph->chain, w->block, neighbour(w->graph->region, w->cell, way))
            << way;
  return ways;
}

/* Walks on to the next junction and returns the number of steps. Writes their letters if given room. */
static int32_t follow_corridor(walker *w, char *moves) {
  const block *part = &w->graph->chain->blocks[w->block];
  for (int32_t steps = 0;;) {
    if (moves)
      moves[steps] = side_letter(w->way);
    steps++;
    w->cell = neighbour(w->graph->region, w->cell, w->way);
    unsigned onward = open_ways(w) & ~side_bit(side_opposite(w->way));
    if ((onward & (onward - 1)) || w->cell == part->entry || w->cell == part->exit)
      return steps;
    assert(onward); /* a block has no dead end */
    w->way = sides_first(onward);
  }
}

static int32_t add_junction(graph *g, int32_t *junction_at, int32_t cell) {
  junction *j = &g->junctions[g->junction_count];
  j->cell = cell;
  for (int way = 0; way < WAY_COUNT; way++)
    j->corridors[way] = NO_CORRIDOR;
  junction_at[cell] = ++g->junction_count;
  return g->junction_count - 1;
}

static void add_corridor(graph *g, int32_t from, int from_way, int32_t to, int to_way, int32_t steps) {
  g->junctions[from].corridors[from_way] = g->junctions[to].corridors[to_way] = g->corridor_count;
  g->corridors[g->corridor_count++] = (corridor){{from, to}, steps};
}

/* junction_at holds one more than the index of a cell's junction, or 0. */
static bool contract_block(graph *g, int32_t index, int32_t *junction_at, budget *b) {
  int32_t entry = add_junction(g, junction_at, g->chain->blocks[index].entry);
  int32_t exit = add_junction(g, junction_at, g->chain->blocks[index].exit);
  add_corridor(g, entry, RETURN_WAY, exit, RETURN_WAY, 0);
  for (int32_t from = entry; from < g->junction_count; from++) {
    const walker at_junction = {g, index, g->junctions[from].cell, 0};
    unsigned ways = open_ways(&at_junction);
    for (int way = 0; way < SIDES; way++) {
      if (!(ways >> way & 1) || g->junctions[from].corridors[way] != NO_CORRIDOR)
        continue;
      walker w = at_junction;
      w.way = way;
      int32_t steps = follow_corridor(&w, NULL);
      int32_t to = junction_at[w.cell] ? junction_at[w.cell] - 1 : add_junction(g, junction_at, w.cell);
      add_corridor(g, from, way, to, side_opposite(w.way), steps);
      if (!budget_spend(b, WORK_PER_CELL * (uint64_t)steps))
        return false;
    }
  }
  return true;
}

bool graph_contract(graph *g, const reduction *m, budget *b) {
  const region *r = &m->region;
  const chain *c = &m->chain;
  size_t most = (size_t)m->forks + 2 * (size_t)c->count;
  *g = (graph){.region = r,
               .chain = c,
               .junctions = budget_alloc(b, most, sizeof *g->junctions),
               .corridors = budget_alloc(b, 2 * most + (size_t)c->count, sizeof *g->corridors)};
  int32_t *junction_at = budget_zalloc(b, (size_t)r->size, sizeof *junction_at);
  bool done = g->junctions && g->corridors && junction_at;
  for (int32_t i = 0; done && i < c->count; i++)
    done = contract_block(g, i, junction_at, b);
  budget_free(b, junction_at);
  if (!done)
    graph_free(g, b);
  return done;
}

void graph_free(graph *g, budget *b) {
  budget_free(b, g->junctions);
  budget_free(b, g->corridors);
  *g = (graph){0};
}

static char *cross_block(const graph *g, int32_t index, int32_t entry, const bool *used, char *moves,
                         budget *b) {
  walker w = {.graph = g, .block = index, .cell = g->junctions[entry].cell};
  for (int32_t at = entry, came_by = NO_CORRIDOR; at != entry + 1;) {
    const int32_t *ways = g->junctions[at].corridors;
    for (w.way = 0; ways[w.way] == NO_CORRIDOR || ways[w.way] == came_by || !used[ways[w.way]];)
      w.way++;
    came_by = ways[w.way];
    at = graph_across(g, came_by, at);
    int32_t steps = follow_corridor(&w, moves);
    moves += steps;
    budget_spend(b, WORK_PER_CELL * (uint64_t)steps);
  }
  return moves;
}

static char *cross_bridges(const graph *g, int32_t cell, int32_t until, int32_t behind, char *moves,
                           budget *b) {
  for (; cell != until; budget_spend(b, WORK_PER_CELL)) {
    int way = 0;
    int32_t next;
    while ((next = neighbour(g->region, cell, way)) == behind || !g->region->open[next] ||
           g->chain->owner[next] < 0)
      way++;
    *moves++ = side_letter(way);
    behind = cell;
    cell = next;
  }
  return moves;
}

void graph_moves(const graph *g, const bool *used, char *moves, budget *b) {
  block behind = {.entry = -1, .exit = g->region->start};
  int32_t entry = g->junction_count;
  for (int32_t index = g->chain->count - 1; index >= 0; index--) {
    while (!junction_is_end(&g->junctions[--entry]))
      continue;
    entry--;
    moves = cross_bridges(g, behind.exit, g->junctions[entry].cell, behind.entry, moves, b);
    moves = cross_block(g, index, entry, used, moves, b);
    behind = g->chain->blocks[index];
  }
  cross_bridges(g, behind.exit, g->region->exit, behind.entry, moves, b);
}
