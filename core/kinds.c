/* What each kind of maze is made of, and who solves it. */
#include "core/kinds.h"

#include "core/exact/exact.h"
#include "core/grid.h"
#include "core/keys/keys.h"
#include "core/sentence.h"

#include <stdio.h>

#define COMMON_LETTERS ['.'] = '.', ['X'] = 'X', ['x'] = 'X', ['#'] = 'X', ['S'] = 'S', ['s'] = 'S'

static const char exact_time_letters[256] = {COMMON_LETTERS, ['D'] = 'D', ['d'] = 'D'};

static const char keys_doors_letters[256] = {
    COMMON_LETTERS, ['G'] = 'G', ['g'] = 'G', ['A'] = 'A', ['B'] = 'B', ['C'] = 'C', ['D'] = 'D',
    ['E'] = 'E',    ['a'] = 'a', ['b'] = 'b', ['c'] = 'c', ['d'] = 'd', ['e'] = 'e',
};

static maze_status find_the_exit(maze *grid, maze_error *error) {
  int32_t columns = grid->columns, first = grid_find(grid, 'D', 0);
  if (first < 0)
    return sentence_refuse(error, "no-exit", -1, -1, "The grid has no exit: mark one cell with D.");
  int32_t second = grid_find(grid, 'D', first + 1);
  if (second >= 0)
    return sentence_refuse(error, "two-exits", second / columns, second % columns,
                           "There is a second exit at [%d,%d], after the one at [%d,%d]: keep one D.",
                           second / columns, second % columns, first / columns, first % columns);
  grid->exit = first;
  return MAZE_OK;
}

static maze_status find_a_treasure(maze *grid, maze_error *error) {
  if (grid_find(grid, 'G', 0) >= 0)
    return MAZE_OK;
  int32_t door = grid_find(grid, 'D', 0), lookalike = door >= 0 ? door : grid_find(grid, 'd', 0);
  if (lookalike < 0)
    return sentence_refuse(error, "no-treasure", -1, -1, "The grid has no treasure: mark a cell with G.");
  int32_t row = lookalike / grid->columns, column = lookalike % grid->columns;
  return sentence_refuse(
      error, "no-treasure", row, column,
      "The grid has no treasure G. If the %c at [%d,%d] is the exit of an exact-time maze, "
      "add time.",
      grid->cells[lookalike], row, column);
}

/* Published solutions disagree on whether such a door is open. */
static bool warn_of_keyless_doors(const maze *grid, char sentence[MAZE_DETAIL_SIZE]) {
  char keyless[KEYS_LETTERS];
  int count = 0;
  for (int letter = 0; letter < KEYS_LETTERS; letter++)
    if (grid_find(grid, (char)('A' + letter), 0) >= 0 && grid_find(grid, (char)('a' + letter), 0) < 0)
      keyless[count++] = (char)('A' + letter);
  if (count == 0)
    return false;
  char list[sizeof "A, B, C, D and E"];
  for (int i = 0, size = 0; i < count; i++) {
    const char *separator = i == 0 ? "" : i < count - 1 ? ", " : " and ";
    size += snprintf(list + size, sizeof list - (size_t)size, "%s%c", separator, keyless[i]);
  }
  snprintf(sentence, MAZE_DETAIL_SIZE,
           count == 1 ? "Door %s has no key in the maze, so it stays shut."
                      : "Doors %s have no key in the maze, so they stay shut.",
           list);
  return true;
}

static const problem_kind problem_kinds[] = {
    [MAZE_EXACT_TIME] = {.name = "exact-time",
                         .timed = true,
                         .letters = exact_time_letters,
                         .legend = "an exact-time maze has only . (floor), X or # (wall), S and D",
                         .find_goal = find_the_exit,
                         .solve = exact_solve},
    [MAZE_KEYS_DOORS] = {.name = "keys-doors",
                         .letters = keys_doors_letters,
                         .legend = "a keys-doors maze has only . (floor), X or # (wall), S, G, doors A-E and "
                                   "keys a-e",
                         .find_goal = find_a_treasure,
                         .warn = warn_of_keyless_doors,
                         .solve = keys_solve},
};

const problem_kind *kind_of(maze_kind kind) {
  return (size_t)kind < sizeof problem_kinds / sizeof *problem_kinds ? &problem_kinds[kind] : NULL;
}
