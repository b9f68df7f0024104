/* Each block is drawn in the plane, but for its return corridor, which is left out. So always taking the next
 * corridor clockwise leads once round a face. */
#include "core/exact/bounds/dual_graph.h"

enum { UNTRACED = -1 };

/* Goes round from the given end of a corridor, and returns the new count of edges. */
static int32_t trace_face(dual_graph *dual, const graph *g, int32_t c, int end, int32_t edges, budget *b) {
  dual->first[dual->count] = edges;
  while (dual->beside[c][end] == UNTRACED && budget_spend(b, 4)) {
    dual->beside[c][end] = dual->count;
    dual->edges[edges++] = c;
    int32_t at = g->corridors[c].ends[!end];
    const junction *j = &g->junctions[at];
    int side = junction_side_of(j, c);
    do
      side = (side + 1) % SIDES;
    while (j->corridors[side] == NO_CORRIDOR);
    c = j->corridors[side];
    end = g->corridors[c].ends[1] == at;
  }
  dual->first[++dual->count] = edges;
  return edges;
}

static bool trace_faces(dual_graph *dual, const graph *g, budget *b) {
  for (int32_t c = 0; c < g->corridor_count && budget_spend(b, 1); c++)
    dual->beside[c][0] = dual->beside[c][1] = UNTRACED;
  for (int32_t c = 0, edges = 0; c < g->corridor_count && budget_spend(b, 1); c++)
    for (int end = 0; end < 2 && g->corridors[c].steps > 0; end++)
      if (dual->beside[c][end] == UNTRACED)
        edges = trace_face(dual, g, c, end, edges, b);
  return !b->stopped;
}

/* Junctions are numbered outwards from the two ends, so the corridor to the lowest neighbour leads to one. */
static int32_t way_to_an_end(const graph *g, int32_t j) {
  int32_t best = NO_CORRIDOR;
  FOR_EACH_CORRIDOR (c, g, j)
    if (best == NO_CORRIDOR || graph_across(g, c, j) < graph_across(g, best, j))
      best = c;
  return best;
}

/* In each block, the first corridor whose two ends lead to different ends of the block makes a walk. */
static bool mark_sample(dual_graph *dual, const graph *g, budget *b) {
  int32_t *end_of = budget_alloc(b, (size_t)g->junction_count, sizeof *end_of);
  for (int32_t j = 0; end_of && j < g->junction_count && budget_spend(b, 3); j++)
    end_of[j] = junction_is_end(&g->junctions[j]) ? j : end_of[graph_across(g, way_to_an_end(g, j), j)];
  bool joined = false;
  for (int32_t c = 0; end_of && c < g->corridor_count && budget_spend(b, 1); c++) {
    const int32_t *ends = g->corridors[c].ends;
    if (g->corridors[c].steps == 0) {
      joined = false;
    } else if (!joined && end_of[ends[0]] != end_of[ends[1]]) {
      joined = dual->on_sample[c] = true;
      for (int end = 0; end < 2; end++)
        for (int32_t j = ends[end], way; j != end_of[j]; j = graph_across(g, way, j))
          dual->on_sample[way = way_to_an_end(g, j)] = true;
    }
  }
  budget_free(b, end_of);
  return end_of && !b->stopped;
}

bool dual_graph_trace(dual_graph *dual, const graph *g, budget *b) {
  size_t corridors = (size_t)g->corridor_count;
  *dual = (dual_graph){.first = budget_alloc(b, corridors + 1, sizeof *dual->first),
                       .edges = budget_alloc(b, 2 * corridors, sizeof *dual->edges),
                       .beside = budget_alloc(b, corridors, sizeof *dual->beside),
                       .on_sample = budget_zalloc(b, corridors, sizeof *dual->on_sample)};
  return dual->first && dual->edges && dual->beside && dual->on_sample && trace_faces(dual, g, b) &&
         mark_sample(dual, g, b);
}

void dual_graph_free(dual_graph *dual, budget *b) {
  budget_free(b, dual->first);
  budget_free(b, dual->edges);
  budget_free(b, dual->beside);
  budget_free(b, dual->on_sample);
}
