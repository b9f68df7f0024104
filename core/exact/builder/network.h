/* The graph laid out for the builder: a table by darts, with the bridges as corridors like any other. */
#ifndef CORE_EXACT_BUILDER_NETWORK_H
#define CORE_EXACT_BUILDER_NETWORK_H

#include "core/exact/graph.h"

/* One end of a corridor: a junction and the side that it leaves by. Junctions count from 1, so 0 is no dart.
 */
typedef int32_t dart;

typedef struct {
  dart far;      /* the corridor's other end */
  int32_t steps; /* its length */
} dart_end;

typedef struct {
  int32_t row, column;
} position;

enum { SPACING_ONE = 16 };

typedef struct {
  const region *region;
  const graph *graph; /* whose junction i is junction i + 1 of the whole network */
  int32_t *origins;   /* in a district, each junction's number in the whole; else NULL */
  int32_t junctions;  /* the last junction's number */
  int32_t start, exit;
  int32_t spacing;     /* cells for each junction, times SPACING_ONE: the scale of an edit's gain or loss */
  uint8_t *ways;       /* for each junction, the sides whose corridors may be linked and unlinked */
  uint8_t *around;     /* those, and in a district the sides that lead out of it */
  position *positions; /* for each junction */
  dart_end *corridors; /* for each dart */
} network;

/* False when the budget runs out; network_free is due either way. */
bool network_init(network *n, const graph *g, const reduction *m, budget *b);
/* Makes room for so many junctions, with no corridors. */
bool network_reserve(network *n, int32_t junctions, budget *b);
void network_free(network *n, budget *b);

static inline dart dart_at(int32_t j, int side) {
  return j * SIDES + side;
}

static inline int32_t dart_junction(dart p) {
  return p >> 2;
}

static inline int dart_side(dart p) {
  return p & 3;
}

static inline unsigned dart_bit(dart p) {
  return side_bit(dart_side(p));
}

static inline bool network_has_way(const network *n, dart p) {
  return n->ways[dart_junction(p)] & dart_bit(p);
}

static inline dart network_far(const network *n, dart p) {
  return n->corridors[p].far;
}

static inline int32_t network_neighbour(const network *n, dart p) {
  return dart_junction(network_far(n, p));
}

/* The steps of so many spacings, or more than any walk has. */
static inline int32_t network_steps(const network *n, int32_t spacings) {
  int64_t steps = (int64_t)spacings * n->spacing / SPACING_ONE;
  return steps < n->region->cells ? (int32_t)steps : n->region->cells;
}

static inline int32_t network_cell(const network *n, int32_t j) {
  return n->positions[j].row * n->region->stride + n->positions[j].column;
}

#endif
