/* Right: breadth-first search over each cell with each set of keys. */
#include "server/export/problems/keys-shortest/submissions/common.h"

static bool solve(void) {
  read_case();
  walk_to(start, is_at_treasure, same_state);
  return best > 0;
}
