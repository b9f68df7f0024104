/* Breadth-first search. A walk through a cell is at least as long as the cell's distances from the start and
 * from the exit together, so narrowing a region by that sum loses no walk that is short enough. */
#include "core/exact/distance.h"

#include "core/sides.h"

#include <assert.h>

enum { WORK_PER_CELL = 2 };

/* Written without branches, which a maze would defeat. The queue has one place to spare. */
static bool fill_levels(const region *r, int32_t from, int32_t *levels, int32_t *queue, budget *b) {
  const uint8_t *open = r->open;
  const int32_t stride = r->stride;
  levels[queue[0] = from] = 1;
  for (int32_t head = 0, tail = 1; head < tail; head++) {
    int32_t cell = queue[head], further = levels[cell] + 1;
    for (int side = 0; side < SIDES; side++) {
      int32_t next = queue[tail] = cell + side_step(side, stride), fresh = open[next] & !levels[next];
      levels[next] |= further & -fresh;
      tail += fresh;
    }
    if (!budget_spend(b, WORK_PER_CELL))
      return false;
  }
  return true;
}

int32_t *distance_levels(const region *r, int32_t from, budget *b) {
  int32_t *levels = budget_zalloc(b, (size_t)r->size, sizeof *levels);
  int32_t *queue = budget_alloc(b, (size_t)r->cells + 1, sizeof *queue);
  bool done = levels && queue && fill_levels(r, from, levels, queue, b);
  budget_free(b, queue);
  if (!done)
    budget_free(b, levels);
  return done ? levels : NULL;
}

void distance_moves(const region *r, const int32_t *levels, char *moves) {
  assert(levels[r->start] == 1 && levels[r->exit] > 1);
  for (int32_t cell = r->exit; cell != r->start;) {
    int side = 0;
    while (levels[cell - side_step(side, r->stride)] != levels[cell] - 1)
      side++;
    cell -= side_step(side, r->stride);
    moves[levels[cell] - 1] = side_letter(side);
  }
}

bool distance_narrow(region *near, const region *r, int32_t time, budget *b) {
  int32_t *from_start = distance_levels(r, r->start, b);
  int32_t *from_exit = from_start ? distance_levels(r, r->exit, b) : NULL;
  *near = *r;
  near->open = from_exit ? budget_alloc(b, (size_t)r->size, 1) : NULL;
  if (near->open) {
    near->cells = 0;
    for (int32_t cell = 0; cell < r->size; cell++) {
      near->open[cell] = from_start[cell] && from_start[cell] + from_exit[cell] - 2 <= time;
      near->cells += near->open[cell];
    }
  }
  budget_free(b, from_start);
  budget_free(b, from_exit);
  return near->open;
}
