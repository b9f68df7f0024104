/* Wrong: closes each cell that it steps to, but not the start. */
#include "server/export/problems/warehouse/common.h"

static bool solve(void) {
  read_case();
  go_on(start, 0, find_longest);
  return best > 0;
}
