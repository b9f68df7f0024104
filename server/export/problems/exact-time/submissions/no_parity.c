/* Slow: has every cut but parity. */
#include "server/export/problems/exact-time/submissions/common.h"

static bool wander(int cell, int left) {
  if (cell == exit_cell)
    return left == 0;
  return spare_steps(cell, left) >= 0 && go_on(cell, left, wander);
}

static bool solve(void) {
  read_case();
  return time_asked < open_cells && wander(start, time_asked);
}
