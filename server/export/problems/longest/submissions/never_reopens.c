/* Wrong: a cell stays closed after the search has backed out of it. */
#include "server/export/problems/warehouse/common.h"

static void close_behind(int cell, int steps) {
  if (cell != exit_cell) {
    cells[cell] = 'X';
    go_on(cell, steps, close_behind);
  } else if (steps > best) {
    keep_walk(steps);
  }
}

static bool solve(void) {
  read_case();
  close_behind(start, 0);
  return best > 0;
}
