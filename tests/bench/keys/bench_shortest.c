/* Usage: bench_shortest SECONDS UNLOCK GOAL [END]
 *
 * Finds the shortest walk of each maze on standard input, where a NUL ends each. Prints its steps, its bound,
 * the CPU seconds, and the longest time between two polls. */
#include "core/maze.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
  double deadline, last_poll, longest_gap;
} stopwatch;

static double seconds(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

static bool is_late(void *context) {
  stopwatch *watch = context;
  double now = seconds();
  if (now - watch->last_poll > watch->longest_gap)
    watch->longest_gap = now - watch->last_poll;
  watch->last_poll = now;
  return now > watch->deadline;
}

static bool measure(const maze *grid, double allowed) {
  double began = seconds();
  stopwatch watch = {.deadline = began + allowed, .last_poll = began};
  maze_limits limits = {.memory_bytes = 512 << 20, .should_stop = is_late, .context = &watch};
  maze_best best;
  if (maze_find(grid, MAZE_SHORTEST, false, &limits, &best) != MAZE_OK || best.answer != MAZE_YES)
    return false;
  printf("%d %d %f %f\n", best.steps, best.bound, seconds() - began, watch.longest_gap);
  return true;
}

int main(int argc, char **argv) {
  if (argc != 4 && argc != 5)
    return 2;
  const maze_legend legend = {
      .start = "@", .end = argv[4], .keys = "a-z", .unlock = argv[2], .goal = argv[3]};
  char *text = NULL;
  size_t room = 0;
  bool good = true;
  for (ssize_t size; good && (size = getdelim(&text, &room, '\0', stdin)) > 0;) {
    maze *grid = NULL;
    good = maze_read(MAZE_KEYS_DOORS, text, (size_t)size - 1, &legend, &grid, NULL) == MAZE_OK &&
           measure(grid, strtod(argv[1], NULL));
    maze_free(grid);
  }
  free(text);
  return good ? 0 : 1;
}
