/* Making a maze: what is accepted, and what each refusal says. */
#include "core/grid.h"
#include "core/utf8.h"
#include "tests/support/sketch.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

static void assert_reads_as(maze_kind kind, const char *sketch, const char *canonical) {
  maze *grid = sketch_maze(kind, sketch);
  char *read = sketch_of(grid);
  assert_string_equal(read, canonical);
  free(read);
  maze_free(grid);
}

TEST(other_spellings_become_canonical) {
  assert_reads_as(MAZE_EXACT_TIME, "s#x/..d", "SXX/..D");
  assert_reads_as(MAZE_KEYS_DOORS, "s#xg/dDeE", "SXXG/dDeE");
  assert_reads_as(MAZE_EXACT_TIME, "S…/…D", "S.../...D");
  assert_reads_as(MAZE_EXACT_TIME, "S.\r\n/.D\n", "S./.D");
  assert_reads_as(MAZE_KEYS_DOORS, "G/S/G", "G/S/G");
}

TEST(the_ends_are_found) {
  maze *timed = sketch_maze(MAZE_EXACT_TIME, "..D/.S."), *keyed = sketch_maze(MAZE_KEYS_DOORS, "GD/dS");
  assert_int_equal(timed->start, 4);
  assert_int_equal(timed->exit, 2);
  assert_int_equal(keyed->start, 3);
  assert_int_equal(keyed->exit, -1);
  maze_free(timed);
  maze_free(keyed);
}

TEST(refusals_name_the_place_and_the_cause) {
  static const struct {
    const char *sketch, *code, *words;
    maze_kind kind;
    int32_t row, column;
  } refusals[] = {
      {"", "empty-grid", "Row 0", MAZE_EXACT_TIME, 0, -1},
      {"../.D", "no-start", "with S", MAZE_EXACT_TIME, -1, -1},
      {"S./sD", "two-starts", "[1,0], after the one at [0,0]", MAZE_EXACT_TIME, 1, 0},
      {"S", "no-exit", "with D", MAZE_EXACT_TIME, -1, -1},
      {"SD/.d", "two-exits", "[1,1], after the one at [0,1]", MAZE_EXACT_TIME, 1, 1},
      {"S./aA", "no-treasure", "with G", MAZE_KEYS_DOORS, -1, -1},
      {"S./.D", "no-treasure", "add time", MAZE_KEYS_DOORS, 1, 1},
      {"s.d", "no-treasure", "add time", MAZE_KEYS_DOORS, 0, 2},
      {"S./.G", "bad-character", "leave out time", MAZE_EXACT_TIME, 1, 1},
      {"S./.../.D", "unequal-rows", "Row 1 has 3 cells, but row 0 has 2", MAZE_EXACT_TIME, 1, -1},
      {"SD/.", "unequal-rows", "has 1 cell,", MAZE_EXACT_TIME, 1, -1},
      {"SD/…", "unequal-rows", "has 3 cells", MAZE_EXACT_TIME, 1, -1},
      {"S D", "bad-character", "a space", MAZE_EXACT_TIME, 0, 1},
      {"S.\n.D", "bad-character", "a line break", MAZE_EXACT_TIME, 0, 2},
      {"SFG", "bad-character", "'F'", MAZE_KEYS_DOORS, 0, 1},
      {"S…éD", "bad-character", "U+00E9", MAZE_EXACT_TIME, 0, 4},
      {"SＸD", "bad-character", "full-width", MAZE_EXACT_TIME, 0, 1},
      {"SD\xE2\x80", "bad-character", "the byte 0xE2", MAZE_EXACT_TIME, 0, 2},
  };
  for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
    maze *grid;
    maze_error error;
    assert_int_equal(sketch_read(refusals[i].kind, refusals[i].sketch, &grid, NULL), MAZE_BAD_INPUT);
    assert_int_equal(sketch_read(refusals[i].kind, refusals[i].sketch, &grid, &error), MAZE_BAD_INPUT);
    assert_null(grid);
    assert_string_equal(error.code, refusals[i].code);
    if (error.row != refusals[i].row || error.column != refusals[i].column ||
        !strstr(error.detail, refusals[i].words))
      fail_msg("%s: [%d,%d] %s", refusals[i].sketch, error.row, error.column, error.detail);
  }
}

TEST(no_rows_and_no_such_kind) {
  maze *grid;
  maze_error error;
  assert_int_equal(maze_new(MAZE_EXACT_TIME, NULL, 0, &grid, &error), MAZE_BAD_INPUT);
  assert_string_equal(error.code, "empty-grid");
  assert_int_equal(sketch_read((maze_kind)2, "SD", &grid, &error), MAZE_BAD_INPUT);
  assert_string_equal(error.code, "bad-kind");
}

TEST(a_nul_does_not_end_a_row) {
  maze *grid;
  maze_error error;
  assert_int_equal(maze_read(MAZE_EXACT_TIME, "SD\0X", 4, &(maze_legend){.wall = "X"}, &grid, &error),
                   MAZE_BAD_INPUT);
  assert_int_equal(error.column, 2);
}

TEST(the_cell_limit_is_inclusive_and_cannot_overflow) {
  maze *grid;
  grid_error error;
  assert_int_equal(grid_alloc(MAZE_EXACT_TIME, 2, 3, 6, &grid, &error), MAZE_OK);
  maze_free(grid);
  assert_int_equal(grid_alloc(MAZE_EXACT_TIME, 2, 3, 5, &grid, &error), MAZE_BAD_INPUT);
  assert_int_equal(error.code, READ_TOO_MANY_CELLS);
  assert_int_equal(grid_alloc(MAZE_EXACT_TIME, SIZE_MAX / 2 + 1, 2, SIZE_MAX, &grid, &error), MAZE_BAD_INPUT);
}

static void assert_warning(maze_kind kind, const char *sketch, const char *expected) {
  maze *grid = sketch_maze(kind, sketch);
  char sentence[MAZE_DETAIL_SIZE];
  assert_string_equal(grid_warning(grid, sentence) ? sentence : "", expected);
  maze_free(grid);
}

TEST(keyless_doors_get_a_warning) {
  assert_warning(MAZE_EXACT_TIME, "SD", "");
  assert_warning(MAZE_KEYS_DOORS, "SaAbG", "");
  assert_warning(MAZE_KEYS_DOORS, "SaABG", "Door B has no key in the maze, so it stays shut.");
  assert_warning(MAZE_KEYS_DOORS, "SEDCBAG",
                 "Doors A, B, C, D and E have no key in the maze, so they stay shut.");
}

TEST(utf8_round_trips_and_refuses_what_is_not) {
  for (int32_t code = 0; code <= 0x10FFFF; code++) {
    char bytes[4];
    size_t size = utf8_write(code, bytes);
    assert_int_equal(utf8_read(bytes, bytes + size).code,
                     code >= 0xD800 && code <= 0xDFFF ? UTF8_INVALID : code);
  }
  static const char *const invalid[] = {"\x80",  "\xC0\xAE",         "\xE0\x80\xAE",
                                        "\xC3.", "\xF4\x90\x80\x80", "\xFF"};
  for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++)
    assert_int_equal(utf8_read(invalid[i], strchr(invalid[i], 0)).code, UTF8_INVALID);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(other_spellings_become_canonical),
      cmocka_unit_test(the_ends_are_found),
      cmocka_unit_test(refusals_name_the_place_and_the_cause),
      cmocka_unit_test(no_rows_and_no_such_kind),
      cmocka_unit_test(a_nul_does_not_end_a_row),
      cmocka_unit_test(the_cell_limit_is_inclusive_and_cannot_overflow),
      cmocka_unit_test(keyless_doors_get_a_warning),
      cmocka_unit_test(utf8_round_trips_and_refuses_what_is_not),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
