/* A chain of blocks as a graph of junctions and corridors. */
#ifndef CORE_EXACT_GRAPH_H
#define CORE_EXACT_GRAPH_H

#include "core/exact/reduction.h"
#include "core/sides.h"

/* A junction's ways out: its four sides, and the return corridor from a block's exit to its entry. */
enum { RETURN_WAY = SIDES, WAY_COUNT, NO_CORRIDOR = -1 };

typedef struct {
  int32_t cell;
  int32_t corridors[WAY_COUNT];
} junction;

typedef struct {
  int32_t ends[2]; /* junctions */
  int32_t steps;
} corridor;

typedef struct {
  const region *region;
  const chain *chain;
  junction *junctions; /* block by block, each beginning with its entry and its exit */
  corridor *corridors;
  int32_t junction_count, corridor_count;
} graph;

/* `m` must outlive the graph. False when the budget runs out. */
bool graph_contract(graph *g, const reduction *m, budget *b);
void graph_free(graph *g, budget *b);

/* Writes the letters of the walk over the corridors marked in `used` and the bridges between blocks. */
void graph_moves(const graph *g, const bool *used, char *moves, budget *b);

static inline bool junction_is_end(const junction *j) {
  return j->corridors[RETURN_WAY] != NO_CORRIDOR;
}

/* How many of its corridors a walk can take, the return corridor aside. */
static inline int junction_capacity(const junction *j) {
  return 2 - junction_is_end(j);
}

static inline int junction_side_of(const junction *j, int32_t corridor_index) {
  int side = 0;
  while (j->corridors[side] != corridor_index)
    side++;
  return side;
}

/* The junction at the other end of a corridor. */
static inline int32_t graph_across(const graph *g, int32_t corridor_index, int32_t from) {
  return g->corridors[corridor_index].ends[0] ^ g->corridors[corridor_index].ends[1] ^ from;
}

/* Runs a statement with `c` as each corridor at a junction, the return corridor aside. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `c` is declared here. */
#define FOR_EACH_CORRIDOR(c, g, junction_index)               \
  for (int32_t c##_side = 0, c; c##_side < SIDES; c##_side++) \
    if ((c = (g)->junctions[junction_index].corridors[c##_side]) != NO_CORRIDOR)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
