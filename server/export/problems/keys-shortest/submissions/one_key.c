/* Wrong: any one key opens its doors. */
#include "server/export/problems/keys-shortest/submissions/common.h"

static bool solve(void) {
  read_case();
  for (int cell = 0; cell < CELLS; cell++)
    if (key_bit[cell])
      key_bit[cell] = keys_of[cells[cell] - 'a'];
  walk_to(start, is_at_treasure, same_state);
  return best > 0;
}
