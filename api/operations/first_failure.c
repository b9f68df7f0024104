#include "api/operations/first_failure.h"

static bool should_stop(void *context) {
  const first_failure_watch *watch = context;
  const maze_limits *limits = watch->limits;
  return first_failure_precedes(watch->failure, watch->task) ||
         (limits && limits->should_stop && limits->should_stop(limits->context));
}

static bool reserve_memory(void *context, ptrdiff_t bytes) {
  const maze_limits *limits = ((const first_failure_watch *)context)->limits;
  return limits->reserve_memory(limits->context, bytes);
}

maze_limits first_failure_limits(first_failure_watch *watch) {
  maze_limits limits = watch->limits ? *watch->limits : (maze_limits){0};
  limits.should_stop = should_stop;
  limits.reserve_memory = limits.reserve_memory ? reserve_memory : NULL;
  limits.context = watch;
  return limits;
}
