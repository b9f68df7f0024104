/* Wrong: enters a cell once, whatever keys it holds. */
#include "server/export/problems/keys-shortest/submissions/common.h"

static int cell_of(int state) {
  return state % CELLS;
}

static bool solve(void) {
  read_case();
  walk_to(start, is_at_treasure, cell_of);
  return best > 0;
}
