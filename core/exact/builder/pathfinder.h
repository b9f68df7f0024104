/* Finds paths for the loose end of a broken walk to move along. */
#ifndef CORE_EXACT_BUILDER_PATHFINDER_H
#define CORE_EXACT_BUILDER_PATHFINDER_H

#include "core/exact/builder/walk.h"
#include "core/random.h"

/* Two cells that each lack a link. The loose one moves, and the gap is closed when it reaches the anchor. */
typedef struct {
  int32_t loose, anchor;
  edge forced[2]; /* the link that must stay, from each of its cells */
} gap;

typedef enum {
  MOVE_TAKE = 1, /* link to a free cell, or to the anchor */
  MOVE_SWAP,     /* link to a cell on the walk, which lets go of one of its neighbours: the new loose end */
  MOVE_DROP      /* give up the loose cell, and back off along its link */
} move_kind;

/* A move_kind, the side that the loose end links or unlinks, and the side that a swap lets go of. Never 0. */
typedef uint8_t move;

static inline move move_of(move_kind kind, int side, int released) {
  return (move)((int)kind << 4 | released << 2 | side);
}

static inline move_kind move_kind_of(move m) {
  return (move_kind)(m >> 4);
}

static inline int move_side(move m) {
  return m & 3;
}

static inline int move_released(move m) {
  return m >> 2 & 3;
}

typedef struct {
  int32_t cell;
  uint32_t cost; /* may wrap round: only differences count */
} queued_cell;

typedef struct {
  const walk *walk;
  rng *random;
  queued_cell *queue;
  move *arrival; /* for each cell, the move that brought the loose end there; all 0 between searches */
  move *moves;   /* the path, last move first */
} pathfinder;

/* False when out of memory; pathfinder_free is due either way. */
bool pathfinder_init(pathfinder *p, const walk *w, rng *random);
void pathfinder_free(pathfinder *p, budget *b);

/* Each of these visits about `reach` cells at most, and gives the number of moves found: 0 if it fails. */

/* Far through free cells alone, to where the walk is close by again. */
int32_t pathfinder_detour(pathfinder *p, const gap *g, int32_t reach);

/* To the nearest free cell, dropping none. */
int32_t pathfinder_gain(pathfinder *p, const gap *g, int32_t reach);

/* To the anchor at least cost, where a drop costs `drop_cost` and any other move 1. */
int32_t pathfinder_closing(pathfinder *p, const gap *g, int32_t reach, uint32_t drop_cost);

/* The links of `cell` that a move may break. */
static inline unsigned gap_breakable(const gap *g, const walk *w, int32_t cell) {
  for (int i = 0; i < 2; i++)
    if (cell == g->forced[i].cell)
      return w->links[cell] & ~side_bit(g->forced[i].side);
  return w->links[cell];
}

#endif
