/* Right: depth-first search, cut short by the count of open cells, distance and parity. */
#include "server/export/problems/exact-time/submissions/common.h"

static bool solve(void) {
  read_case();
  return time_asked < open_cells && walk(start, time_asked);
}
