/* Each block is drawn in the plane, but for its return corridor, which is left out. So always taking the next
 * corridor clockwise leads once round a face. */
#include "core/exact/bounds/faces.h"

enum { UNTRACED = -1 };

/* Goes round from the given end of a corridor, and returns the new count of edges. */
static int32_t trace_face(faces *f, const graph *g, int32_t c, int end, int32_t edges, budget *b) {
  f->first[f->count] = edges;
  while (f->beside[c][end] == UNTRACED && budget_spend(b, 4)) {
    f->beside[c][end] = f->count;
    f->edges[edges++].corridor = c;
    int32_t at = g->corridors[c].ends[!end];
    const junction *j = &g->junctions[at];
    int side = junction_side_of(j, c);
    do
      side = (side + 1) % SIDES;
    while (j->corridors[side] == NO_CORRIDOR);
    c = j->corridors[side];
    end = g->corridors[c].ends[1] == at;
  }
  f->first[++f->count] = edges;
  return edges;
}

static bool trace_faces(faces *f, const graph *g, budget *b) {
  for (int32_t c = 0; c < g->corridor_count && budget_spend(b, 1); c++)
    f->beside[c][0] = f->beside[c][1] = UNTRACED;
  for (int32_t c = 0, edges = 0; c < g->corridor_count && budget_spend(b, 1); c++)
    for (int end = 0; end < 2 && g->corridors[c].steps > 0; end++)
      if (f->beside[c][end] == UNTRACED)
        edges = trace_face(f, g, c, end, edges, b);
  for (int32_t face = 0; face < f->count && budget_spend(b, 4); face++)
    for (face_edge *e = &f->edges[f->first[face]]; e < &f->edges[f->first[face + 1]]; e++)
      e->face = f->beside[e->corridor][0] ^ f->beside[e->corridor][1] ^ face;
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
static bool mark_sample(faces *f, const graph *g, budget *b) {
  int32_t *end_of = budget_alloc(b, (size_t)g->junction_count, sizeof *end_of);
  for (int32_t j = 0; end_of && j < g->junction_count && budget_spend(b, 3); j++)
    end_of[j] = junction_is_end(&g->junctions[j]) ? j : end_of[graph_across(g, way_to_an_end(g, j), j)];
  bool joined = false;
  for (int32_t c = 0; end_of && c < g->corridor_count && budget_spend(b, 1); c++) {
    const int32_t *ends = g->corridors[c].ends;
    if (g->corridors[c].steps == 0) {
      joined = false;
    } else if (!joined && end_of[ends[0]] != end_of[ends[1]]) {
      joined = f->on_sample[c] = true;
      for (int end = 0; end < 2; end++)
        for (int32_t j = ends[end], way; j != end_of[j]; j = graph_across(g, way, j))
          f->on_sample[way = way_to_an_end(g, j)] = true;
    }
  }
  budget_free(b, end_of);
  return end_of && !b->stopped;
}

bool faces_trace(faces *f, const graph *g, budget *b) {
  size_t corridors = (size_t)g->corridor_count;
  *f = (faces){.first = budget_alloc(b, corridors + 1, sizeof *f->first),
               .edges = budget_alloc(b, 2 * corridors, sizeof *f->edges),
               .beside = budget_alloc(b, corridors, sizeof *f->beside),
               .on_sample = budget_zalloc(b, corridors, sizeof *f->on_sample)};
  return f->first && f->edges && f->beside && f->on_sample && trace_faces(f, g, b) && mark_sample(f, g, b);
}

void faces_free(faces *f, budget *b) {
  budget_free(b, f->first);
  budget_free(b, f->edges);
  budget_free(b, f->beside);
  budget_free(b, f->on_sample);
}
