/* The maze as forks and the corridors between them, so that a corridor costs the same however long it is. */
#ifndef CORE_EXACT_BUILDER_NETWORK_H
#define CORE_EXACT_BUILDER_NETWORK_H

#include "core/exact/reduction.h"
#include "core/sides.h"

/* One end of a corridor: a fork and the side that it leaves by. Forks count from 1, so 0 is no port. */
typedef int32_t port;

typedef struct {
  port far;      /* the corridor's other end */
  int32_t steps; /* its length */
} corridor;

typedef struct {
  int32_t row, column;
} position;

enum { SPACING_ONE = 16 };

typedef struct {
  const region *region;
  int32_t forks; /* the last fork's number; the start and the exit count as forks */
  int32_t start, exit;
  int32_t spacing; /* the cells for each fork, times SPACING_ONE: the scale of what one edit gains or loses */
  uint8_t *ways;   /* for each fork, the sides that have a corridor */
  position *positions; /* for each fork */
  corridor *corridors; /* for each port */
} network;

/* False when the budget runs out; network_free is due either way. */
bool network_init(network *n, const reduction *m, budget *b);
void network_free(network *n, budget *b);

/* Writes the letters of the corridor from `p`. */
void network_spell(const network *n, port p, char *moves);

static inline port port_at(int32_t fork, int side) {
  return fork * SIDES + side;
}

static inline int32_t port_fork(port p) {
  return p >> 2;
}

static inline int port_side(port p) {
  return p & 3;
}

static inline unsigned port_bit(port p) {
  return side_bit(port_side(p));
}

static inline port network_far(const network *n, port p) {
  return n->corridors[p].far;
}

static inline int32_t network_neighbour(const network *n, port p) {
  return port_fork(network_far(n, p));
}

/* The steps of so many spacings, or more than any walk has. */
static inline int32_t network_steps(const network *n, int32_t spacings) {
  int64_t steps = (int64_t)spacings * n->spacing / SPACING_ONE;
  return steps < n->region->cells ? (int32_t)steps : n->region->cells;
}

static inline int32_t network_cell(const network *n, int32_t fork) {
  return n->positions[fork].row * n->region->stride + n->positions[fork].column;
}

#endif
