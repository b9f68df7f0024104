#include "tests/support/brute_keys.h"

#include "core/grid.h"

#include <stdlib.h>

typedef struct {
  uint64_t held; /* a bit for each key in the maze */
  int32_t cell, steps;
} search_state;

/* The states in the order found, and an open-addressed index of them that holds places counted from 1. */
typedef struct {
  search_state *states;
  size_t *index;
  size_t count, room;
} state_set;

static void *must(void *block) {
  if (!block)
    abort();
  return block;
}

static size_t *slot_of(const state_set *set, search_state state) {
  size_t slot = (size_t)((state.held * 1000003 + (uint64_t)state.cell) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
  for (;; slot++) {
    size_t *place = &set->index[slot % (2 * set->room)];
    if (!*place || (set->states[*place - 1].held == state.held && set->states[*place - 1].cell == state.cell))
      return place;
  }
}

static void add_state(state_set *set, search_state state) {
  if (set->count == set->room) {
    set->room = set->room ? 2 * set->room : 64;
    set->states = must(realloc(set->states, set->room * sizeof *set->states));
    free(set->index);
    set->index = must(calloc(2 * set->room, sizeof *set->index));
    for (size_t i = 0; i < set->count; i++)
      *slot_of(set, set->states[i]) = i + 1;
  }
  size_t *place = slot_of(set, state);
  if (!*place) {
    set->states[set->count++] = state;
    *place = set->count;
  }
}

/* Gives each key its bit, and each letter the bits of its keys. Where any one is enough, they share a bit. */
static uint64_t *number_keys(const maze *grid, uint64_t *keys_of_letter) {
  uint64_t *key_at = must(calloc((size_t)grid->rows * (size_t)grid->columns, sizeof *key_at));
  for (int32_t cell = 0, keys = 0; cell < grid->rows * grid->columns; cell++)
    if (cell_is_key(grid->cells[cell])) {
      if (keys == BRUTE_KEYS_MOST)
        abort();
      bool shared = grid->unlock == UNLOCK_ANY && grid->goal == GOAL_END;
      key_at[cell] = UINT64_C(1) << (shared ? cell_letter(grid->cells[cell]) : keys++);
      keys_of_letter[cell_letter(grid->cells[cell])] |= key_at[cell];
    }
  return key_at;
}

static bool may_enter(const maze *grid, int32_t cell, const uint64_t *keys_of_letter, uint64_t held) {
  if (!cell_is_door(grid->cells[cell]))
    return grid->cells[cell] != CELL_WALL;
  uint64_t keys = keys_of_letter[cell_letter(grid->cells[cell])];
  return (held & keys) && (grid->unlock == UNLOCK_ANY || (held & keys) == keys);
}

int32_t brute_keys(const maze *grid) {
  static const int32_t row_change[] = {-1, 1, 0, 0}, column_change[] = {0, 0, -1, 1};
  uint64_t keys_of_letter[CELL_LETTERS] = {0}, every_key = 0, *key_at = number_keys(grid, keys_of_letter);
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    every_key |= keys_of_letter[letter];
  state_set set = {0};
  add_state(&set, (search_state){.cell = grid->start});
  int32_t shortest = -1;
  for (size_t next = 0; next < set.count && shortest < 0; next++) {
    search_state from = set.states[next];
    bool has_keys = grid->goal == GOAL_END || from.held == every_key;
    if (has_keys && (!grid_has_end(grid) || grid_is_end(grid, from.cell)))
      shortest = from.steps;
    for (int move = 0; move < 4; move++) {
      int32_t row = from.cell / grid->columns + row_change[move];
      int32_t column = from.cell % grid->columns + column_change[move], cell = row * grid->columns + column;
      if (row >= 0 && row < grid->rows && column >= 0 && column < grid->columns &&
          may_enter(grid, cell, keys_of_letter, from.held))
        add_state(&set, (search_state){from.held | key_at[cell], cell, from.steps + 1});
    }
  }
  free(set.states);
  free(set.index);
  free(key_at);
  return shortest;
}
