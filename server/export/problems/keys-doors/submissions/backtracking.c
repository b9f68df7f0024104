/* Slow: unmarks each cell as it leaves, so it tries every path through a room. */
#include "server/export/problems/keys-doors/submissions/common.h"

static void try_every_path(int cell) {
  enter(cell);
  for (int way = 0; way < 4 && !found_treasure; way++)
    if (can_enter(cell + offsets[way]))
      try_every_path(cell + offsets[way]);
  seen[cell] = false;
}

static bool solve(void) {
  read_case();
  return search_until_stuck(try_every_path);
}
