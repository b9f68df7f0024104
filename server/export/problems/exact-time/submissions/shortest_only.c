/* Wrong: compares the time with the shortest walk alone. */
#include "server/export/problems/exact-time/submissions/common.h"

static bool solve(void) {
  read_case();
  int queue[CELLS] = {start}, distance[CELLS] = {0}, count = 1;
  for (int i = 0; i < count; i++)
    for (int way = 0; way < 4; way++) {
      int next = queue[i] + offsets[way];
      if (cells[next] != 'X' && next != start && !distance[next]) {
        distance[next] = distance[queue[i]] + 1;
        queue[count++] = next;
      }
    }
  return distance[exit_cell] == time_asked;
}
