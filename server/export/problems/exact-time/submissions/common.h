/* The parts of the textbook solution. Each mistake replaces one of them. */
#ifndef PROBLEMS_EXACT_TIME_COMMON_H
#define PROBLEMS_EXACT_TIME_COMMON_H

#include "server/export/problems/contestant.h"

static int time_asked, exit_cell, open_cells;
static char moves[CELLS]; /* by the steps that were left */

static inline void survey_cells(void) {
  open_cells = 0;
  for (int i = 0; i < rows * columns; i++) {
    int cell = (i / columns + 1) * STRIDE + i % columns + 1;
    open_cells += cells[cell] != 'X';
    exit_cell = cells[cell] == 'D' ? cell : exit_cell;
  }
}

static inline void read_case(void) {
  read_number(&time_asked);
  read_cells();
  survey_cells();
}

/* The steps left over if the way to the exit were clear. */
static inline int spare_steps(int cell, int left) {
  return left - abs(cell / STRIDE - exit_cell / STRIDE) - abs(cell % STRIDE - exit_cell % STRIDE);
}

static inline bool is_hopeless(int cell, int left) {
  return spare_steps(cell, left) < 0 || spare_steps(cell, left) % 2;
}

/* Enters `cell`, and tries each neighbour with `search`. */
static inline bool go_on(int cell, int left, bool (*search)(int cell, int left)) {
  char was = cells[cell];
  cells[cell] = 'X';
  bool found = false;
  for (int way = 0; way < 4 && !found; way++)
    if (cells[cell + offsets[way]] != 'X') {
      count_step();
      moves[left] = "UDLR"[way];
      found = search(cell + offsets[way], left - 1);
    }
  cells[cell] = was;
  return found;
}

static inline bool walk(int cell, int left) {
  if (cell == exit_cell)
    return left == 0;
  return !is_hopeless(cell, left) && go_on(cell, left, walk);
}

static void print_rest(void) {
  if (!WITNESS)
    return;
  putchar(' ');
  if (walk(start, time_asked))
    for (int left = time_asked; left > 0; left--)
      putchar(moves[left]);
}

#endif
