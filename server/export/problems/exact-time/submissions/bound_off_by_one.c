/* Wrong: refuses a walk that needs every open cell. */
#include "server/export/problems/exact-time/submissions/common.h"

static bool solve(void) {
  read_case();
  return time_asked < open_cells - 1 && walk(start, time_asked);
}
