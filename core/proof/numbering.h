/* The numbers by which a proof names the blocks, junctions and corridors of the engine's graph. */
#ifndef CORE_PROOF_NUMBERING_H
#define CORE_PROOF_NUMBERING_H

#include "core/exact/graph.h"

typedef struct {
  const reduction *maze;
  graph graph;
  int32_t stride;     /* the engine's steps to one of a user's */
  int32_t *junctions; /* each one's number */
  int32_t *corridors; /* the same; a return corridor has NO_CORRIDOR */
  int32_t *block_of;  /* for each junction, its block's place in the chain */
} numbering;

/* Makes the graph too. False when the budget runs out; numbering_free is due either way. */
bool numbering_init(numbering *n, const reduction *m, int32_t stride, budget *b);
void numbering_free(numbering *n, budget *b);

/* The chain goes from the exit back, and a proof from the start on. */
static inline int32_t numbering_block(const numbering *n, int32_t place) {
  return n->maze->chain.count - 1 - place;
}

/* A cell's colour on a chessboard of the cells that a user counts: 0 for that of [0,0]. */
static inline int user_colour(const region *r, int32_t stride, int32_t cell) {
  return ((cell / r->stride - 1) / stride + (cell % r->stride - 1) / stride) & 1;
}

#endif
