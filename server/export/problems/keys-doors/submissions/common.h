/* The parts of the textbook solution. Each mistake replaces one of them. */
#ifndef PROBLEMS_KEYS_DOORS_COMMON_H
#define PROBLEMS_KEYS_DOORS_COMMON_H

#include "server/export/problems/contestant.h"

enum { LETTERS = 5 };

static int missing[LETTERS]; /* the keys that are not yet held */
static bool is_open[LETTERS], seen[CELLS], found_treasure;
static char cells_as_read[CELLS];

static inline bool is_key(int cell) {
  return cells[cell] >= 'a' && cells[cell] <= 'e';
}

static inline bool is_door(int cell) {
  return cells[cell] >= 'A' && cells[cell] <= 'E';
}

static inline void restart_and_add_keys(void) {
  memcpy(cells, cells_as_read, sizeof cells);
  for (int cell = 0; cell < CELLS; cell++)
    if (is_key(cell))
      missing[cells[cell] - 'a']++;
  memset(is_open, 0, sizeof is_open);
  memset(seen, 0, sizeof seen);
  found_treasure = false;
}

static inline void read_and_add_keys(void) {
  read_cells();
  memcpy(cells_as_read, cells, sizeof cells);
  restart_and_add_keys();
}

static inline void read_case(void) {
  memset(missing, 0, sizeof missing);
  read_and_add_keys();
}

static inline bool can_enter(int cell) {
  return !seen[cell] && cells[cell] != 'X' && (!is_door(cell) || is_open[cells[cell] - 'A']);
}

static inline void enter(int cell) {
  count_step();
  seen[cell] = true;
  found_treasure |= cells[cell] == 'G';
  if (is_key(cell)) {
    missing[cells[cell] - 'a']--;
    cells[cell] = '.';
  }
}

static inline void flood(int cell) {
  enter(cell);
  for (int way = 0; way < 4; way++)
    if (can_enter(cell + offsets[way]))
      flood(cell + offsets[way]);
}

/* Whether any letter opened. */
static inline bool open_doors(void) {
  bool opened = false;
  for (int letter = 0; letter < LETTERS; letter++) {
    opened |= !is_open[letter] && !missing[letter];
    is_open[letter] = !missing[letter];
  }
  return opened;
}

static inline bool search_until_stuck(void (*search)(int cell)) {
  do {
    memset(seen, 0, sizeof seen);
    search(start);
  } while (!found_treasure && open_doors());
  return found_treasure;
}

/* Floods, and prints each step there and back. */
static void flood_aloud(int cell) {
  enter(cell);
  for (int way = 0; way < 4 && !found_treasure; way++)
    if (can_enter(cell + offsets[way])) {
      putchar("UDLR"[way]);
      flood_aloud(cell + offsets[way]);
      if (!found_treasure)
        putchar("DURL"[way]);
    }
}

static void print_rest(void) {
  if (!WITNESS)
    return;
  putchar(' ');
  memset(missing, 0, sizeof missing);
  restart_and_add_keys();
  search_until_stuck(flood_aloud);
}

#endif
