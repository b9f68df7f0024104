/* Wrong: takes the first walk that a depth-first search finds. */
#include "server/export/problems/warehouse/common.h"

static bool solve(void) {
  read_case();
  find_any(start, 0);
  return best > 0;
}
