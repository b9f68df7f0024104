/* Wrong: goes to the nearest key each time, until the treasure is in reach. */
#include "server/export/problems/keys-shortest/submissions/common.h"

static int at;

static bool has_another_key(int state) {
  return state / CELLS != at / CELLS;
}

static int without_more_keys(int state) {
  return state % CELLS;
}

static bool solve(void) {
  read_case();
  for (at = start; at >= 0 && !is_at_treasure(at);) {
    int steps = best;
    if (walk_to(at, is_at_treasure, without_more_keys) >= 0)
      break;
    best = steps;
    at = walk_to(at, has_another_key, same_state);
  }
  return best > 0;
}
