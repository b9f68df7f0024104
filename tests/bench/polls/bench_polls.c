/* Usage: bench_polls SIDE SECONDS
 *
 * Looks for the longest walk in each shape, and prints the most CPU time that passed with no poll, in ms. */
#include "tests/support/shapes.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
  clock_t deadline, last_poll, longest_silence;
} listener;

static bool should_stop(void *context) {
  listener *l = context;
  clock_t now = clock();
  if (now - l->last_poll > l->longest_silence)
    l->longest_silence = now - l->last_poll;
  l->last_poll = now;
  return now > l->deadline;
}

int main(int count, char **arguments) {
  if (count != 3)
    return 2;
  rng random = {1};
  for (const shape *kind = shapes; kind < shapes + shape_count; kind++) {
    maze *grid = shape_maze(kind, &random, (int32_t)strtol(arguments[1], NULL, 10));
    listener l = {.last_poll = clock()};
    l.deadline = l.last_poll + (clock_t)(strtod(arguments[2], NULL) * CLOCKS_PER_SEC);
    maze_limits limits = {.memory_bytes = 512 << 20, .should_stop = should_stop, .context = &l};
    maze_best best;
    if (maze_find(grid, MAZE_LONGEST, false, &limits, &best) != MAZE_OK)
      return 1;
    printf("%s %.1f\n", kind->name, 1000.0 * (double)l.longest_silence / CLOCKS_PER_SEC);
    maze_free(grid);
  }
  return 0;
}
