/* Wrong: takes it that a walk can have every cell in reach, but for one if parity demands it. */
#include "server/export/problems/warehouse/common.h"

static bool solve(void) {
  read_case();
  int most = find_shortest("UDLR") - 1;
  if (best)
    best = most - (most - best) % 2;
  return best > 0;
}
