/* Runs the depth-first search that contestants write, cut short by distance and parity, and counts its calls.
 * Counting the open cells as well can only lower the cost. The whole search tree is the same in any
 * order of the four directions, and is what a NO costs. A YES stops early, by luck of the order, so where the
 * tree is too large all 24 orders are tried. For the longest walk nothing can be cut short, so the whole tree
 * is the cost. */
#include "core/judge/textbook.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_CALLS_A_FILE = 400000, ORDERS = 24, STRIDE = 8 /* the original side, and a border */ };

typedef struct {
  uint64_t open; /* a bit a cell */
  int start;
  int distance[STRIDE * STRIDE]; /* to the exit, if there were no walls */
  int offsets[4];
  bool stops_at_walk;
  int32_t calls, most_calls;
} textbook_search;

/* True when the search is over: it has found a walk, or used up its calls. */
static bool search_from(textbook_search *s, uint64_t unvisited, int cell, int32_t left) {
  unvisited &= ~(UINT64_C(1) << cell);
  for (int way = 0; way < 4; way++) {
    int next = cell + s->offsets[way];
    if (!(unvisited >> next & 1))
      continue;
    s->calls++;
    if (s->distance[next] ? s->distance[next] < left && search_from(s, unvisited, next, left - 1)
                          : left == 1 && s->stops_at_walk)
      return true;
  }
  return s->calls > s->most_calls;
}

/* Each `order` below ORDERS gives another permutation. */
static void order_directions(int offsets[4], int order) {
  static const int first[4] = {-STRIDE, STRIDE, -1, 1};
  for (int way = 0; way < 4; order /= ++way) {
    int other = order % (way + 1);
    offsets[way] = offsets[other];
    offsets[other] = first[way];
  }
}

static bool is_quick(attempt *a, textbook_search *s, int order) {
  order_directions(s->offsets, order);
  s->calls = 1;
  search_from(s, s->open, s->start, a->time < 0 ? STRIDE * STRIDE : a->time);
  return attempt_spend(a, (uint64_t)s->calls) && s->calls <= s->most_calls;
}

bool is_fair_to_textbook(attempt *a) {
  const maze *grid = a->grid;
  const judge_problem *problem = a->options->problem;
  if (!problem->exponential || generate_may_be_unfair(a->options))
    return true;
  assert(problem->limits.max_side + 2 <= STRIDE);
  textbook_search s = {.most_calls = MOST_CALLS_A_FILE / problem->cases_a_file};
  for (int32_t i = 0; i < a->cells; i++) {
    int row = i / grid->columns, column = i % grid->columns, cell = (row + 1) * STRIDE + column + 1;
    s.open |= (uint64_t)(grid->cells[i] != CELL_WALL) << cell;
    s.distance[cell] = abs(row - grid->exit / grid->columns) + abs(column - grid->exit % grid->columns);
    s.start = i == grid->start ? cell : s.start;
  }
  if (!problem->has_time)
    return is_quick(a, &s, 0);
  if ((a->time - s.distance[s.start]) % 2 || is_quick(a, &s, 0))
    return true;
  s.stops_at_walk = true;
  int order = 0;
  while (a->answer == MAZE_YES && order < ORDERS && is_quick(a, &s, order))
    order++;
  return order == ORDERS;
}
