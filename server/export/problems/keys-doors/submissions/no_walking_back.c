/* Wrong: a key counts only along the path that picked it up, and no cell is entered twice. */
#include "server/export/problems/keys-doors/submissions/common.h"

static void follow(int cell) {
  int key = is_key(cell) ? cells[cell] - 'a' : -1;
  enter(cell);
  for (int way = 0; way < 4; way++) {
    open_doors();
    if (can_enter(cell + offsets[way]))
      follow(cell + offsets[way]);
  }
  if (key >= 0)
    missing[key]++;
}

static bool solve(void) {
  read_case();
  follow(start);
  return found_treasure;
}
