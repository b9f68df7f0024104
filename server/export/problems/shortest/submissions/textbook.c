/* Right: breadth-first search. */
#include "server/export/problems/warehouse/common.h"

static bool solve(void) {
  read_case();
  find_shortest("UDLR");
  return best > 0;
}
