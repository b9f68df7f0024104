/* Slow: tries every walk that is shorter than the best so far. */
#include "server/export/problems/keys-shortest/submissions/common.h"

static void try_every_walk(int state, int steps) {
  static char moves[STATES];
  count_step();
  if (is_at_treasure(state)) {
    best = steps;
    memcpy(best_moves, moves, (size_t)steps);
  }
  seen[state] = true;
  for (int way = 0; way < 4 && (!best || steps + 1 < best); way++) {
    int next = step_from(state, way);
    moves[steps] = "UDLR"[way];
    if (next >= 0 && !seen[next])
      try_every_walk(next, steps + 1);
  }
  seen[state] = false;
}

static bool solve(void) {
  read_case();
  try_every_walk(start, 0);
  return best > 0;
}
