#include "core/exact/builder/walk.h"

#include <string.h>

enum { BYTES_COPIED_PER_STEP = 32 };

static bool find_ways(walk *w) {
  const uint8_t *open = w->region->open;
  uint8_t *ways = w->ways;
  int32_t stride = w->region->stride, end = w->region->size - stride;
  for (int32_t row = stride; row < end; row += stride) {
    for (int32_t cell = row; cell < row + stride; cell++) {
      unsigned around = sides_of(open[cell + 1], open[cell + stride], open[cell - 1], open[cell - stride]);
      ways[cell] = (uint8_t)(open[cell] * around);
    }
    if (!budget_spend(w->budget, (uint64_t)stride / 8 + 1))
      return false;
  }
  return true;
}

bool walk_init(walk *w, const region *r, budget *b) {
  /* The journal can hold all the links of two walks. */
  *w = (walk){
      .region = r, .budget = b, .step = {1, r->stride, -1, -r->stride}, .journal_capacity = 2 * r->cells};
  w->ways = budget_zalloc(b, (size_t)r->size, 1);
  w->links = budget_zalloc(b, (size_t)r->size, 1);
  w->journal = budget_alloc(b, (size_t)w->journal_capacity, sizeof *w->journal);
  w->seen = budget_zalloc(b, (size_t)r->cells / 2 + 1, 1);
  return w->ways && w->links && w->journal && w->seen && find_ways(w);
}

void walk_free(walk *w) {
  budget_free(w->budget, w->ways);
  budget_free(w->budget, w->links);
  budget_free(w->budget, w->journal);
  budget_free(w->budget, w->seen);
}

void walk_note(walk *w, int32_t from) {
  int32_t low = from < w->length ? from : w->length, high = from < w->length ? w->length : from;
  memset(&w->seen[low / 2], 1, (size_t)(high - low) / 2 + 1);
  if (high > w->longest)
    w->longest = high;
}

void walk_revert(walk *w) {
  for (int32_t i = 0; i < w->changes && budget_spend(w->budget, 1); i++)
    walk_flip(w, walk_changed(w, i));
}

static void copy_links(const walk *w, uint8_t *to, const uint8_t *from) {
  memcpy(to, from, (size_t)w->region->size);
  budget_spend(w->budget, (uint64_t)w->region->size / BYTES_COPIED_PER_STEP);
}

void walk_save(const walk *w, walk_copy *copy) {
  copy_links(w, copy->links, w->links);
  copy->length = w->length;
}

void walk_restore(walk *w, const walk_copy *copy) {
  copy_links(w, w->links, copy->links);
  w->length = copy->length;
}

void walk_swap(walk *w, walk_copy *copy) {
  walk_copy present = {w->links, w->length};
  w->links = copy->links;
  w->length = copy->length;
  *copy = present;
}

void walk_moves(const walk *w, char *moves) {
  edge e = walk_first(w);
  for (int32_t i = 0; i < w->length; i++, e = walk_next(w, e))
    moves[i] = "RDLU"[e.side];
  assert(e.cell == w->region->exit);
}
