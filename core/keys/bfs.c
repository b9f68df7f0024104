#include "core/keys/bfs.h"

#include "core/grid.h"

#include <assert.h>
#include <string.h>

/* In the budget's steps: the cells that one step copies, and the cost of searching a run of cells. */
enum { BFS_CELLS_A_STEP = 4, BFS_RUN = 256, BFS_RUN_WORK = 2 * BFS_RUN };

void bfs_restore(keys_bfs *bfs) {
  const maze *grid = bfs->grid;
  for (int32_t row = 0; row < grid->rows; row++)
    memcpy(&bfs->cells[(row + 1) * bfs->stride + 1], &grid->cells[row * grid->columns],
           (size_t)grid->columns);
}

/* Eight cells at a time: a byte of `others` gets its top bit from any bit in which it differs from 'X'. */
static void bfs_mark_walls(const char *cells, uint8_t *trail, size_t size) {
  const uint64_t ones = UINT64_C(0x0101010101010101);
  size_t i = 0;
  for (; i + sizeof ones <= size; i += sizeof ones) {
    uint64_t word;
    memcpy(&word, cells + i, sizeof word);
    uint64_t others = (word ^ ones * 'X') + ones * 0x7F, walls = ~others & ones * TRAIL_SEEN;
    memcpy(trail + i, &walls, sizeof walls);
  }
  for (; i < size; i++)
    trail[i] = cells[i] == 'X' ? TRAIL_SEEN : 0;
}

bool bfs_open(keys_bfs *bfs, const maze *grid, budget *b) {
  int32_t stride = grid->columns + 2, cells = grid->rows * grid->columns;
  *bfs = (keys_bfs){.grid = grid,
                    .budget = b,
                    .stride = stride,
                    .size = (grid->rows + 2) * stride,
                    .start = (grid->start / grid->columns + 1) * stride + grid->start % grid->columns + 1};
  if (!budget_spend(b, (uint64_t)cells / BFS_CELLS_A_STEP))
    return false;
  /* The queue has a spare place, since bfs_expand writes before it decides. */
  size_t size = (size_t)bfs->size, queue_size = (size_t)cells + 1;
  bfs->queue = budget_alloc(b, queue_size * sizeof *bfs->queue + 2 * size, 1);
  if (!bfs->queue)
    return false;
  bfs->cells = (char *)(bfs->queue + queue_size);
  bfs->trail = (uint8_t *)bfs->cells + size;
  memset(bfs->cells, 'X', size);
  bfs_restore(bfs);
  bfs_mark_walls(bfs->cells, bfs->trail, size);
  return true;
}

void bfs_close(keys_bfs *bfs) {
  budget_free(bfs->budget, bfs->queue);
}

void bfs_begin(keys_bfs *bfs, int32_t cell) {
  if (bfs->tail > bfs->size / 16) /* then one pass in order beats hopping about */
    bfs_mark_walls(bfs->cells, bfs->trail, (size_t)bfs->size);
  else
    for (int32_t i = 0; i < bfs->tail; i++)
      bfs->trail[bfs->queue[i]] = 0;
  bfs->trail[cell] = TRAIL_SEEN;
  bfs->queue[0] = cell;
  bfs->head = 0;
  bfs->tail = 1;
}

/* Has no branch, because a maze's walls make one unpredictable. */
static inline int32_t bfs_offer(uint8_t *trail, int32_t *queue, int32_t tail, int32_t cell, int mark) {
  int unseen = trail[cell] == 0;
  trail[cell] = (uint8_t)(trail[cell] | (-unseen & mark));
  queue[tail] = cell;
  return tail + unseen;
}

static inline int32_t bfs_offer_around(uint8_t *trail, int32_t *queue, int32_t tail, int32_t cell,
                                       int32_t stride) {
  int mark = trail[cell] & ~TRAIL_MOVE;
  tail = bfs_offer(trail, queue, tail, cell - stride, mark | SIDE_UP << TRAIL_MOVE_SHIFT);
  tail = bfs_offer(trail, queue, tail, cell + stride, mark | SIDE_DOWN << TRAIL_MOVE_SHIFT);
  tail = bfs_offer(trail, queue, tail, cell - 1, mark | SIDE_LEFT << TRAIL_MOVE_SHIFT);
  return bfs_offer(trail, queue, tail, cell + 1, mark | SIDE_RIGHT << TRAIL_MOVE_SHIFT);
}

void bfs_expand(keys_bfs *bfs, int32_t cell) {
  assert(bfs->trail[cell] && bfs->cells[cell] != 'X');
  bfs->tail = bfs_offer_around(bfs->trail, bfs->queue, bfs->tail, cell, bfs->stride);
}

int32_t bfs_next(keys_bfs *bfs) {
  /* Copies, or every write to `trail` would force them to be read again. */
  const char *cells = bfs->cells;
  uint8_t *trail = bfs->trail;
  int32_t *queue = bfs->queue, head = bfs->head, tail = bfs->tail, stride = bfs->stride, found = -1;
  while (head < tail) {
    int32_t cell = queue[head++];
    if (head % BFS_RUN == 0 && !budget_spend(bfs->budget, BFS_RUN_WORK))
      break;
    if (cells[cell] != '.') {
      found = cell;
      break;
    }
    tail = bfs_offer_around(trail, queue, tail, cell, stride);
  }
  bfs->head = head;
  bfs->tail = tail;
  return found;
}

int32_t bfs_find(const keys_bfs *bfs, char letter, int32_t from) {
  const char *found = memchr(bfs->cells + from, letter, (size_t)(bfs->size - from));
  return found ? (int32_t)(found - bfs->cells) : -1;
}

int32_t bfs_count(const keys_bfs *bfs, char letter) {
  int32_t count = 0;
  for (int32_t cell = bfs_find(bfs, letter, 0); cell >= 0; cell = bfs_find(bfs, letter, cell + 1))
    count++;
  return count;
}
