/* Wrong: the exit stays open, so a walk may pass through it once and come back. */
#include "server/export/problems/warehouse/common.h"

static void pass_through(int cell, int steps) {
  if (cell != exit_cell) {
    go_on_and_return(cell, steps, pass_through);
    return;
  }
  if (steps > best)
    keep_walk(steps);
  for (int way = 0; way < 4; way++)
    if (cells[cell + offsets[way]] != 'X') {
      moves[steps] = "UDLR"[way];
      find_longest(cell + offsets[way], steps + 1);
    }
}

static bool solve(void) {
  read_case();
  pass_through(start, 0);
  return best > 0;
}
