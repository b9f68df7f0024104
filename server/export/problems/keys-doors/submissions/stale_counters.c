/* Wrong: the keys that an earlier case left lying still count as missing. */
#include "server/export/problems/keys-doors/submissions/common.h"

static bool solve(void) {
  read_and_add_keys();
  return search_until_stuck(flood);
}
