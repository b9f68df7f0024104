/* Usage: bench_workers SHAPE SIDE WORK
 *
 * Looks for the longest walk within so much counted work, on one thread and then on two. Prints the seconds
 * of each, the work, and the part of it that lies on the longest chain of tasks. */
#include "core/exact/exact.h"
#include "core/solve.h"
#include "tests/support/shapes.h"
#include "tests/support/threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static budget search_on(int workers, const maze *grid, uint64_t work) {
  maze_runner runner = threads_start(workers);
  budget b = budget_open(&(maze_limits){.memory_bytes = 512 << 20, .work = work});
  b.runner = &runner;
  solve_outcome outcome = {0};
  double began = seconds_now();
  exact_solve(grid, &(solve_question){.goal = SOLVE_LONGEST}, &b, &outcome);
  printf("%f ", seconds_now() - began);
  solve_outcome_free(&outcome);
  threads_stop(&runner);
  return b;
}

int main(int count, char **arguments) {
  const shape *kind = count == 4 ? shape_named(arguments[1]) : NULL;
  if (!kind)
    return 2;
  maze *grid = shape_maze(kind, &(rng){1}, (int32_t)strtol(arguments[2], NULL, 10));
  uint64_t work = strtoull(arguments[3], NULL, 10);
  budget spent = search_on(1, grid, work);
  search_on(2, grid, work);
  printf("%llu %llu\n", (unsigned long long)spent.work, (unsigned long long)(spent.work - spent.overlap));
  maze_free(grid);
  return 0;
}
