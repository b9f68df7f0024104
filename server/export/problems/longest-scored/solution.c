/* A long walk, but seldom the longest. A depth-first search that keeps as far from the start as it can finds
 * a first walk, backwards from the hatch. Then each step that has two free cells beside it is bent out
 * through them. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 40 };
enum { STRIDE = MAX_SIDE + 2, CELLS = STRIDE * STRIDE };

static const int offsets[4] = {-STRIDE, STRIDE, -1, 1};
static bool is_free[CELLS]; /* with a border of cells that are not */
static int distance[CELLS]; /* from the start; -1 if it is not known */
static int ahead[CELLS];    /* the cells that the walk has yet to enter, the next one last */

static void measure_from(int start) {
  static int queue[CELLS];
  int count = 0;
  memset(distance, -1, sizeof distance);
  queue[count++] = start;
  distance[start] = 0;
  for (int i = 0; i < count; i++)
    for (int way = 0; way < 4; way++) {
      int next = queue[i] + offsets[way];
      if (is_free[next] && distance[next] < 0) {
        distance[next] = distance[queue[i]] + 1;
        queue[count++] = next;
      }
    }
}

/* Searches from the hatch until it meets the start, and gives the cells of that walk. */
static int find_first_walk(int start, int hatch) {
  int count = 0;
  ahead[count++] = hatch;
  while (ahead[count - 1] != start) {
    int at = ahead[count - 1], farthest = 0;
    distance[at] = -1;
    for (int way = 0; way < 4; way++)
      if (distance[at + offsets[way]] > distance[farthest])
        farthest = at + offsets[way];
    if (farthest)
      ahead[count++] = farthest;
    else
      count--;
  }
  return count;
}

/* Follows the walk, and bends it as it goes. */
static void print_walk(int count) {
  static char moves[CELLS];
  int steps = 0;
  for (int i = 0; i < count; i++)
    is_free[ahead[i]] = false;
  for (int at = ahead[--count]; count > 0;) {
    int next = ahead[count - 1], side = 0, way = 0;
    while (side < 4 && !(is_free[at + offsets[side]] && is_free[next + offsets[side]]))
      side++;
    if (side < 4) {
      is_free[ahead[count++] = next + offsets[side]] = false;
      is_free[ahead[count++] = at + offsets[side]] = false;
      continue;
    }
    while (way < 3 && at + offsets[way] != next)
      way++;
    moves[steps++] = "UDLR"[way];
    at = ahead[--count];
  }
  printf("YES %d %.*s\n", steps, steps, moves);
}

int main(void) {
  int rows, columns;
  while (scanf("%d %d", &rows, &columns) == 2 && rows) {
    int start = 0, hatch = 0;
    char tile;
    memset(is_free, 0, sizeof is_free);
    for (int i = 0; i < rows * columns && scanf(" %c", &tile) == 1; i++) {
      int cell = (i / columns + 1) * STRIDE + i % columns + 1;
      is_free[cell] = tile != 'X';
      start = tile == 'S' ? cell : start;
      hatch = tile == 'D' ? cell : hatch;
    }
    measure_from(start);
    if (distance[hatch] < 0)
      puts("NO");
    else
      print_walk(find_first_walk(start, hatch));
  }
  return 0;
}
