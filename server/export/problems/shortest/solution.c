/* Breadth-first search from the hatch. The robot then follows the distances down. */
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 19, WITNESS = 0 };
enum { STRIDE = MAX_SIDE + 2, CELLS = STRIDE * STRIDE };

static const int offsets[4] = {-STRIDE, STRIDE, -1, 1};
static char cells[CELLS];   /* with a border of shelves */
static int distance[CELLS]; /* to the hatch; -1 if it is not known */

static void measure_from(int hatch) {
  static int queue[CELLS];
  int count = 0;
  memset(distance, -1, sizeof distance);
  queue[count++] = hatch;
  distance[hatch] = 0;
  for (int i = 0; i < count; i++)
    for (int way = 0; way < 4; way++) {
      int next = queue[i] + offsets[way];
      if (cells[next] != 'X' && distance[next] < 0) {
        distance[next] = distance[queue[i]] + 1;
        queue[count++] = next;
      }
    }
}

static void print_moves(int at) {
  putchar(' ');
  while (distance[at] > 0) {
    int way = 0;
    while (way < 3 && distance[at + offsets[way]] != distance[at] - 1)
      way++;
    putchar("UDLR"[way]);
    at += offsets[way];
  }
}

int main(void) {
  int rows, columns;
  while (scanf("%d %d", &rows, &columns) == 2 && rows) {
    int start = 0, hatch = 0;
    char tile;
    memset(cells, 'X', sizeof cells);
    for (int i = 0; i < rows * columns && scanf(" %c", &tile) == 1; i++) {
      int cell = (i / columns + 1) * STRIDE + i % columns + 1;
      cells[cell] = tile;
      start = tile == 'S' ? cell : start;
      hatch = tile == 'D' ? cell : hatch;
    }
    measure_from(hatch);
    if (distance[start] < 0) {
      puts("NO");
      continue;
    }
    printf("YES %d", distance[start]);
    if (WITNESS)
      print_moves(start);
    putchar('\n');
  }
  return 0;
}
