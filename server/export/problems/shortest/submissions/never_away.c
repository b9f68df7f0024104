/* Wrong: only moves towards the exit's row and column. */
#include "server/export/problems/warehouse/common.h"

static bool solve(void) {
  read_case();
  char ways[] = {exit_cell / STRIDE < start / STRIDE ? 'U' : 'D',
                 exit_cell % STRIDE < start % STRIDE ? 'L' : 'R', 0};
  find_shortest(ways);
  return best > 0;
}
