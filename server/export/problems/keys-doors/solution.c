/* Walk to the nearest key or the chest, by breadth-first search, until there is none left to reach. A key can
 * only open doors, so picking up every one in reach does no harm. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 19, WITNESS = 0, ANY_KEY = 0, EVERY_KEY = 0, HAS_END = 1 };
enum { STRIDE = MAX_SIDE + 2, CELLS = STRIDE * STRIDE, LETTERS = 5 };

static const int offsets[4] = {-STRIDE, STRIDE, -1, 1};
static char original[CELLS], cells[CELLS]; /* with a border of walls */
static int missing[LETTERS];               /* the keys that a door still needs */
static int keys_left;
static int way_in[CELLS]; /* how the search entered each cell; -1 if it has not */

static bool is_key(char c) {
  return c >= 'a' && c <= 'e';
}

static bool can_enter(char c) {
  return c >= 'A' && c <= 'E' ? missing[c - 'A'] == 0 : c != 'X';
}

static bool is_complete(int at) {
  return (!HAS_END || cells[at] == 'G') && (!EVERY_KEY || keys_left == 0);
}

/* The nearest key, or cell where the walk is complete; or -1. */
static int search(int from) {
  static int queue[CELLS];
  int count = 0;
  memset(way_in, -1, sizeof way_in);
  queue[count++] = from;
  way_in[from] = 0;
  for (int i = 0; i < count; i++) {
    if (is_complete(queue[i]) || is_key(cells[queue[i]]))
      return queue[i];
    for (int way = 0; way < 4; way++) {
      int next = queue[i] + offsets[way];
      if (way_in[next] < 0 && can_enter(cells[next])) {
        way_in[next] = way;
        queue[count++] = next;
      }
    }
  }
  return -1;
}

static void print_moves(int from, int to) {
  static char backwards[CELLS];
  int count = 0;
  for (; to != from; to -= offsets[way_in[to]])
    backwards[count++] = "UDLR"[way_in[to]];
  while (count)
    putchar(backwards[--count]);
}

static bool explore(int at, bool printing) {
  memcpy(cells, original, sizeof cells);
  memset(missing, 0, sizeof missing);
  keys_left = 0;
  for (int cell = 0; cell < CELLS; cell++)
    if (is_key(cells[cell])) {
      missing[cells[cell] - 'a']++;
      keys_left++;
    }
  for (int goal; (goal = search(at)) >= 0; at = goal) {
    if (printing)
      print_moves(at, goal);
    if (is_complete(goal))
      return true;
    int *needed = &missing[cells[goal] - 'a'];
    *needed = ANY_KEY ? 0 : *needed - 1;
    keys_left--;
    cells[goal] = '.';
  }
  return false;
}

int main(void) {
  int rows, columns;
  while (scanf("%d %d", &rows, &columns) == 2 && rows) {
    int start = 0;
    char letter;
    memset(original, 'X', sizeof original);
    for (int i = 0; i < rows * columns && scanf(" %c", &letter) == 1; i++) {
      int cell = (i / columns + 1) * STRIDE + i % columns + 1;
      original[cell] = letter;
      start = letter == 'S' ? cell : start;
    }
    bool found = explore(start, false);
    fputs(found ? "YES" : "NO", stdout);
    if (found && WITNESS) {
      putchar(' ');
      explore(start, true);
    }
    putchar('\n');
  }
  return 0;
}
