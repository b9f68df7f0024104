/* Right: tries every walk. */
#include "server/export/problems/warehouse/common.h"

static bool solve(void) {
  read_case();
  find_longest(start, 0);
  return best > 0;
}
