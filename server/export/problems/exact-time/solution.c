/* Depth-first search. Before each step it floods the free cells from the hatch, and turns back if the hatch
 * is too far, or if too few cells of either chessboard colour are left to fill the time. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 6, WITNESS = 0 };
enum { STRIDE = MAX_SIDE + 2, CELLS = STRIDE * STRIDE };

static const int offsets[4] = {-STRIDE, STRIDE, -1, 1};
static bool is_free[CELLS]; /* with a border of cells that are not */
static char moves[CELLS];
static int hatch;

static bool may_arrive(int from, int left) {
  static int queue[CELLS], visits[CELLS]; /* 1 + the distance from the hatch; 0 if unknown */
  int count = 0, by_colour[2] = {0, 0}, nearest = CELLS;
  queue[count++] = hatch;
  visits[hatch] = 1;
  for (int i = 0; i < count; i++) {
    int cell = queue[i];
    by_colour[visits[cell] % 2]++;
    for (int way = 0; way < 4; way++) {
      int next = cell + offsets[way];
      if (next == from && visits[cell] < nearest)
        nearest = visits[cell];
      if (is_free[next] && !visits[next]) {
        visits[next] = visits[cell] + 1;
        queue[count++] = next;
      }
    }
  }
  for (int i = 0; i < count; i++)
    visits[queue[i]] = 0;
  return nearest <= left && (left - nearest) % 2 == 0 && by_colour[1] >= (left + 1) / 2 &&
         by_colour[0] >= left / 2;
}

static bool walk(int from, int step, int time) {
  if (from == hatch)
    return step == time;
  is_free[from] = false;
  bool found = false;
  if (may_arrive(from, time - step))
    for (int way = 0; way < 4 && !found; way++) {
      moves[step] = "UDLR"[way];
      found = is_free[from + offsets[way]] && walk(from + offsets[way], step + 1, time);
    }
  is_free[from] = true;
  return found;
}

int main(void) {
  int rows, columns, time;
  while (scanf("%d %d %d", &rows, &columns, &time) == 3 && rows) {
    int start = 0;
    char tile;
    memset(is_free, 0, sizeof is_free);
    for (int i = 0; i < rows * columns && scanf(" %c", &tile) == 1; i++) {
      int cell = (i / columns + 1) * STRIDE + i % columns + 1;
      is_free[cell] = tile != 'X';
      start = tile == 'S' ? cell : start;
      hatch = tile == 'D' ? cell : hatch;
    }
    if (!walk(start, 0, time))
      puts("NO");
    else if (WITNESS)
      printf("YES %.*s\n", time, moves);
    else
      puts("YES");
  }
  return 0;
}
