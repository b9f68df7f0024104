/* Memory for many small arrays that are all released together. */
#ifndef CORE_EXACT_FRONTIER_ARENA_H
#define CORE_EXACT_FRONTIER_ARENA_H

#include "core/budget.h"

/* It starts zeroed. */
typedef struct {
  struct arena_chunk *chunks;
  char *next; /* the start of the free room */
  size_t room, total;
} arena;

/* An array that holds a copy of `from`, unless that is NULL. NULL when the budget runs out. */
void *arena_take(arena *a, const void *from, size_t count, size_t size, budget *b);

/* Releases all, and leaves the arena ready for use. */
void arena_clear(arena *a, budget *b);

#endif
