/* The cells that an exact-time walk may use, inside a border of walls. */
#ifndef CORE_EXACT_REGION_H
#define CORE_EXACT_REGION_H

#include "core/graph.h"

typedef struct {
  int32_t stride; /* from a cell to the one below; odd, so that every step changes a cell's lowest bit */
  int32_t size;   /* the length of `open`, a multiple of `stride` */
  int32_t start, exit;
  int32_t cells; /* how many are open, the ends included */
  uint8_t *open; /* 1 or 0 for each cell */
} region;

/* Opens every cell of the grid that is not a wall. False when the budget runs out. */
bool region_from_grid(region *r, const maze *grid, budget *b);
void region_free(region *r, budget *b);

static inline graph_floor region_floor(const region *r) {
  return (graph_floor){r->open, r->stride, r->size};
}

/* 0 or 1, as on a chessboard. */
static inline int region_colour(int32_t cell) {
  return cell & 1;
}

/* The most steps of a walk among `own` cells of its first cell's colour, and `other` cells of the other. */
static inline int32_t colour_bound(int32_t own, int32_t other, bool ends_alike) {
  return ends_alike ? 2 * (own - 1 < other ? own - 1 : other) : 2 * (own < other ? own : other) - 1;
}

#endif
