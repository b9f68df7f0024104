/* Runs the depth-first search that contestants write, cut short by distance and parity, and counts its calls.
 * Counting the open cells as well can only lower the cost. A NO costs the same in any order of the four
 * directions; a YES is luck of the order, so all 24 are tried. */
#include "core/judge/textbook.h"

#include "core/kinds.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_CALLS_A_FILE = 400000, STRIDE = 8 /* the original side, and a border */ };

typedef struct {
  bool is_free[STRIDE * STRIDE];
  int distance[STRIDE * STRIDE]; /* to the exit, if there were no walls */
  int offsets[4];
  int32_t calls, most_calls;
} textbook_search;

/* True when the search is over: it has found a walk, or used up its calls. */
static bool search_from(textbook_search *s, int cell, int32_t left) {
  if (++s->calls > s->most_calls)
    return true;
  int spare = left - s->distance[cell];
  if (spare < 0 || spare % 2 || s->distance[cell] == 0)
    return spare == 0;
  bool over = false;
  s->is_free[cell] = false;
  for (int way = 0; way < 4 && !over; way++)
    over = s->is_free[cell + s->offsets[way]] && search_from(s, cell + s->offsets[way], left - 1);
  s->is_free[cell] = true;
  return over;
}

/* The `order`th of the 24. */
static void order_directions(int offsets[4], int order) {
  static const int first[4] = {-STRIDE, STRIDE, -1, 1};
  for (int way = 0; way < 4; order /= ++way) {
    int other = order % (way + 1);
    offsets[way] = offsets[other];
    offsets[other] = first[way];
  }
}

bool is_fair_to_textbook(attempt *a) {
  const maze *grid = a->grid;
  const problem_kind *kind = kind_of(grid->kind);
  if (generate_limits(a->options).max_side > kind->original.max_side)
    return true;
  assert(kind->original.max_side + 2 <= STRIDE);
  textbook_search s = {.most_calls = MOST_CALLS_A_FILE / kind->cases_a_file};
  int start = 0;
  for (int32_t i = 0; i < a->cells; i++) {
    int row = i / grid->columns, column = i % grid->columns, cell = (row + 1) * STRIDE + column + 1;
    s.is_free[cell] = grid->cells[i] != CELL_WALL;
    s.distance[cell] = abs(row - grid->exit / grid->columns) + abs(column - grid->exit % grid->columns);
    start = i == grid->start ? cell : start;
  }
  for (int order = 0; order < (a->answer == MAZE_YES ? 24 : 1); order++) {
    order_directions(s.offsets, order);
    s.calls = 0;
    search_from(&s, start, a->time);
    if (!attempt_spend(a, (uint64_t)s.calls) || s.calls > s.most_calls)
      return false;
  }
  return true;
}
