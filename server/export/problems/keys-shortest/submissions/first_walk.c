/* Wrong: takes the first walk that a depth-first search finds. */
#include "server/export/problems/keys-shortest/submissions/common.h"

static void go_deep(int state, int steps) {
  seen[state] = true;
  if (is_at_treasure(state))
    best = steps;
  for (int way = 0; way < 4 && !best; way++) {
    int next = step_from(state, way);
    best_moves[steps] = "UDLR"[way];
    if (next >= 0 && !seen[next])
      go_deep(next, steps + 1);
  }
}

static bool solve(void) {
  read_case();
  go_deep(start, 0);
  return best > 0;
}
