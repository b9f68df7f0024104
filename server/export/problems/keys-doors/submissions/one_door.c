/* Wrong: of the shut doors that it has met, it remembers one for each letter. */
#include "server/export/problems/keys-doors/submissions/common.h"

static bool solve(void) {
  read_case();
  int queue[CELLS] = {start}, count = 1, waiting[LETTERS] = {0};
  enter(start);
  for (int i = 0; i < count; i++) {
    for (int way = 0; way < 4; way++) {
      int next = queue[i] + offsets[way];
      if (can_enter(next))
        enter(queue[count++] = next);
      else if (!seen[next] && is_door(next))
        waiting[cells[next] - 'A'] = next;
    }
    open_doors();
    for (int letter = 0; letter < LETTERS; letter++)
      if (waiting[letter] && can_enter(waiting[letter]))
        enter(queue[count++] = waiting[letter]);
  }
  return found_treasure;
}
