/* Depth-first search over all walks. Before each step it floods the free cells from the hatch, and turns back
 * if they are out of reach, or too few to beat the best walk so far. All walks have one parity, so a better
 * one is two steps longer. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 6, WITNESS = 0 };
enum { STRIDE = MAX_SIDE + 2, CELLS = STRIDE * STRIDE };

static const int offsets[4] = {-STRIDE, STRIDE, -1, 1};
static bool is_free[CELLS]; /* with a border of cells that are not */
static char moves[CELLS], best_moves[CELLS];
static int hatch, best;

/* The most steps that can still be taken from this cell; 0 if the hatch is cut off. */
static int room_left(int from) {
  static int queue[CELLS];
  static bool is_queued[CELLS];
  int count = 0;
  bool touches = false;
  queue[count++] = hatch;
  is_queued[hatch] = true;
  for (int i = 0; i < count; i++)
    for (int way = 0; way < 4; way++) {
      int next = queue[i] + offsets[way];
      touches = touches || next == from;
      if (is_free[next] && !is_queued[next]) {
        is_queued[next] = true;
        queue[count++] = next;
      }
    }
  for (int i = 0; i < count; i++)
    is_queued[queue[i]] = false;
  return touches ? count : 0;
}

static void walk(int from, int steps) {
  if (from == hatch) {
    if (steps > best) {
      best = steps;
      memcpy(best_moves, moves, (size_t)steps);
    }
    return;
  }
  is_free[from] = false;
  int room = room_left(from);
  for (int way = 0; way < 4 && room > 0 && steps + room >= (best ? best + 2 : 1); way++)
    if (is_free[from + offsets[way]]) {
      moves[steps] = "UDLR"[way];
      walk(from + offsets[way], steps + 1);
    }
  is_free[from] = true;
}

int main(void) {
  int rows, columns;
  while (scanf("%d %d", &rows, &columns) == 2 && rows) {
    int start = 0;
    char tile;
    memset(is_free, 0, sizeof is_free);
    for (int i = 0; i < rows * columns && scanf(" %c", &tile) == 1; i++) {
      int cell = (i / columns + 1) * STRIDE + i % columns + 1;
      is_free[cell] = tile != 'X';
      start = tile == 'S' ? cell : start;
      hatch = tile == 'D' ? cell : hatch;
    }
    best = 0;
    walk(start, 0);
    if (!best)
      puts("NO");
    else if (WITNESS)
      printf("YES %d %.*s\n", best, best, best_moves);
    else
      printf("YES %d\n", best);
  }
  return 0;
}
