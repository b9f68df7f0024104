/* Each side condition of the checker, with a forgery that only it stops; and the faults of form.
 *
 * This program has a checker of its own, which takes the place of the library's: the same file, but with one
 * `require` waived. */
#include "core/maze.h"
#include "tests/support/sketch.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <string.h>

static const char *waived = "";

/* Counts the side conditions, as they are compiled. */
enum { FIRST_CONDITION = __COUNTER__ + 1 };
#define require(k, holds, detail) \
  ((void)__COUNTER__, expect(k, (holds) || strcmp(detail, waived) == 0, detail))
#include "core/proof/checker.c" // NOLINT(bugprone-suspicious-include)
enum { CONDITION_COUNT = __COUNTER__ - FIRST_CONDITION };

enum { KEYS = -1 }; /* in the place of a time */

typedef struct {
  const char *sketch;
  int32_t time;
  const char *lines, *detail;
} example;

static maze_proof_verdict verdict_of(const example *e, const char *first_line) {
  maze *grid = sketch_maze(e->time == KEYS ? MAZE_KEYS_DOORS : MAZE_EXACT_TIME, e->sketch);
  char text[512];
  int size = snprintf(text, sizeof text, "%s%s", first_line, e->lines);
  maze_proof_verdict verdict;
  maze_check_proof(grid, (maze_claim){MAZE_CLAIM_NO, e->time}, text, (size_t)size, NULL, &verdict);
  maze_free(grid);
  return verdict;
}

/* A ring with the corridors c0, of 1 step, and c1, of 7. */
#define RING "SD./.X./..."

/* The answer to each is YES. */
static const example forgeries[] = {
    {"SaAG", KEYS, "keys", "The keys within reach unlock a letter that has no key listed."},
    {"SaAG", KEYS, "keys [0,1]", "The goal is within reach."},
    {"SG", KEYS, "distance", "The rule is for the other kind of maze."},
    {RING, 7, "colours\ndetours 3", "A route has a length in question."},
    {RING, 7, "colours\nloop j0\nbound 0 1 x7 f0", "The fence does not shut out the block's ends."},
    {RING, 7, "colours\nodd n1\nbound 0 1 x7 f0", "The sum's parity is not the same for all walks."},
    {RING, 7, "colours\nodd j0\nbound 0 1 f0 x7 f0", "The sum is even."},
    {RING, 7, "colours\nfaces 1\nodd b18\nbound 0 1 x7 f0 b82", "The sum has variables of the rule `faces`."},
    {RING, 7, "colours\nsum 1 x2147483647 c1 c1\nbound 0 1 x4 f0", "A fact has a number that is too large."},
    {RING, 7, "colours\nsweep 0 lengths 2 c0-1", "The sweep leaves a length in question."},
};

TEST(each_side_condition_stops_a_forgery_that_passes_without_it) {
  assert_int_equal(sizeof forgeries / sizeof *forgeries, CONDITION_COUNT);
  for (const example *e = forgeries; e < forgeries + CONDITION_COUNT; e++) {
    maze *grid = sketch_maze(e->time == KEYS ? MAZE_KEYS_DOORS : MAZE_EXACT_TIME, e->sketch);
    maze_result result;
    assert_int_equal(maze_solve(grid, e->time, false, NULL, &result), MAZE_OK);
    assert_int_equal(result.answer, MAZE_YES);
    maze_free(grid);
    for (const example *other = forgeries; other < forgeries + CONDITION_COUNT; other++) {
      waived = other->detail;
      maze_proof_verdict verdict = verdict_of(e, "mazed-proof 1\n");
      assert_string_equal(verdict.detail, other == e ? "The proof is valid." : e->detail);
      assert_int_equal(verdict.valid, other == e);
    }
  }
  waived = "";
}

#define LARGEST "x2147483647 "

/* The answer to each is NO. The fault is in the last line. */
static const example faults[] = {
    {RING, 5, "", "A proof begins with"},
    {RING, 5, "YES DDRRR", "A proof begins with"},
    {RING, 5, "mazed-proof 2", "only version 1"},
    {RING, 5, "mazed-proof", "A whole number is missing"},
    {RING, 5, "mazed-proof 1\ncolours\n", "ends before"},
    {RING, 5, "mazed-proof 1\r\n\n\r\nsplit c0", "does not begin with a rule"},
    {RING, 4, "mazed-proof 1\ncolours and more", "goes on where it should end"},
    {RING, 5, "mazed-proof 1\ndetours 3", "out of order"},
    {RING, 5, "mazed-proof 1\ncolours\ndistance", "out of order"},
    {RING, 5, "mazed-proof 1\ncolours\ncolours", "out of order"},
    {RING, 5, "mazed-proof 1\ncolours\ndetours 0", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\ndetours 9223372036854775807", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\ndetours 2147483647", "limit on memory"},
    {RING, 5, "mazed-proof 1\ncolours\nsum 0 c0", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nsum 1 c2", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nsum 1 c1-0", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nsum 1 j0-2", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nsum 1 b0", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nfaces 8", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nfaces 0\nsum 1 b112", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nsum 1 f0", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nsum 1 x-1 c0", "A whole number is missing"},
    {RING, 5, "mazed-proof 1\ncolours\nloop c0 j0", "goes on where it should end"},
    {RING, 5, "mazed-proof 1\ncolours\nloop j0 c0-1", "does not shut out"},
    {RING, 5, "mazed-proof 1\ncolours\nbound 1 1", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nbound 0 0", "out of range"},
    {RING, 5, "mazed-proof 1\ncolours\nsum 1 " LARGEST "c0\nbound 0 1 " LARGEST "f0 f0 f0",
     "sum is too large"},
    {RING, 5, "mazed-proof 1\ncolours\nsweep 0 c0", "`longest` or `lengths`"},
    {RING, 5, "mazed-proof 1\ncolours\nsweep 0 lengths 1 c0-1", "more ports"},
    {RING, 5, "mazed-proof 1\ncolours\nsweep 0 lengths 25 c0-1", "out of range"},
    {"SaXG", KEYS, "mazed-proof 1\nkeys [0,4]", "out of range"},
    {"SaXG", KEYS, "mazed-proof 1\nkeys [0 1]", "[row,column]"},
    {"SaXG", KEYS, "mazed-proof 1\nkeys [0,1", "[row,column]"},
    {"SXD", 2, "mazed-proof 1\nkeys", "other kind"},
};

TEST(a_fault_of_form_is_named_with_its_line) {
  for (const example *e = faults; e < faults + sizeof faults / sizeof *faults; e++) {
    maze_proof_verdict verdict = verdict_of(e, "");
    int32_t lines = 1;
    for (const char *at = e->lines; *at; at++)
      lines += at[0] == '\n' && at[1];
    if (verdict.valid || verdict.line != lines || !strstr(verdict.detail, e->detail))
      fail_msg("%s\nline %d: %s", e->lines, verdict.line, verdict.detail);
  }
}

TEST(a_proof_may_be_saved_by_any_editor) {
  static const char *const texts[] = {
      "mazed-proof 1\ncolours\nsweep 0 lengths 2 c0-1",
      "\xEF\xBB\xBFmazed-proof 1\r\ncolours\r\nsweep 0 lengths 2 c0-1\r\n",
      "mazed-proof 1\rcolours\rsweep 0 lengths 2 c0-1\r",
      "\n  mazed-proof\t1 \n\n  colours \n \n  sweep  0  lengths  2  c0  c1 \n\n",
  };
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
    assert_true(verdict_of(&(example){RING, 5, texts[i], ""}, "").valid);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_side_condition_stops_a_forgery_that_passes_without_it),
      cmocka_unit_test(a_fault_of_form_is_named_with_its_line),
      cmocka_unit_test(a_proof_may_be_saved_by_any_editor),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
