/* The graph of a reduced maze: a section for each block, in the order of the chain. Its walks are exactly the
 * choices of one cycle through each return corridor. */
#ifndef CORE_EXACT_GRAPH_H
#define CORE_EXACT_GRAPH_H

#include "core/exact/reduction.h"
#include "core/graph.h"

/* `m` must outlive the graph. False, with nothing to free, when the budget runs out. */
bool graph_contract(graph *g, const reduction *m, budget *b);
/* The same for a copy of its open cells in which some corridors are closed. */
bool graph_contract_within(graph *g, const reduction *m, const uint8_t *cells, budget *b);

/* A walk takes at most one of the corridors between the same two junctions, and may as well take the longest.
 * So without the others the longest walk is as long as before, though shorter times may be lost. */
typedef struct {
  graph graph;
  uint8_t *cells; /* of its floor; NULL if nothing was left out, and `graph` is a copy that owns nothing */
} thin_graph;

/* Leaves such corridors out while there are at least `least` of them. False when the budget runs out;
 * thin_graph_free is due either way. */
bool graph_thin(thin_graph *thin, const graph *g, const reduction *m, int32_t least, budget *b);
void thin_graph_free(thin_graph *thin, budget *b);

/* The steps that every walk takes from one block to the next, or between a block and an end of the maze. */
typedef struct {
  int32_t from, to;  /* the junctions of an exit and of an entry; -1 at an end of the maze */
  const char *moves; /* within the shortest walk's */
  int32_t steps;     /* 0 where the two are one cell */
} bridge;

/* The chain has one more bridge than blocks. These go through them from the start; the last has no `to`. */
bridge bridge_first(const graph *g, const reduction *m);
bridge bridge_after(const graph *g, const reduction *m, bridge before);

/* Writes the letters of the walk over the corridors marked in `used` and the bridges. */
void graph_moves(const graph *g, const reduction *m, const bool *used, char *moves, budget *b);

#endif
