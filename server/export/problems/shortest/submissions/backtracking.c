/* Slow: tries every walk that is shorter than the best so far. */
#include "server/export/problems/warehouse/common.h"

static void try_every_walk(int cell, int steps) {
  if (best && steps >= best)
    return;
  if (cell == exit_cell)
    keep_walk(steps);
  else
    go_on_and_return(cell, steps, try_every_walk);
}

static bool solve(void) {
  read_case();
  try_every_walk(start, 0);
  return best > 0;
}
