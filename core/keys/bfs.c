#include "core/keys/bfs.h"

#include <assert.h>
#include <string.h>

/* In the budget's steps: the cells that one step copies, and the cost of searching a cell. The budget hears
 * of the work once a run. */
enum { CELLS_COPIED_A_STEP = 4, CELL_WORK = 2, SEARCH_RUN = 256 };

/* Passes over the maze take so many cells at a time, which the compiler makes vectors. The cells and the
 * trail have that much room to spare. */
enum { SCAN_RUN = 32 };

static bool copy_cells(keys_bfs *bfs) {
  const maze *grid = bfs->grid;
  memset(bfs->cells, CELL_WALL, (size_t)bfs->stride);
  memset(bfs->cells + bfs->size - bfs->stride, CELL_WALL, (size_t)bfs->stride + SCAN_RUN);
  for (int32_t row = 0; row < grid->rows; row++) {
    char *to = &bfs->cells[(row + 1) * bfs->stride];
    to[0] = to[bfs->stride - 1] = CELL_WALL;
    memcpy(to + 1, &grid->cells[row * grid->columns], (size_t)grid->columns);
    if (!budget_spend(bfs->budget, (uint64_t)grid->columns / CELLS_COPIED_A_STEP + 1))
      return false;
  }
  return true;
}

static void mark_ends(keys_bfs *bfs) {
  if (grid_has_end(bfs->grid) && bfs->exit < 0)
    return;
  for (int32_t cell = 0; (cell = bfs_find(bfs, CELL_TREASURE, cell)) >= 0 && budget_spend(bfs->budget, 1);)
    bfs->cells[cell] = CELL_FLOOR;
  if (bfs->exit >= 0 && bfs->cells[bfs->exit] == CELL_FLOOR)
    bfs->cells[bfs->exit] = CELL_TREASURE;
}

static int32_t inside_border(const maze *grid, int32_t cell) {
  return (cell / grid->columns + 1) * (grid->columns + 2) + cell % grid->columns + 1;
}

static void clear_run(uint8_t *restrict trail, const char *restrict cells) {
  for (int i = 0; i < SCAN_RUN; i++)
    trail[i] = cells[i] == CELL_WALL ? TRAIL_SEEN : 0;
}

static void clear_trail(keys_bfs *bfs) {
  for (int32_t from = 0; from < bfs->size; from += SCAN_RUN) {
    clear_run(bfs->trail + from, bfs->cells + from);
    budget_spend(bfs->budget, 1);
  }
}

/* The queue has a spare place, since `offer` writes before it decides. */
static bool allocate(keys_bfs *bfs) {
  size_t size = (size_t)bfs->size + SCAN_RUN, queue_size = (size_t)(bfs->grid->rows * bfs->grid->columns) + 1;
  bfs->queue = budget_alloc(bfs->budget, queue_size * sizeof *bfs->queue + 2 * size, 1);
  if (!bfs->queue)
    return false;
  bfs->trail = (uint8_t *)(bfs->queue + queue_size);
  bfs->cells = (char *)bfs->trail + size;
  return true;
}

bool bfs_open(keys_bfs *bfs, const maze *grid, budget *b) {
  int32_t stride = grid->columns + 2;
  *bfs = (keys_bfs){.grid = grid,
                    .budget = b,
                    .stride = stride,
                    .size = (grid->rows + 2) * stride,
                    .start = inside_border(grid, grid->start),
                    .exit = grid->exit >= 0 ? inside_border(grid, grid->exit) : -1};
  if (!allocate(bfs) || !copy_cells(bfs))
    return false;
  mark_ends(bfs);
  clear_trail(bfs);
  for (int32_t key = 0; (key = bfs_find_key(bfs, key + 1)) >= 0 && budget_spend(b, 1); bfs->key_count++)
    bfs->keys[cell_letter(bfs->cells[key])]++;
  return !b->stopped;
}

bool bfs_copy(keys_bfs *bfs, const keys_bfs *original, budget *b) {
  *bfs = *original;
  bfs->budget = b;
  bfs->head = bfs->tail = 0;
  if (!allocate(bfs))
    return false;
  memcpy(bfs->cells, original->cells, (size_t)bfs->size + SCAN_RUN);
  clear_trail(bfs);
  return !b->stopped;
}

void bfs_close(keys_bfs *bfs) {
  budget_free(bfs->budget, bfs->queue);
}

static void add_root(keys_bfs *bfs, int32_t cell) {
  bfs->trail[cell] = TRAIL_SEEN;
  bfs->queue[bfs->tail++] = cell;
  bfs->level_end = bfs->tail;
}

void bfs_begin(keys_bfs *bfs, int32_t root, letter_set open) {
  if (bfs->tail > bfs->size / SCAN_RUN) /* then one pass in order beats hopping about */
    clear_trail(bfs);
  else
    for (int32_t i = 0; i < bfs->tail; i++)
      bfs->trail[bfs->queue[i]] = 0;
  budget_spend(bfs->budget, (uint64_t)bfs->head % SEARCH_RUN * CELL_WORK);
  bfs->search_number++;
  bfs->root = root;
  bfs->open = open;
  bfs->limit = INT32_MAX;
  bfs->head = bfs->tail = bfs->steps = 0;
  add_root(bfs, root);
}

void bfs_begin_at_ends(keys_bfs *bfs, letter_set open) {
  bfs_begin(bfs, bfs->exit >= 0 ? bfs->exit : bfs_find(bfs, CELL_TREASURE, 0), open);
  for (int32_t cell = bfs->root;
       (cell = bfs_find(bfs, CELL_TREASURE, cell + 1)) >= 0 && budget_spend(bfs->budget, 2);)
    add_root(bfs, cell);
}

/* Has no branch, because a maze's walls make one unpredictable. */
static inline int32_t offer(uint8_t *trail, int32_t *queue, int32_t tail, int32_t cell, int move) {
  int unseen = trail[cell] == 0;
  trail[cell] = (uint8_t)(trail[cell] | (-unseen & (TRAIL_SEEN | move)));
  queue[tail] = cell;
  return tail + unseen;
}

static inline int32_t offer_around(uint8_t *trail, int32_t *queue, int32_t tail, int32_t cell,
                                   int32_t stride) {
  tail = offer(trail, queue, tail, cell - stride, SIDE_UP);
  tail = offer(trail, queue, tail, cell + stride, SIDE_DOWN);
  tail = offer(trail, queue, tail, cell - 1, SIDE_LEFT);
  return offer(trail, queue, tail, cell + 1, SIDE_RIGHT);
}

void bfs_pass(keys_bfs *bfs, int32_t door) {
  assert(bfs->trail[door] && bfs_door(bfs, door));
  bfs->tail = offer_around(bfs->trail, bfs->queue, bfs->tail, door, bfs->stride);
}

/* Counting the steps takes a tenth of the time, so the compiler makes a copy that does not. */
static inline int32_t search_on(keys_bfs *bfs, bool counts_steps) {
  /* Copies, or every write to `trail` would force them to be read again. */
  const char *cells = bfs->cells;
  uint8_t *trail = bfs->trail;
  int32_t *queue = bfs->queue, head = bfs->head, tail = bfs->tail, level_end = bfs->level_end;
  int32_t stride = bfs->stride, steps_left = bfs->limit - bfs->steps, found = -1;
  while (head < tail) {
    int32_t new_level = counts_steps && head == level_end;
    level_end += -new_level & (tail - level_end);
    steps_left -= new_level;
    int32_t cell = queue[head++];
    if ((counts_steps && steps_left < 0) ||
        (head % SEARCH_RUN == 0 && !budget_spend(bfs->budget, SEARCH_RUN * CELL_WORK)))
      break;
    if (cells[cell] != CELL_FLOOR) {
      if (!(bfs_door(bfs, cell) & ~bfs->open))
        tail = offer_around(trail, queue, tail, cell, stride);
      found = cell;
      break;
    }
    tail = offer_around(trail, queue, tail, cell, stride);
  }
  bfs->head = head;
  bfs->tail = tail;
  bfs->level_end = level_end;
  bfs->steps = bfs->limit - steps_left;
  return found;
}

int32_t bfs_next(keys_bfs *bfs) {
  return search_on(bfs, true);
}

int32_t bfs_next_uncounted(keys_bfs *bfs) {
  return search_on(bfs, false);
}

int32_t bfs_find(const keys_bfs *bfs, char content, int32_t from) {
  const char *found = memchr(bfs->cells + from, content, (size_t)(bfs->size - from));
  return found ? (int32_t)(found - bfs->cells) : -1;
}

int32_t bfs_find_key(const keys_bfs *bfs, int32_t from) {
  for (; from < bfs->size; from += SCAN_RUN) {
    uint8_t marks[SCAN_RUN];
    for (int i = 0; i < SCAN_RUN; i++)
      marks[i] = cell_is_key(bfs->cells[from + i]);
    uint64_t words[SCAN_RUN / 8];
    memcpy(words, marks, sizeof words);
    if (words[0] | words[1] | words[2] | words[3])
      return from + (int32_t)((const uint8_t *)memchr(marks, 1, SCAN_RUN) - marks);
  }
  return -1;
}
