#include "core/judge/validate.h"
#include "core/random.h"
#include "core/text/text.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static input_report report;

/* From a block of the exact size, so that a sanitizer sees a read past the end. */
static void validate_bytes(const char *text, size_t size) {
  char *copy = malloc(size ? size : 1);
  assert_non_null(copy);
  memcpy(copy, text, size);
  const judge_problem *problem = judge_problem_of(input_kind((span){copy, size}, SOLVE_DECIDE), SOLVE_DECIDE);
  input_validate((span){copy, size}, &(input_format){.problem = problem, .limits = problem->limits}, &report);
  free(copy);
}

static void validate(const char *text) {
  validate_bytes(text, strlen(text));
}

TEST(accepts_the_limits_themselves) {
  validate("2 2 1\nSD\n..\n6 6 49\nS.....\n......\n..X...\n......\n......\n.....D\n0 0 0\n");
  assert_int_equal(report.fault_count, 0);
  assert_int_equal(report.cases, 2);
  validate("2 19\nSabcde.............\nAABCDE............G\n0 0\n");
  assert_int_equal(report.fault_count, 0);
}

TEST(reports_one_slip_once_and_in_its_place) {
  static const struct {
    const char *text;
    size_t line, column;
    const char *words;
  } slips[] = {
      {"", 1, 1, "is empty"},
      {"0 0 0\n", 1, 1, "no case"},
      {"2 2 1\nSD\n..\n", 4, 1, "must end with"},
      {"2 2 1\nSD\n..\n0 0 0", 4, 6, "line feed"},
      {"2 2 1\nSD\n..\n0 0\n", 4, 4, "three whole numbers"},
      {"2 2 1\nSD\n..\n0 0 0\n\n", 5, 1, "follow the terminator"},
      {"2 2 1\r\nSD\r\n..\r\n0 0 0\r\n", 1, 6, "carriage return"},
      {"2 2 1\rSD\r..\r0 0 0\r", 1, 6, "carriage return"},
      {"\xEF\xBB\xBF"
       "2 2 1\nSD\n..\n0 0 0\n",
       1, 1, "byte-order mark"},
      {"\xFF\xFE"
       "2",
       1, 1, "UTF-16"},
      {"Sample\nInput\n2 2 1\nSD\n..\n0 0 0\n", 1, 1, "begin with a header"},
      {"2 2 1\nSD\n\n..\n0 0 0\n", 3, 1, "blank line"},
      {"2 2 1\nSD \n..\n0 0 0\n", 2, 3, "ends in white space"},
      {"2 2 1\n\tSD\n..\n0 0 0\n", 2, 1, "begins with white space"},
      {"2  2 1\nSD\n..\n0 0 0\n", 1, 3, "one space"},
      {"2\t2 1\nSD\n..\n0 0 0\n", 1, 2, "one space"},
      {"2 02 1\nSD\n..\n0 0 0\n", 1, 3, "leading zero"},
      {"2 2 -1\nSD\n..\n0 0 0\n", 1, 5, "whole numbers"},
      {"2 2 1 1\nSD\n..\n0 0 0\n", 1, 7, "whole numbers"},
      {"2 2 0\nSD\n..\n0 0 0\n", 1, 5, "from 1 to 49"},
      {"2 2 50\nSD\n..\n0 0 0\n", 1, 5, "from 1 to 49"},
      {"2 2 18446744073709551617\nSD\n..\n0 0 0\n", 1, 5, "from 1 to 49"},
      {"1 2 1\nSD\n0 0 0\n", 1, 1, "rows must be from 2 to 6"},
      {"2 7 1\nSD.....\n.......\n0 0 0\n", 1, 3, "columns must be from 2 to 6"},
      {"3 2 1\nSD\n..\n2 2 1\nSD\n..\n0 0 0\n", 1, 1, "3 rows, and the case has 2"},
      {"2 2 1\nSD\n..\n..\n..\n0 0 0\n", 4, 1, "one more"},
      {"2 2 1\nSD\n.\n0 0 0\n", 3, 2, "this row has 1"},
      {"2 2 1\nSD\n....\n0 0 0\n", 3, 3, "this row has 4"},
      {"2 2 1\nSD\n##\n0 0 0\n", 3, 1, "not '#'"},
      {"2 2 1\nSD\n.x\n0 0 0\n", 3, 2, "not 'x'"},
      {"2 2 1\nSD\n\xE2\x80\xA6.\n0 0 0\n", 3, 1, "0xE2"},
      {"2 2 1\nSD\n.7\n0 0 0\n", 3, 2, "not '7'"},
      {"2 2 1\nSD\n0.\n0 0 0\n", 3, 1, "not '0'"},
      {"2 2 1\n.D\n..\n0 0 0\n", 1, 1, "no S"},
      {"2 2 1\nS.\n..\n0 0 0\n", 1, 1, "no D"},
      {"2 2 1\nSD\n.S\n0 0 0\n", 3, 2, "second S; the first is at line 2, column 1"},
      {"2 2 1\nSD\nD.\n0 0 0\n", 3, 1, "second D"},
      {"2 2\nS.\n..\n0 0\n", 1, 1, "no G"},
      {"2 2\nSG\nG.\n0 0\n", 3, 1, "second G"},
      {"2 2\nSG\naB\n0 0\n", 3, 2, "Door B has no key"},
      {"2 2\nSG\n.F\n0 0\n", 3, 2, "not 'F'"},
      {"2 20\nSG..................\n....................\n0 0\n", 1, 3, "from 2 to 19"},
  };
  for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
    validate(slips[i].text);
    const input_fault *fault = report.faults;
    if (report.fault_count != 1 || fault->line != slips[i].line || fault->column != slips[i].column ||
        !strstr(fault->detail, slips[i].words))
      fail_msg("\"%s\" gave %zu faults, the first at %zu:%zu: %s", slips[i].text, report.fault_count,
               fault->line, fault->column, fault->detail);
  }
}

static void validate_repeated(const char *one_case, int times, const char *terminator) {
  char text[4096];
  size_t size = 0;
  for (int i = 0; i <= times; i++)
    size += (size_t)snprintf(text + size, sizeof text - size, "%s", i < times ? one_case : terminator);
  validate(text);
}

TEST(keys_doors_allows_ten_cases) {
  validate_repeated("2 2\nSG\n..\n", 10, "0 0\n");
  assert_int_equal(report.fault_count, 0);
  validate_repeated("2 2\nSG\n..\n", 12, "0 0\n");
  assert_int_equal(report.fault_count, 1);
  assert_int_equal(report.faults[0].line, 31);
}

TEST(lists_faults_in_order_up_to_a_limit) {
  validate_repeated("2 2 1\n.D\n.?\n", INPUT_MAX_FAULTS / 2, "0 0 0\n");
  assert_int_equal(report.fault_count, INPUT_MAX_FAULTS);
  assert_false(report.truncated);
  for (size_t i = 0; i < report.fault_count; i++)
    assert_int_equal(report.faults[i].line, i / 2 * 3 + (i % 2 ? 3 : 1));
  validate_repeated("2 2 1\n.D\n.?\n", INPUT_MAX_FAULTS, "0 0 0\n");
  assert_int_equal(report.fault_count, INPUT_MAX_FAULTS);
  assert_true(report.truncated);
}

TEST(what_is_valid_is_read_without_a_warning) {
  static const char *const clean[] = {"2 3 3\nS.X\n..D\n2 2 1\nDS\nX.\n0 0 0\n",
                                      "2 3\nSaA\nX.G\n2 2\nGS\nX.\n0 0\n"};
  static const char bytes[] = "0123 \n\r\t.XSDGAa#\xC2\x80";
  rng random = {1};
  int valid = 0;
  for (int round = 0; round < 50000; round++) {
    char text[64];
    size_t size = (size_t)snprintf(text, sizeof text, "%s", clean[round % 2]);
    for (int edits = 1 + round % 3; edits--;) {
      size_t at = (size_t)rng_below(&random, (int32_t)size);
      if (rng_below(&random, 4))
        text[at] = bytes[rng_below(&random, sizeof bytes)];
      else
        memmove(text + at, text + at + 1, size-- - at);
    }
    validate_bytes(text, size);
    if (report.fault_count)
      continue;
    text_cases read;
    text_error error;
    assert_int_equal(text_read(text, size, NULL, &read, &error), MAZE_OK);
    assert_int_equal(read.count, report.cases);
    assert_string_equal(read.warning, "");
    text_cases_free(&read);
    valid++;
  }
  assert_in_range(valid, 500, 10000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(accepts_the_limits_themselves),
      cmocka_unit_test(reports_one_slip_once_and_in_its_place),
      cmocka_unit_test(keys_doors_allows_ten_cases),
      cmocka_unit_test(lists_faults_in_order_up_to_a_limit),
      cmocka_unit_test(what_is_valid_is_read_without_a_warning),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
