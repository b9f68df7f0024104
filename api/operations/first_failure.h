/* The earliest task of a call that has failed. Once one has, those after it cannot change the reply and need
 * not run, while those before it still do: so the reply does not depend on which worker came first. */
#ifndef API_OPERATIONS_FIRST_FAILURE_H
#define API_OPERATIONS_FIRST_FAILURE_H

#include "core/maze.h"

#include <stdatomic.h>

typedef struct {
  atomic_size_t task; /* SIZE_MAX while none has failed */
} first_failure;

static inline void first_failure_note(first_failure *failure, size_t task) {
  size_t known = atomic_load(&failure->task);
  while (task < known && !atomic_compare_exchange_weak(&failure->task, &known, task))
    continue;
}

static inline bool first_failure_precedes(first_failure *failure, size_t task) {
  return atomic_load_explicit(&failure->task, memory_order_relaxed) < task;
}

typedef struct {
  first_failure *failure;
  size_t task;
  const maze_limits *limits;
} first_failure_watch;

/* The watch's limits, which also stop its task when an earlier one fails. They point to `watch`. */
maze_limits first_failure_limits(first_failure_watch *watch);

#endif
