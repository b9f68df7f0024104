/* The planar dual of a maze's graph. Its nodes are the faces: the patches of wall, or the corners between
 * cells, that its corridors run round. A circuit from face to face crosses exactly the border of some set
 * of junctions. */
#ifndef CORE_EXACT_BOUNDS_DUAL_GRAPH_H
#define CORE_EXACT_BOUNDS_DUAL_GRAPH_H

#include "core/exact/graph.h"

typedef struct {
  int32_t count;
  int32_t *first;       /* face i has the edges from first[i] up to first[i + 1] */
  int32_t *edges;       /* each is a corridor */
  int32_t (*beside)[2]; /* for each corridor, its two faces */
  bool *on_sample;      /* for each corridor, whether one fixed walk takes it */
} dual_graph;

/* False when the budget runs out; dual_graph_free is due either way. */
bool dual_graph_trace(dual_graph *dual, const graph *g, budget *b);
void dual_graph_free(dual_graph *dual, budget *b);

static inline int32_t dual_graph_edge_count(const dual_graph *dual, int32_t face) {
  return dual->first[face + 1] - dual->first[face];
}

#endif
