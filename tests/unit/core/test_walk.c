/* The walk checker: each fault, and which comes first. */
#include "core/grid.h"
#include "core/walk.h"
#include "tests/support/keys_mazes.h"
#include "tests/support/sketch.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { KEYS = -1 }; /* in the place of a time */

static const struct walk_example {
  const char *sketch, *moves, *fault, *words;
  int32_t time, step;
} examples[] = {
    {"S.X./..X./...D", "DDRRR", "", "", 5, 5},
    {"SD/..", "DRU", "", "", 3, 3},
    {"SD/..", "U", "outside", "[-1,0]", 1, 1},
    {"SD/..", "L", "outside", "[0,-1]", 1, 1},
    {"SD/..", "DD", "outside", "[2,0]", 1, 2},
    {"DS/..", "R", "outside", "[0,2]", 1, 1},
    {"SXD", "RR", "wall", "[0,1]", 2, 1},
    {".SD", "LRR", "revisit", "[0,1]", 3, 2},
    {"SD./X..", "RRDLU", "revisit", "[0,1]", 5, 5},
    {"SD./X..", "RR", "wrong-end", "exit is at [0,1]", 2, 2},
    {"S.D", "R", "wrong-end", "ends at [0,1]", 2, 1},
    {"SD", "", "wrong-end", "ends at [0,0]", 0, 0},
    {"SD/..", "R", "wrong-time", "step 1, but the time is 3", 3, 1},
    {"SD/..", "DRU", "wrong-time", "step 3, but the time is 1", 1, 3},
    {"S./XD", "DUUU", "wall", "[1,0]", 2, 1},
    {"aSAG", "LRRR", "", "", KEYS, 4},
    {"GSG", "LRR", "", "", KEYS, 3},
    {"SaAAG", "RRRLRR", "", "", KEYS, 6},
    {"SdDG", "RRR", "", "", KEYS, 3},
    {"aSAG", "RR", "locked", "0 of its 1 key: it needs the one at [0,0]", KEYS, 1},
    {"SaAaG", "RLRRRR", "locked", "1 of its 2 keys: it needs the one at [0,3]", KEYS, 4},
    {"SaBG", "RRR", "locked", "has no key", KEYS, 2},
    {"SG.", "RR", "wrong-end", "no treasure", KEYS, 2},
    {"SXG", "RR", "wall", "[0,1]", KEYS, 1},
};

static void assert_verdict(const struct walk_example *example, const maze_verdict *verdict) {
  if (strcmp(maze_fault_name(verdict->fault), example->fault) != 0 || verdict->step != example->step ||
      !strstr(verdict->detail, example->words))
    fail_msg("%s %s: %s at %d: %s", example->sketch, example->moves, maze_fault_name(verdict->fault),
             verdict->step, verdict->detail);
}

TEST(moves_and_paths_get_the_same_verdict) {
  for (const struct walk_example *e = examples; e < examples + sizeof examples / sizeof *examples; e++) {
    maze *grid = sketch_maze(e->time == KEYS ? MAZE_KEYS_DOORS : MAZE_EXACT_TIME, e->sketch);
    maze_verdict verdict;
    assert_int_equal(maze_verify(grid, e->time, e->moves, &verdict), MAZE_OK);
    assert_verdict(e, &verdict);
    walk_cell path[8] = {{grid->start / grid->columns, grid->start % grid->columns}};
    for (size_t i = 0; e->moves[i]; i++)
      path[i + 1] = walk_after(path[i], e->moves[i]);
    assert_int_equal(walk_check_path(grid, e->time, path, strlen(e->moves) + 1, &verdict), MAZE_OK);
    assert_verdict(e, &verdict);
    maze_free(grid);
  }
}

TEST(the_other_rules_for_keys) {
  enum { ANY_KEY = 1, EVERY_KEY = 2, THEN_END = 4, HOME = 6, LAST_LETTER = 8 }; /* in the place of a time */
  static const struct walk_example others[] = {
      {"SaAaG", "RRRR", "", "", ANY_KEY, 4},
      {"aSAaG", "RRR", "locked", "any of them, such as the one at [0,0]", ANY_KEY, 1},
      {"SBG", "RR", "locked", "has no key", ANY_KEY, 1},
      {"aSAb", "LRRRL", "", "", EVERY_KEY, 5},
      {"S.", "", "", "", EVERY_KEY, 0},
      {"aSGb", "LRR", "wrong-end", "1 key still to pick up: b at [0,3]", EVERY_KEY, 3},
      {"aaSbb", "LRLR", "wrong-end", "3 keys still to pick up: one is a at [0,0]", EVERY_KEY, 4},
      {"SaAa", "RRR", "locked", "1 of its 2 keys", EVERY_KEY, 2},
      {"SaAa", "RRR", "", "", ANY_KEY | EVERY_KEY, 3},
      {"SGa", "RRL", "", "", THEN_END, 3},
      {"SGa", "R", "wrong-end", "1 key still to pick up", THEN_END, 1},
      {"SGa", "RR", "wrong-end", "ends at [0,2], where there is no end", THEN_END, 2},
      {"SGa", "RRLL", "", "", HOME, 4},
      {"SGa", "RRL", "wrong-end", "ends at [0,1], but the end is at [0,0]", HOME, 3},
      {"aSb", "LRR", "", "", LAST_LETTER, 3},
      {"aSb", "RLL", "wrong-end", "the end is at [0,2]", LAST_LETTER, 3},
  };
  for (const struct walk_example *e = others; e < others + sizeof others / sizeof *others; e++) {
    maze *grid = keys_sketch(e->sketch, keys_rules_of(e->time));
    maze_verdict verdict;
    assert_int_equal(maze_verify(grid, 0, e->moves, &verdict), MAZE_OK);
    assert_verdict(e, &verdict);
    maze_free(grid);
  }
}

static void assert_path_fault(const walk_cell *path, size_t count, maze_fault fault, int32_t step) {
  maze *grid = sketch_maze(MAZE_EXACT_TIME, "S./XD");
  maze_verdict verdict;
  assert_int_equal(walk_check_path(grid, 2, path, count, &verdict), MAZE_OK);
  assert_int_equal(verdict.fault, fault);
  assert_int_equal(verdict.step, step);
  maze_free(grid);
}

TEST(faults_that_only_a_path_can_have) {
  assert_path_fault(NULL, 0, MAZE_FAULT_WRONG_START, 0);
  assert_path_fault((walk_cell[]){{0, 1}, {1, 1}}, 2, MAZE_FAULT_WRONG_START, 0);
  assert_path_fault((walk_cell[]){{0, 0}, {1, 1}}, 2, MAZE_FAULT_NOT_ADJACENT, 1);
  assert_path_fault((walk_cell[]){{0, 0}, {0, 1}, {0, 1}}, 3, MAZE_FAULT_NOT_ADJACENT, 2);
  assert_path_fault((walk_cell[]){{0, 0}, {0, 1}, {INT32_MIN, INT32_MIN}}, 3, MAZE_FAULT_NOT_ADJACENT, 2);
  assert_path_fault((walk_cell[]){{0, 0}, {1, 0}, {9, 9}}, 3, MAZE_FAULT_WALL, 1);
}

TEST(a_letter_that_is_no_move_is_bad_input_even_after_a_fault) {
  maze *grid = sketch_maze(MAZE_EXACT_TIME, "SD");
  maze_verdict verdict;
  assert_int_equal(maze_verify(grid, 1, "UUN", &verdict), MAZE_BAD_INPUT);
  assert_int_equal(verdict.step, 3);
  assert_non_null(strstr(verdict.detail, "'N'"));
  maze_free(grid);
}

TEST(revisits_are_seen_at_every_size) {
  for (size_t columns = 3; columns < 700; columns++) {
    char row[700] = {0}, moves[700] = {0};
    memset(row, '.', columns);
    row[0] = 'S';
    row[columns - 1] = 'D';
    memset(moves, 'R', columns - 1);
    maze *grid = sketch_maze(MAZE_EXACT_TIME, row);
    maze_verdict verdict;
    assert_int_equal(maze_verify(grid, (int32_t)columns - 1, moves, &verdict), MAZE_OK);
    assert_int_equal(verdict.fault, MAZE_FAULT_NONE);
    moves[columns - 1] = 'L';
    assert_int_equal(maze_verify(grid, (int32_t)columns, moves, &verdict), MAZE_OK);
    assert_int_equal(verdict.fault, MAZE_FAULT_REVISIT);
    maze_free(grid);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(moves_and_paths_get_the_same_verdict),
      cmocka_unit_test(the_other_rules_for_keys),
      cmocka_unit_test(faults_that_only_a_path_can_have),
      cmocka_unit_test(a_letter_that_is_no_move_is_bad_input_even_after_a_fault),
      cmocka_unit_test(revisits_are_seen_at_every_size),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
