/* A keys-doors maze inside a border of walls, with the state of one breadth-first search over it. */
#ifndef CORE_KEYS_BFS_H
#define CORE_KEYS_BFS_H

#include "core/budget.h"
#include "core/grid.h"
#include "core/sides.h"
#include "core/walk.h"

/* Bit 0 stands for the first door and its keys, bit 1 for the second, and so on. */
typedef uint32_t letter_set;

enum { EVERY_LETTER = (1 << CELL_LETTERS) - 1 };

/* A cell's byte of `trail` is 0 until the search sees it. The bits between these are the searcher's own. */
enum {
  TRAIL_SEEN = 0x80, /* walls always have it */
  TRAIL_MOVE = 0x03, /* the direction of the move that led here */
};

typedef struct {
  const maze *grid;
  budget *budget;
  int32_t stride, size, start;
  int32_t exit; /* the grid's, or -1 */
  char *cells;  /* no end is floor here, and a treasure that is no end is */
  int32_t keys[CELL_LETTERS], key_count;

  uint64_t search_number; /* counts the searches begun */
  int32_t root;
  letter_set open; /* the doors that the search goes through */
  int32_t steps;   /* from the root to the last cell found */
  int32_t limit;   /* the search ends past so many steps */
  uint8_t *trail;
  int32_t *queue; /* every cell seen, in order; those from `head` on are still to be looked at */
  int32_t head, tail, level_end;
} keys_bfs;

/* False when the budget or memory runs out; bfs_close is due either way. */
bool bfs_open(keys_bfs *bfs, const maze *grid, budget *b);
bool bfs_copy(keys_bfs *bfs, const keys_bfs *original, budget *b); /* has its cells, but not its search */
void bfs_close(keys_bfs *bfs);

/* Forgets the last search, in time linear in what it saw, and begins one with no limit. */
void bfs_begin(keys_bfs *bfs, int32_t root, letter_set open);
void bfs_begin_at_ends(keys_bfs *bfs, letter_set open);

/* Searches on, up to the next cell that is not floor, a shut door too. Gives -1 when there is none within the
 * limit, or the budget has stopped. */
int32_t bfs_next(keys_bfs *bfs);

/* The same, for a search that has no use for `steps` and `limit`. */
int32_t bfs_next_uncounted(keys_bfs *bfs);

/* Lets the search go on from a shut door at which it stopped. */
void bfs_pass(keys_bfs *bfs, int32_t door);

/* The first cell from `from` on that holds `content`, or any key; else -1. */
int32_t bfs_find(const keys_bfs *bfs, char content, int32_t from);
int32_t bfs_find_key(const keys_bfs *bfs, int32_t from);

static inline int bfs_move_into(const keys_bfs *bfs, int32_t cell) {
  return bfs->trail[cell] & TRAIL_MOVE;
}

static inline int32_t bfs_parent(const keys_bfs *bfs, int32_t cell) {
  return cell - side_step(bfs_move_into(bfs, cell), bfs->stride);
}

/* The sides of a cell that have no wall, among `cells` laid out as the search's are. */
static inline unsigned bfs_ways(const char *cells, int32_t cell, int32_t stride) {
  return sides_of(cells[cell + 1] != CELL_WALL, cells[cell + stride] != CELL_WALL,
                  cells[cell - 1] != CELL_WALL, cells[cell - stride] != CELL_WALL);
}

static inline walk_cell bfs_place(const keys_bfs *bfs, int32_t cell) {
  return (walk_cell){cell / bfs->stride - 1, cell % bfs->stride - 1};
}

static inline bool bfs_is_end(const keys_bfs *bfs, int32_t cell) {
  return bfs->cells[cell] == CELL_TREASURE || cell == bfs->exit;
}

static inline letter_set letter_bit(int letter) {
  return (letter_set)1 << letter;
}

/* The cell's letter as a set of one, or the empty set if it is no door, or no key. */
static inline letter_set bfs_door(const keys_bfs *bfs, int32_t cell) {
  return cell_is_door(bfs->cells[cell]) ? letter_bit(cell_letter(bfs->cells[cell])) : 0;
}

static inline letter_set bfs_key(const keys_bfs *bfs, int32_t cell) {
  return cell_is_key(bfs->cells[cell]) ? letter_bit(cell_letter(bfs->cells[cell])) : 0;
}

/* How many keys open the doors of a letter that has some. */
static inline int32_t bfs_keys_to_open(const keys_bfs *bfs, int letter) {
  return bfs->grid->unlock == UNLOCK_ANY ? 1 : bfs->keys[letter];
}

#endif
