/* A binary heap, from which the item with the least key comes first; of equal keys, the least item. */
#ifndef CORE_HEAP_H
#define CORE_HEAP_H

#include "core/budget.h"

typedef struct {
  uint64_t *entries; /* from the budget; each is a key above an item */
  size_t count, capacity;
} heap;

typedef struct {
  int32_t key, item; /* neither is negative */
} heap_entry;

/* False when out of memory. */
static inline bool heap_push(heap *h, int32_t key, int32_t item, budget *b) {
  if (!BUDGET_RESERVE(b, h->entries, h->capacity, h->count + 1))
    return false;
  uint64_t entry = (uint64_t)key << 32 | (uint64_t)item;
  size_t at = h->count++;
  for (; at > 0 && h->entries[(at - 1) / 2] > entry; at = (at - 1) / 2)
    h->entries[at] = h->entries[(at - 1) / 2];
  h->entries[at] = entry;
  return true;
}

/* The heap must not be empty. */
static inline heap_entry heap_pop(heap *h) {
  uint64_t first = h->entries[0], last = h->entries[--h->count];
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < h->count; at = child) {
    child += h->entries[child + 1] < h->entries[child]; /* past the end stands `last` itself */
    if (h->entries[child] >= last)
      break;
    h->entries[at] = h->entries[child];
  }
  h->entries[at] = last;
  return (heap_entry){(int32_t)(first >> 32), (int32_t)(first & UINT32_MAX)};
}

#endif
