/* What the submissions for a shortest or a longest walk share. */
#ifndef PROBLEMS_WAREHOUSE_COMMON_H
#define PROBLEMS_WAREHOUSE_COMMON_H

#include "server/export/problems/contestant.h"

static int exit_cell, best; /* 0 until a walk is found */
static char moves[CELLS], best_moves[CELLS];

static inline void read_case(void) {
  read_cells();
  exit_cell = (int)((char *)memchr(cells, 'D', sizeof cells) - cells);
  best = 0;
}

static inline void keep_walk(int steps) {
  best = steps;
  memcpy(best_moves, moves, (size_t)steps);
}

/* Tries each open neighbour with `search`. */
static inline void go_on(int cell, int steps, void (*search)(int cell, int steps)) {
  for (int way = 0; way < 4; way++)
    if (cells[cell + offsets[way]] != 'X') {
      count_step();
      moves[steps] = "UDLR"[way];
      search(cell + offsets[way], steps + 1);
    }
}

/* The same with `cell` closed meanwhile. */
static inline void go_on_and_return(int cell, int steps, void (*search)(int cell, int steps)) {
  char was = cells[cell];
  cells[cell] = 'X';
  go_on(cell, steps, search);
  cells[cell] = was;
}

static inline void find_longest(int cell, int steps) {
  if (cell != exit_cell)
    go_on_and_return(cell, steps, find_longest);
  else if (steps > best)
    keep_walk(steps);
}

/* Depth-first search that enters each cell once. */
static inline void find_any(int cell, int steps) {
  if (cell == exit_cell && !best)
    keep_walk(steps);
  cells[cell] = 'X';
  go_on(cell, steps, find_any);
}

/* Breadth-first search, in the directions that `ways` names. It gives how many cells it reached. */
static inline int find_shortest(const char *ways) {
  int queue[CELLS] = {start}, count = 1, way_in[CELLS] = {0}, distance[CELLS] = {0};
  for (int i = 0; i < count; i++)
    for (int way = 0; way < 4; way++) {
      int next = queue[i] + offsets[way];
      if (cells[next] != 'X' && next != start && !distance[next] && strchr(ways, "UDLR"[way])) {
        count_step();
        distance[next] = distance[queue[i]] + 1;
        way_in[next] = way;
        queue[count++] = next;
      }
    }
  best = distance[exit_cell];
  for (int cell = exit_cell; distance[cell]; cell -= offsets[way_in[cell]])
    best_moves[distance[cell] - 1] = "UDLR"[way_in[cell]];
  return count;
}

static void print_rest(void) {
  printf(" %d", best);
  if (WITNESS)
    printf(" %.*s", best, best_moves);
}

#endif
