/* The chain of blocks that every walk from the start to the exit passes through. */
#ifndef CORE_EXACT_BLOCKS_H
#define CORE_EXACT_BLOCKS_H

#include "core/exact/region.h"

/* A part of the maze that no single cell cuts in two. Every walk crosses it from `entry` to `exit`. */
typedef struct {
  int32_t entry, exit;
  int32_t bound; /* no walk spends more steps in it */
} block;

typedef struct {
  block *blocks; /* from the exit back to the start */
  int32_t count;
  int32_t bridges; /* the steps between blocks, which every walk takes */
  int32_t bound;   /* no walk is longer */
  int32_t *owner;  /* for each cell of block i but its entry, -1 - i; for any other cell, 0 or more */
} chain;

/* Finds the chain, and closes every cell but the start that lies on no walk. False if out of budget. */
bool chain_find(chain *c, region *r, budget *b);
void chain_free(chain *c, budget *b);

static inline bool chain_holds(const chain *c, int32_t index, int32_t cell) {
  return c->owner[cell] == -1 - index || cell == c->blocks[index].entry;
}

#endif
