/* Wrong: tells states apart by how many keys of each letter are held, not by which. */
#include "server/export/problems/keys-shortest/submissions/common.h"

/* The state that holds as many of each letter, but its first ones. */
static int by_counts(int state) {
  int held = 0;
  for (int letter = 0; letter < LETTERS; letter++)
    for (int left = state / CELLS & keys_of[letter], all = keys_of[letter]; left;
         left &= left - 1, all &= all - 1)
      held |= all & -all;
  return held * CELLS + state % CELLS;
}

static bool solve(void) {
  read_case();
  walk_to(start, is_at_treasure, by_counts);
  return best > 0;
}
