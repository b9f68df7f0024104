/* A keys-doors maze inside a border of walls, with the state of one breadth-first search over it. */
#ifndef CORE_KEYS_BFS_H
#define CORE_KEYS_BFS_H

#include "core/keys/keys.h"
#include "core/sides.h"

/* Bit 0 stands for door A and key a, bit 1 for B and b, and so on. */
typedef unsigned letter_set;

enum { EVERY_LETTER = (1 << KEYS_LETTERS) - 1 };

/* A cell's byte of `trail` is 0 until the search sees it. */
enum {
  TRAIL_SEEN = 0x80, /* walls always have it */
  TRAIL_MOVE = 0x60, /* the side by which the move that led here left its cell */
  TRAIL_MOVE_SHIFT = 5,
  TRAIL_NOTE = 0x1F, /* the searcher's own */
};

typedef struct {
  const maze *grid;
  budget *budget;
  int32_t stride, size, start;
  char *cells;
  uint8_t *trail;
  int32_t *queue; /* every cell seen, in order; those from `head` on are still to be looked at */
  int32_t head, tail;
} keys_bfs;

/* False when out of memory. */
bool bfs_open(keys_bfs *bfs, const maze *grid, budget *b);
void bfs_close(keys_bfs *bfs);

/* Puts back the keys that were taken out of `cells`. */
void bfs_restore(keys_bfs *bfs);

/* Forgets the last search, in time linear in what it saw, and begins one at `cell`. */
void bfs_begin(keys_bfs *bfs, int32_t cell);

/* Queues the unseen neighbours of `cell`, which inherit its note. */
void bfs_expand(keys_bfs *bfs, int32_t cell);

/* Searches on over plain floor. Returns the next cell that is something else, not yet expanded; or -1 when
 * the queue is empty or the budget has stopped. */
int32_t bfs_next(keys_bfs *bfs);

/* The first cell from `from` on that holds `letter`, or -1. */
int32_t bfs_find(const keys_bfs *bfs, char letter, int32_t from);

int32_t bfs_count(const keys_bfs *bfs, char letter);

static inline int bfs_move_into(const keys_bfs *bfs, int32_t cell) {
  return (bfs->trail[cell] & TRAIL_MOVE) >> TRAIL_MOVE_SHIFT;
}

static inline int32_t bfs_parent(const keys_bfs *bfs, int32_t cell) {
  return cell - side_step(bfs_move_into(bfs, cell), bfs->stride);
}

/* The cell's letter as a set of one, or the empty set if it is no door, or no key. */
static inline letter_set bfs_door(const keys_bfs *bfs, int32_t cell) {
  return bfs->cells[cell] >= 'A' && bfs->cells[cell] <= 'E' ? 1U << (bfs->cells[cell] - 'A') : 0;
}

static inline letter_set bfs_key(const keys_bfs *bfs, int32_t cell) {
  return bfs->cells[cell] >= 'a' ? 1U << (bfs->cells[cell] - 'a') : 0;
}

#endif
