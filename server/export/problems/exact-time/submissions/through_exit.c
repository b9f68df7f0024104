/* Wrong: the exit stays open, so a walk may pass through it and come back. */
#include "server/export/problems/exact-time/submissions/common.h"

static bool pass_through(int cell, int left) {
  if (is_hopeless(cell, left) || left == 0)
    return cell == exit_cell;
  if (cell != exit_cell)
    return go_on(cell, left, pass_through);
  for (int way = 0; way < 4; way++)
    if (cells[cell + offsets[way]] != 'X' && pass_through(cell + offsets[way], left - 1))
      return true;
  return false;
}

static bool solve(void) {
  read_case();
  return time_asked <= open_cells && !is_hopeless(start, time_asked) && pass_through(start, time_asked);
}
