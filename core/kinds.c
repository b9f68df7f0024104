#include "core/kinds.h"

#include "core/cell.h"

#define COMMON_LETTERS                                                                             \
  ['.'] = CELL_FLOOR, ['X'] = CELL_WALL, ['x'] = CELL_WALL, ['#'] = CELL_WALL, ['S'] = CELL_START, \
  ['s'] = CELL_START
#define KEY_AND_DOOR(letter) ['a' + (letter)] = CELL_KEY(letter), ['A' + (letter)] = CELL_DOOR(letter)

/* HDU 1010. */
static const problem_kind exact_time = {
    .name = "exact-time",
    .example = "[\"S.\",\"XD\"]",
    .letters = (const char[256]){COMMON_LETTERS, ['D'] = CELL_EXIT, ['d'] = CELL_EXIT},
    .letters_prose = "an exact-time maze has only . (floor), X or # (wall), S and D",
    .end = {CELL_EXIT, "exit", READ_NO_EXIT, READ_TWO_EXITS},
    .timed = true,
};

/* POJ 2157. */
static const problem_kind keys_doors = {
    .name = "keys-doors",
    .example = "[\"Sa\",\"GA\"]",
    .letters =
        (const char[256]){COMMON_LETTERS, ['G'] = CELL_TREASURE, ['g'] = CELL_TREASURE, KEY_AND_DOOR(0),
                          KEY_AND_DOOR(1), KEY_AND_DOOR(2), KEY_AND_DOOR(3), KEY_AND_DOOR(4)},
    .letters_prose = "a keys-doors maze has only . (floor), X or # (wall), S, G, doors A-E and keys a-e",
    .key_letters = 5,
    .end = {CELL_TREASURE, "treasure", READ_NO_TREASURE, READ_NO_ERROR},
    .revisits = true,
};

static const problem_kind *const problem_kinds[KIND_COUNT] = {
    [MAZE_EXACT_TIME] = &exact_time,
    [MAZE_KEYS_DOORS] = &keys_doors,
};

const problem_kind *kind_of(maze_kind kind) {
  return (size_t)kind < KIND_COUNT ? problem_kinds[kind] : NULL;
}

maze_kind kind_implied(bool timed) {
  maze_kind kind = 0;
  while (kind + 1 < KIND_COUNT && problem_kinds[kind]->timed != timed)
    kind++;
  return kind;
}
