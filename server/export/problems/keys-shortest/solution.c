/* Breadth-first search over states. A state is a cell and the set of keys that are held there, a bit for
 * each. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 19, MAX_KEYS = 7, WITNESS = 0, ANY_KEY = 0, EVERY_KEY = 0, HAS_END = 1 };
enum { STRIDE = MAX_SIDE + 2, CELLS = STRIDE * STRIDE, STATES = CELLS << MAX_KEYS, LETTERS = 5 };

static const int offsets[4] = {-STRIDE, STRIDE, -1, 1};
static char cells[CELLS];  /* with a border of walls */
static int key_bit[CELLS]; /* 0 where there is no key */
static int keys_of[LETTERS], all_keys;
static int before[STATES]; /* the state from which the search came; -1 if it has not */

static bool can_enter(int cell, int held) {
  if (cells[cell] < 'A' || cells[cell] > 'E')
    return cells[cell] != 'X';
  int keys = keys_of[cells[cell] - 'A'];
  return ANY_KEY ? (held & keys) != 0 : (held & keys) == keys;
}

/* The first state in which the walk is complete, or -1. */
static int search(int start) {
  static int queue[STATES];
  int count = 0;
  memset(before, -1, sizeof *before * CELLS * (size_t)(all_keys + 1));
  queue[count++] = before[start] = start;
  for (int i = 0; i < count; i++) {
    int cell = queue[i] % CELLS, held = queue[i] / CELLS;
    if ((!HAS_END || cells[cell] == 'G') && (!EVERY_KEY || held == all_keys))
      return queue[i];
    for (int way = 0; way < 4; way++) {
      int next = cell + offsets[way], state = (held | key_bit[next]) * CELLS + next;
      if (before[state] < 0 && can_enter(next, held)) {
        before[state] = queue[i];
        queue[count++] = state;
      }
    }
  }
  return -1;
}

static void print_walk(int state) {
  static char moves[STATES + 1];
  char *first = &moves[STATES];
  for (; before[state] != state; state = before[state])
    for (int way = 0; way < 4; way++)
      if (before[state] % CELLS + offsets[way] == state % CELLS)
        *--first = "UDLR"[way];
  printf("YES %d%s%s\n", (int)strlen(first), WITNESS ? " " : "", WITNESS ? first : "");
}

int main(void) {
  int rows, columns;
  while (scanf("%d %d", &rows, &columns) == 2 && rows) {
    int start = 0;
    char letter;
    memset(cells, 'X', sizeof cells);
    memset(key_bit, 0, sizeof key_bit);
    memset(keys_of, 0, sizeof keys_of);
    all_keys = 0;
    for (int i = 0; i < rows * columns && scanf(" %c", &letter) == 1; i++) {
      int cell = (i / columns + 1) * STRIDE + i % columns + 1;
      cells[cell] = letter;
      start = letter == 'S' ? cell : start;
      if (letter >= 'a') {
        key_bit[cell] = all_keys + 1;
        keys_of[letter - 'a'] |= key_bit[cell];
        all_keys |= key_bit[cell];
      }
    }
    int last = search(start);
    if (last < 0)
      puts("NO");
    else
      print_walk(last);
  }
  return 0;
}
