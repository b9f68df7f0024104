/* The faces of a maze's graph: the patches of wall, or the corners between cells, that its corridors run
 * round. A closed tour from face to face crosses exactly the border of some set of junctions. */
#ifndef CORE_EXACT_BOUNDS_FACES_H
#define CORE_EXACT_BOUNDS_FACES_H

#include "core/exact/graph.h"

typedef struct {
  int32_t corridor, face; /* the face across it */
} face_edge;

typedef struct {
  int32_t count;
  int32_t *first; /* face i has the edges from first[i] up to first[i + 1] */
  face_edge *edges;
  int32_t (*beside)[2]; /* for each corridor, its two faces */
  bool *on_sample;      /* for each corridor, whether one fixed walk takes it */
} faces;

/* False when the budget runs out; faces_free is due either way. */
bool faces_trace(faces *f, const graph *g, budget *b);
void faces_free(faces *f, budget *b);

#endif
