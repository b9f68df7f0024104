/* Wrong: marks each cell that it steps to, but not the start. */
#include "server/export/problems/exact-time/submissions/common.h"

static bool solve(void) {
  read_case();
  for (int way = 0; way < 4 && time_asked <= open_cells; way++)
    if (cells[start + offsets[way]] != 'X' && walk(start + offsets[way], time_asked - 1))
      return true;
  return false;
}
