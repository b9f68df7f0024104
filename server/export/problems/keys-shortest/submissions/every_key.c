/* Wrong: picks up every key, needed or not. */
#include "server/export/problems/keys-shortest/submissions/common.h"

static bool has_everything(int state) {
  return is_at_treasure(state) && state / CELLS == all_keys;
}

static bool solve(void) {
  read_case();
  walk_to(start, has_everything, same_state);
  return best > 0;
}
