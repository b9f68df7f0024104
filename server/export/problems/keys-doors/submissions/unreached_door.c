/* Wrong: once it holds a door's keys it goes on from that door, whether or not it got there. */
#include "server/export/problems/keys-doors/submissions/common.h"

static void flood_from_every_door(int from) {
  flood(from);
  for (int cell = 0; cell < CELLS; cell++)
    if (is_door(cell) && can_enter(cell))
      flood(cell);
}

static bool solve(void) {
  read_case();
  return search_until_stuck(flood_from_every_door);
}
