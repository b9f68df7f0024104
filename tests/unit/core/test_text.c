/* The judge-text reader, by example: what it accepts, and where it points when it refuses. */
#include "core/text/decode.h"
#include "tests/support/sketch.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char text[1024];
} outcome;

/* "SD/..@3 SG/.." and any warning; or "code line:column case: detail". The reader gets an exact copy, so that
 * a sanitizer sees it read past the end. */
static outcome read_bytes(const char *bytes, size_t size, const text_options *options) {
  outcome got = {""};
  FILE *out = fmemopen(got.text, sizeof got.text, "w");
  char *copy = memcpy(malloc(size + !size), bytes, size);
  decoded_text text;
  text_error error;
  text_cases list;
  if (text_decode(copy, size, &text, &error) != MAZE_OK ||
      text_read(text.bytes, text.size, options, &list, &error) != MAZE_OK) {
    fprintf(out, "%s %zu:%zu %s", read_code_name(error.fault.code), error.line, error.column, error.detail);
  } else {
    for (size_t i = 0; i < list.count; i++) {
      char *sketch = sketch_of(list.cases[i].grid);
      fprintf(out, list.cases[i].time < 0 ? "%s%s" : "%s%s@%d", i ? " " : "", sketch, list.cases[i].time);
      free(sketch);
    }
    fprintf(out, "%s%s", list.warning[0] ? " ! " : "", list.warning);
    text_cases_free(&list);
  }
  fclose(out);
  free(text.storage);
  free(copy);
  return got;
}

static void assert_reads(const char *text, const text_options *options, const char *expected) {
  assert_string_equal(read_bytes(text, strlen(text), options).text, expected);
}

static void assert_refused(const char *text, const text_options *options, const char *place,
                           const char *words) {
  outcome got = read_bytes(text, strlen(text), options);
  if (strncmp(got.text, place, strlen(place)) != 0 || got.text[strlen(place)] != ' ' ||
      !strstr(got.text, words))
    fail_msg("%s\ngave: %s\nnot:  %s %s", text, got.text, place, words);
}

TEST(every_form_reads_as_the_clean_file) {
  static const char *const forms[] = {
      "2 4 4\nS.X.\n...D\n1 2 1\nSD\n0 0 0\n",
      "2 4 4\r\nS.X.\r\n...D\r\n1 2 1\r\nSD\r\n0 0 0\r\n",
      "2 4 4\rS.X.\r...D\r1 2 1\rSD\r0 0 0",
      "\uFEFF2 4 4\nS.X.\n...D\n\uFEFF1 2 1\nSD\n0 0 0\n\x1A",
      "\n  2\t4  4 \n\n\tS.X. \n\n  ...D\t\n\n1 2 1\nSD\n\n0 0 0\n\n\x1A\r\n",
      "2\u00A04\u30004\nS.X.\u00A0\n\u3000…D\n1 2 1\nSD",
      "2 4 4\nS . X .\n. . . D\n1 2 1\nS D\n0 0",
      "2 4 4 S.X. ...D 1 2 1 SD 0 0 0",
      "2 4 4 S . X . . . . D 1 2 1 S D 0 0 0",
      "2 4 4S.X....D1 2 1SD0 0 0",
      "2 4 4S.X….D1 2 1SD0 0 0",
      "2 4 4S . X .. . . D1 2 1S D0 0 0",
      "2 4 4\nS.X. ...D\n1 2 1 SD\n0",
      "2 4 4 S.X.\n...D 1 2 1\nSD\n",
      "2\n4\n4\nS.X.\n...D\n01 02 01\nSD\n0\n0\n0\n",
      "Tempter of the Bone\n\nSample Input 1\n输入样例\n\xB0\xA1\n2 4 4\ns.#.\n...d\n1 2 1\nSD\n",
  };
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    assert_reads(forms[i], NULL, "S.X./...D@4 SD@1");
}

TEST(each_header_gives_its_own_kind) {
  assert_reads("1 3\nSDG\n1 2 0\nSD\n1 2 2147483647\nSD\n", NULL, "SDG SD@0 SD@2147483647");
  assert_reads("3 1\nS\na\nG\n3 1 S a G 3 1SaG0 0", NULL, "S/a/G S/a/G S/a/G");
}

TEST(a_terminator_alone_is_no_cases) {
  assert_reads("0 0 0\n", NULL, "");
  assert_reads("Input\n0 0", NULL, "");
  assert_refused("A-*\n*-B\n0 0", NULL, "no-cases 3:1", "no case");
}

TEST(what_is_skipped_gets_a_warning) {
  assert_reads("1 2 1\nSD\n0 0 0\n\nSample Output\nYES\n", NULL,
               "SD@1 ! The text after the terminator, from line 5 on, was not solved.");
  assert_reads("1 2SG0 01 2SG", NULL, "SG ! The text after the terminator, from line 1 on, was not solved.");
  assert_reads("1 2 SG 0 0 1 2 SG", NULL,
               "SG ! The text after the terminator, from line 1 on, was not solved.");
  assert_reads(
      "Input: 1 2 3 SD\n1 2 1 SD", NULL,
      "SD@1 ! Line 1 was skipped as a title, though it seems to hold a case; begin a header on a new line.");
}

TEST(bad_headers_are_refused) {
  assert_refused("", NULL, "no-cases 1:1", "empty");
  assert_refused("Sample Input1 2 1SD0 0 0", NULL, "no-cases 1:3", "no header");
  assert_refused("Some\nwords\n", NULL, "bad-character 1:2", "title");
  assert_refused("Input\nS.\n1 2 1\nSD\n", NULL, "bad-header 2:1", "no header above it");
  assert_refused("Input 2 2 1\nSD\n..\n0 0 0\n", NULL, "bad-header 2:1", "no header above it");
  assert_refused("1\n1 2 1\nSD\n", NULL, "bad-header 1:1", "counts the cases");
  assert_refused("1\n2 2\nSG\n..\n", NULL, "bad-header 1:1", "counts the cases");
  assert_refused("1 2 1 7\nSD\n", NULL, "bad-header 1:7", "more than three");
  assert_refused("1 2 1\nSD\n7\nSD", NULL, "bad-header 3:1",
                 "Case 2, line 3, column 1: The header has only one");
  assert_refused("1 2 -1\nSD\n", NULL, "bad-header 1:5", "has '-'");
  assert_refused("1,2,1\nSD\n", NULL, "bad-header 1:2", "has ','");
  assert_refused("1 2 1.5\nSD\n", NULL, "bad-header 1:6", "fraction");
  assert_refused("1 2 2147483648\nSD\n", NULL, "bad-header 1:5", "above 2147483647");
  assert_refused("0 2 1\nSD\n", NULL, "bad-header 1:1", "0 rows");
  assert_refused("2 0 1\nSD\n", NULL, "bad-header 1:1", "0 columns");
  assert_refused("1 2 1\nSD\n0 0 5\n", NULL, "bad-header 3:1", "not the terminator");
  assert_refused("1 2 1\nSD\nCase 2:\n1 2 1\nSD", NULL, "bad-header 3:1", "should begin here");
}

TEST(bad_rows_are_refused) {
  assert_refused("2 3 1\nSD\n....\n", NULL, "short-row 2:3", "has 2 cells, but the header says 3");
  assert_refused("2 4 1\nSD..\n..\n..\n", NULL, "short-row 3:3", "next line");
  assert_refused("2 2 1\nSD\n...\n", NULL, "long-row 3:3", "has 3 cells");
  assert_refused("4 2 1\nSD..\n....\n", NULL, "long-row 2:3", "rows first");
  assert_refused("4 1 1\nSD..\n", NULL, "long-row 2:2", "rows first");
  assert_refused("4 2 1 SD.. ....", NULL, "long-row 1:9", "rows first");
  assert_refused("2 3 1 SD ....", NULL, "short-row 1:10", "after 2 of its 3 cells");
  assert_refused("3 2 1", NULL, "missing-rows 1:6", "none follows");
  assert_refused("3 2 1\nSD\n..\n", NULL, "missing-rows 4:1", "the grid has 2");
  assert_refused("3 2 1\nSD\n..\n0 0 0", NULL, "missing-rows 4:1", "the grid has 2");
  assert_refused("2 2 1SD.0 0 0", NULL, "missing-rows 1:6", "goes on with 3");
  assert_refused("2 2 1SD...0 0 0", NULL, "extra-rows 1:6", "goes on with 5");
  assert_refused("1 2 1\nSD\n..\n", NULL, "extra-rows 3:1", "Case 1, line 3");
  assert_refused("2 2 1\r\nSD\r\n\u3000.0\r\n", NULL, "bad-character 3:3", "'0' (1, at [1,1])");
  assert_refused("2 2 1SD.?0 0 0", NULL, "bad-character 1:9", "'?' (1, at [1,1])");
  assert_refused("1 2 1\nSD\x1A\n0 0 0", NULL, "bad-character 2:3", "U+001A");
  assert_refused("2 4 1\nSD..\n… S\n", NULL, "two-starts 3:3", "[1,3]");
  assert_refused("1 2 1\nSD\n1 2\nSD\n", NULL, "no-treasure 4:2", "add time");
  assert_refused("1 2 1\n\nS.\n", NULL, "no-exit 3:1", "Case 1");
}

TEST(a_bare_grid_takes_the_rest_from_the_options) {
  text_options timed = {.has_time = true, .time = 2}, exact = {.has_kind = true, .kind = MAZE_EXACT_TIME};
  assert_reads("\n S.\r\n\r\n .D \n", &timed, "S./.D@2");
  assert_reads("S a\nA G", NULL, "Sa/AG");
  assert_reads("S.\n.D", &(text_options){.time_optional = true}, "S./.D");
  assert_refused("S.\n.D", NULL, "no-treasure 2:2", "add time");
  assert_refused("S.\n.D", &exact, "missing-time 1:1", "add time");
  assert_refused("S..D\n", &timed, "one-line-grid 1:1", "two lines");
  assert_refused("Maze\nS.\n.D", &timed, "bad-character 1:1", "'M'");
  assert_refused("S.\n.D.", &timed, "unequal-rows 2:3", "Row 1 has 3");
  assert_refused("#S #\n# D#", &timed, "bad-character 1:3", "a space");
}

TEST(options_may_repeat_a_header_but_not_contradict_it) {
  text_options timed = {.has_kind = true, .kind = MAZE_EXACT_TIME, .has_time = true, .time = 1};
  assert_reads("1 2 1\nSD\n0 0 0", &timed, "SD@1");
  assert_reads("1 2\nSD", &(text_options){.time_optional = true}, "SD");
  assert_refused("1 2 1\nSD\n1 2 3\nSD", &timed, "conflicting-parameter 3:1", "time is 3");
  assert_refused("1 2\nSG", &(text_options){.has_time = true}, "conflicting-parameter 1:1", "two numbers");
  assert_refused("1 2 1\nSD", &(text_options){.has_kind = true, .kind = MAZE_KEYS_DOORS},
                 "conflicting-parameter 1:1", "three numbers");
}

TEST(limits_are_inclusive) {
  text_options limits = {.max_cells = 4, .max_cases = 2};
  assert_reads("2 2 SG .. 1 2 SG 0 0", &limits, "SG/.. SG");
  assert_refused("1 5 SG...", &limits, "too-many-cells 1:1", "limit is 4");
  assert_refused("SG.\n...", &limits, "too-many-cells 1:1", "limit is 4");
  assert_refused("1 2 SG 1 2 SG 1 2 SG", &limits, "too-many-problems 1:15", "Case 3");
  assert_refused("2147483647 2147483647 SG", NULL, "too-many-cells 1:1", "limit is");
}

#define READ_LITERAL(bytes) read_bytes(bytes, sizeof(bytes) - 1, NULL).text

TEST(utf16_needs_its_mark) {
  /* A title of U+1F9B4, then "1 5", "S", an ellipsis and "G". */
  assert_string_equal(READ_LITERAL("\xFF\xFE\x3E\xD8\xB4\xDD\n\0"
                                   "1\0 \0"
                                   "5\0S\0\x26\x20G\0\x1A\0"),
                      "S...G");
  assert_string_equal(READ_LITERAL("\xFE\xFF\xD8\x3E\xDD\xB4\0\n\0"
                                   "1\0 \0"
                                   "5\0S\x20\x26\0G"),
                      "S...G");
  assert_non_null(strstr(READ_LITERAL("\xFF\xFE"
                                      "1"),
                         "cut short"));
  assert_non_null(strstr(READ_LITERAL("\xFF\xFE\x3E\xD8"), "broken"));
}

TEST(a_string_is_one_grid_even_of_one_row) {
  maze *grid;
  maze_error error;
  assert_int_equal(maze_read(MAZE_EXACT_TIME, "S.D\n", 4, NULL, &grid, NULL), MAZE_OK);
  maze_free(grid);
  assert_int_equal(maze_read(MAZE_EXACT_TIME, "S D", 3, NULL, &grid, &error), MAZE_BAD_INPUT);
  assert_int_equal(error.column, 1);
  assert_int_equal(maze_read(MAZE_EXACT_TIME, " \n", 2, NULL, &grid, &error), MAZE_BAD_INPUT);
  assert_string_equal(error.code, "empty-grid");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_form_reads_as_the_clean_file),
      cmocka_unit_test(each_header_gives_its_own_kind),
      cmocka_unit_test(a_terminator_alone_is_no_cases),
      cmocka_unit_test(what_is_skipped_gets_a_warning),
      cmocka_unit_test(bad_headers_are_refused),
      cmocka_unit_test(bad_rows_are_refused),
      cmocka_unit_test(a_bare_grid_takes_the_rest_from_the_options),
      cmocka_unit_test(options_may_repeat_a_header_but_not_contradict_it),
      cmocka_unit_test(limits_are_inclusive),
      cmocka_unit_test(utf16_needs_its_mark),
      cmocka_unit_test(a_string_is_one_grid_even_of_one_row),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
