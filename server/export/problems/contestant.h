/* What the submissions to every problem share: the grid, and a time limit that is counted in steps, so that a
 * verdict does not depend on the machine. */
#ifndef PROBLEMS_CONTESTANT_H
#define PROBLEMS_CONTESTANT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STRIDE = 21, CELLS = STRIDE * STRIDE, EXIT_TOO_SLOW = 9 };

enum { WITNESS = 0 }; /* 1: a YES is printed with its moves */

/* A step is a call of the search; 0 is no limit. The environment's STEP_LIMIT replaces this one. */
enum { STEP_LIMIT = 10000000 };

static const int offsets[4] = {-STRIDE, STRIDE, -1, 1};
static char cells[CELLS]; /* with a border round the grid */
static int rows, columns, start;
static long long steps_taken, step_limit;

static inline void count_step(void) {
  if (++steps_taken > step_limit && step_limit)
    exit(EXIT_TOO_SLOW);
}

static inline bool read_number(int *number) {
  return scanf("%d", number) == 1 && *number;
}

/* Reads the rows over whatever is there. */
static inline void overwrite_cells(void) {
  for (int i = 0; i < rows * columns; i++) {
    int cell = (i / columns + 1) * STRIDE + i % columns + 1;
    if (scanf(" %c", &cells[cell]) == 1 && cells[cell] == 'S')
      start = cell;
  }
}

static inline void read_cells(void) {
  memset(cells, 'X', sizeof cells);
  overwrite_cells();
}

/* Each solution gives this: it reads what follows the sides of a case, and answers it. */
static bool solve(void);

/* Each problem gives this: it prints what follows the YES of the case that was just solved. */
static void print_rest(void);

int main(void) {
  const char *limit = getenv("STEP_LIMIT");
  step_limit = limit ? strtoll(limit, NULL, 10) : STEP_LIMIT;
  while (read_number(&rows) && read_number(&columns)) {
    bool found = solve();
    fputs(found ? "YES" : "NO", stdout);
    if (found)
      print_rest();
    putchar('\n');
  }
  fprintf(stderr, "%lld steps\n", steps_taken);
  return 0;
}

#endif
