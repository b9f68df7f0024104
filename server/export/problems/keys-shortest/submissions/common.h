/* The parts of the textbook solution. Each mistake replaces one of them. */
#ifndef PROBLEMS_KEYS_SHORTEST_COMMON_H
#define PROBLEMS_KEYS_SHORTEST_COMMON_H

#include "server/export/problems/contestant.h"

enum { MAX_KEYS = 7, LETTERS = 5, STATES = CELLS << MAX_KEYS };

/* A state is a cell, plus CELLS times the set of keys that are held, a bit for each. */
static int key_bit[CELLS], keys_of[LETTERS], all_keys;
static int best; /* the steps of the walk so far; 0 if there is none */
static char best_moves[STATES];
static bool seen[STATES];

static inline void read_case(void) {
  read_cells();
  memset(keys_of, 0, sizeof keys_of);
  memset(seen, 0, sizeof seen);
  all_keys = best = 0;
  for (int cell = 0; cell < CELLS; cell++) {
    key_bit[cell] = cells[cell] >= 'a' ? all_keys + 1 : 0;
    if (key_bit[cell])
      keys_of[cells[cell] - 'a'] |= key_bit[cell];
    all_keys |= key_bit[cell];
  }
}

/* The state after a step, or -1. */
static inline int step_from(int state, int way) {
  int next = state % CELLS + offsets[way], held = state / CELLS;
  int locks = cells[next] >= 'A' && cells[next] <= 'E' ? keys_of[cells[next] - 'A'] : 0;
  return cells[next] == 'X' || (held & locks) != locks ? -1 : (held | key_bit[next]) * CELLS + next;
}

static inline bool is_at_treasure(int state) {
  return cells[state % CELLS] == 'G';
}

static inline int same_state(int state) {
  return state;
}

/* Breadth-first search, which takes two states for one if `mark_of` does. It adds the way to the first state
 * that is wanted to the walk, and gives that state; or gives -1, and leaves no walk. */
static inline int walk_to(int from, bool (*is_wanted)(int state), int (*mark_of)(int state)) {
  static int queue[STATES], before[STATES], ways[STATES], distance[STATES]; /* by place in the queue */
  memset(seen, 0, sizeof seen);
  queue[0] = from;
  seen[mark_of(from)] = true;
  for (int i = 0, count = 1; i < count; i++) {
    if (is_wanted(queue[i])) {
      for (int at = i; at; at = before[at])
        best_moves[best + distance[at] - 1] = "UDLR"[ways[at]];
      best += distance[i];
      return queue[i];
    }
    count_step();
    for (int way = 0; way < 4; way++) {
      int next = step_from(queue[i], way);
      if (next >= 0 && !seen[mark_of(next)]) {
        seen[mark_of(next)] = true;
        before[count] = i;
        ways[count] = way;
        distance[count] = distance[i] + 1;
        queue[count++] = next;
      }
    }
  }
  best = 0;
  return -1;
}

static void print_rest(void) {
  printf(" %d", best);
  if (WITNESS)
    printf(" %.*s", best, best_moves);
}

#endif
