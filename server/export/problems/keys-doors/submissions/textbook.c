/* Right: floods from the start, and again whenever a letter has opened. */
#include "server/export/problems/keys-doors/submissions/common.h"

static bool solve(void) {
  read_case();
  return search_until_stuck(flood);
}
