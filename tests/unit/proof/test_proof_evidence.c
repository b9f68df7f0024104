/* The cells that a NO rests on: each set is what its caption says, and its count does rule the time out. */
#include "core/proof/evidence.h"

#include "tests/unit/proof/claims.h"

static evidence evidence_for(const maze *grid, int32_t time) {
  maze_result result;
  evidence e;
  assert_int_equal(maze_solve(grid, time, false, NULL, &result), MAZE_OK);
  assert_int_equal(result.answer, MAZE_NO);
  assert_int_equal(evidence_find(grid, time, result.reason, NULL, &e), MAZE_REASON_NONE);
  return e;
}

static const struct example {
  const char *sketch;
  int32_t time; /* -1 for keys-doors */
  const char *kind, *sets, *words;
} examples[] = {
    {"S.XD/.XX.", 5, "shut-in", "1100/1000", "an area of 3 cells."},
    {"SaAB.G/XX.Xb.", -1, "shut-in", "111000/001000", "an area of 4 cells."},
    {"SXG", -1, "shut-in", "100", "an area of 1 cell."},
    {"S../..D", 4, "colours", "121/212", "has the other, so every walk takes an odd number."},
    {"SD./X../X..", 3, "colours", "120/000/000",
     "2 cells that a walk could use, 1 has the start's colour and 1"},
    {".S./.../.D.", 8, "colours", "212/121/212", "4 have the start's colour and 5 the other"},
    {"S..D", 1, "none", "", ""},
    {"SD./.X./...", 5, "none", "", ""},
};

TEST(the_examples_have_their_sets) {
  for (const struct example *x = examples; x < examples + sizeof examples / sizeof *examples; x++) {
    maze *grid = sketch_maze(x->time < 0 ? MAZE_KEYS_DOORS : MAZE_EXACT_TIME, x->sketch);
    evidence e = evidence_for(grid, x->time);
    assert_string_equal(evidence_name(e.kind), x->kind);
    assert_int_equal(e.sets != NULL, e.kind != EVIDENCE_NONE);
    for (int32_t cell = 0; e.sets && cell < timed_cells(grid); cell++)
      assert_int_equal('0' + e.sets[cell], x->sets[cell + cell / grid->columns]);
    if (!strstr(e.caption, x->words))
      fail_msg("%s: %s", x->sketch, e.caption);
    evidence_free(&e);
    maze_free(grid);
  }
}

/* Two steps for each of the bottleneck's cells but one for an end, and every step between the other cells. */
static int32_t steps_allowed_by(const maze *grid, const uint8_t *sets) {
  int32_t steps = 0;
  for (int32_t cell = 0; cell < timed_cells(grid); cell++) {
    if (sets[cell] == 1)
      steps += cell == grid->start || cell == grid->exit ? 1 : 2;
    if (sets[cell] == 2)
      steps += (cell % grid->columns > 0 && sets[cell - 1] == 2) +
               (cell >= grid->columns && sets[cell - grid->columns] == 2);
  }
  return steps;
}

TEST(a_bottleneck_rules_the_time_out_and_the_counts_are_right) {
  rng random = {1};
  int kinds[EVIDENCE_BOTTLENECK + 1] = {0};
  for (int round = 0; round < 800; round++) {
    known_maze m = know(timed_small(&random));
    evidence e = evidence_for(m.grid, m.longest + 2);
    int32_t counts[3] = {0};
    for (int32_t cell = 0; e.sets && cell < timed_cells(m.grid); cell++)
      counts[e.sets[cell]]++;
    assert_true(counts[1] == e.counts[0] && counts[2] == e.counts[1]);
    if (e.sets && e.kind == EVIDENCE_BOTTLENECK)
      assert_in_range(steps_allowed_by(m.grid, e.sets), m.longest, m.longest + 1);
    kinds[e.kind]++;
    evidence_free(&e);
    maze_free(m.grid);
  }
  for (int kind = 0; kind <= EVIDENCE_BOTTLENECK; kind++)
    assert_true(kinds[kind] > 5);
}

TEST(rooms_are_counted_as_rooms) {
  maze *grid = sketch_maze(MAZE_EXACT_TIME, "XXXXXXX/XS....X/X.X.XXX/X..DX.X/XXXXXXX");
  grid->rooms = true;
  evidence e;
  evidence_find(grid, 4, MAZE_REASON_NO_SUCH_WALK, NULL, &e);
  assert_memory_equal(e.sets, ((uint8_t[]){1, 2, 0, 2, 1, 0}), 6);
  assert_non_null(strstr(e.caption, "Of the 4 rooms"));
  evidence_free(&e);
  maze_free(grid);
}

TEST(a_limit_is_reported) {
  maze *grid = timed_with_ends(timed_blank(40, 40, '.'), 0, 1);
  evidence e;
  assert_int_equal(evidence_find(grid, 2, MAZE_REASON_PARITY, &(maze_limits){.work = 100}, &e),
                   MAZE_REASON_WORK);
  assert_null(e.sets);
  maze_free(grid);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_examples_have_their_sets),
      cmocka_unit_test(a_bottleneck_rules_the_time_out_and_the_counts_are_right),
      cmocka_unit_test(rooms_are_counted_as_rooms),
      cmocka_unit_test(a_limit_is_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
