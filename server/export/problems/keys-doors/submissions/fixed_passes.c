/* Wrong: floods once for each letter, where five doors in a chain need six floods. */
#include "server/export/problems/keys-doors/submissions/common.h"

static bool solve(void) {
  read_case();
  for (int pass = 0; pass < LETTERS; pass++) {
    memset(seen, 0, sizeof seen);
    flood(start);
    open_doors();
  }
  return found_treasure;
}
