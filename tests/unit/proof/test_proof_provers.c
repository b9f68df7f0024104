/* Every true claim has a proof, an easy one a short proof, and a limit gives none but leaves nothing behind.
 */
#include "core/proof/prover.h"
#include "tests/support/brute_keys.h"
#include "tests/support/keys_mazes.h"

#include "tests/support/threads.h"
#include "tests/unit/proof/claims.h"

/* Gives the proof, which has been checked once more. */
static char *proof_of(const maze *grid, maze_claim claim) {
  maze_proof proof;
  maze_proof_verdict verdict;
  maze_status status = maze_prove(grid, claim, NULL, &proof);
  if (status != MAZE_OK || !proof.text)
    fail_msg("kind %d, steps %d, rooms %d, %s: %s", claim.kind, claim.steps, grid->rooms, sketch_of(grid),
             proof.detail);
  assert_int_equal(strlen(proof.text), proof.size);
  maze_check_proof(grid, claim, proof.text, proof.size, NULL, &verdict);
  assert_true(verdict.valid);
  return proof.text;
}

static void assert_no_proof(const maze *grid, maze_claim claim) {
  maze_proof proof;
  assert_int_equal(maze_prove(grid, claim, NULL, &proof), MAZE_OK);
  assert_null(proof.text);
  assert_int_equal(proof.reason, MAZE_REASON_TOO_HARD);
}

static int32_t longest_of(const maze *grid) {
  maze_best best;
  assert_int_equal(maze_find(grid, MAZE_LONGEST, false, NULL, &best), MAZE_OK);
  assert_true(best.optimal || best.answer == MAZE_NO);
  return best.optimal ? best.steps : 0;
}

TEST(every_true_claim_about_a_small_maze_has_a_proof) {
  rng random = {1};
  for (int round = 0; round < 500; round++) {
    known_maze m = small_known_maze(&random);
    for (int32_t steps = 0; steps < m.longest + 6; steps++)
      if (!m.feasible[steps])
        free(proof_of(m.grid, (maze_claim){MAZE_CLAIM_NO, steps}));
    free(proof_of(m.grid,
                  (maze_claim){m.longest < 0 ? MAZE_CLAIM_NO_WALK : MAZE_CLAIM_UPPER_BOUND, m.longest}));
    for (int32_t steps = INT32_MAX; steps > INT32_MAX - 2; steps--) {
      free(proof_of(m.grid, (maze_claim){MAZE_CLAIM_NO, steps}));
      free(proof_of(m.grid, (maze_claim){MAZE_CLAIM_UPPER_BOUND, steps}));
    }
    if (round < 20 && m.longest > 0)
      assert_no_proof(m.grid, false_claim(&m, &random));
    maze_free(m.grid);
  }
}

TEST(every_keys_doors_no_has_a_proof_under_every_rule) {
  rng random = {2};
  for (int round = 0; round < 1500; round++) {
    maze *grid = keys_maze_small(&random, keys_rules_of(round));
    if (brute_keys(grid) < 0)
      free(proof_of(grid, (maze_claim){MAZE_CLAIM_NO, 0}));
    else
      assert_no_proof(grid, (maze_claim){MAZE_CLAIM_NO, 0});
    maze_free(grid);
  }
}

/* Runs one prover for a while on the claim that no walk is longer. Gives its proof, or NULL. */
static char *proof_by(const prover *p, const maze *grid, int32_t longest) {
  budget b = budget_open(&(maze_limits){.work = 1 << 23});
  reduction m;
  assert_true(reduce(&m, grid, &b));
  obligation o = {.maze = &m, .lengths = {longest + 2, INT32_MAX}};
  draft d = {.grid = grid, .claim = {MAZE_CLAIM_UPPER_BOUND, longest}, .budget = &b};
  assert_true(numbering_init(&o.numbering, &m, grid_stride(grid), &b));
  void *self = m.chain.count > 0 && m.chain.bound > longest * grid_stride(grid) ? p->start(&o, &b) : NULL;
  while (self && !b.stopped && !d.is_proof && p->turn(self, 1 << 16, &d) != METHOD_FINISHED)
    continue;
  assert_false(d.is_refused);
  char *text = d.is_proof ? strndup(d.text, d.size) : NULL;
  if (self)
    p->finish(self);
  budget_free(&b, d.text);
  numbering_free(&o.numbering, &b);
  reduction_free(&m, &b);
  assert_int_equal(b.memory, 0);
  return text;
}

TEST(the_checker_accepts_every_kind_of_cut) {
  static const char *const rules[] = {"\nloop", "\nodd", "\nsum", "\nbound 1"};
  int uses[4] = {0};
  rng random = {3};
  for (int round = 0; round < 60; round++) {
    maze *grid = round % 4 ? timed_scattered(&random, 20, 20, 20) : small_rooms(&random);
    char *text = proof_by(&prices_prover, grid, longest_of(grid));
    for (int i = 0; i < 4 && text; i++)
      uses[i] += strstr(text, rules[i]) != NULL;
    free(text);
    maze_free(grid);
  }
  for (int i = 0; i < 4; i++)
    assert_true(uses[i] > 0);
}

TEST(the_checker_accepts_the_colours_of_the_faces) {
  maze *grid = timed_long_streets();
  char *text = proof_by(&prices_prover, grid, TIMED_LONG_STREETS_LONGEST);
  assert_true(text && strstr(text, "\nfaces"));
  free(text);
  maze_free(grid);
}

TEST(a_sweep_of_rooms_shows_that_a_walk_must_miss_one) {
  maze *grid = timed_with_ends(timed_blank(81, 81, '.'), 0, 81 * 81 - 1);
  for (int32_t i = 0; i < 81; i++)
    grid->cells[40 * 81 + i] = grid->cells[i * 81 + 40] = i % 41 == 20 ? '.' : 'X';
  char *text = proof_by(&rooms_prover, grid, 3 * 1600 + 2);
  assert_true(text && strlen(text) < 100);
  free(text);
  maze_free(grid);
}

static void assert_short_proof(const maze *grid, int32_t time, const char *lines) {
  char *text = proof_of(grid, (maze_claim){MAZE_CLAIM_NO, time});
  assert_in_range(strlen(text), 0, 60);
  assert_non_null(strstr(text, lines));
  free(text);
}

TEST(an_easy_no_has_a_short_proof_however_large_the_maze) {
  enum { SIDE = 301, CELLS = SIDE * SIDE };
  maze *grid = timed_with_ends(timed_blank(SIDE, SIDE, '.'), 1, CELLS - 2);
  assert_short_proof(grid, 2 * SIDE - 6, "distance\n");
  assert_short_proof(grid, 2 * SIDE + 1, "colours\n");
  assert_short_proof(grid, CELLS - 1, "colours\n");
  for (int32_t cell = 0; cell < CELLS; cell++)
    grid->cells[cell] = cell / SIDE % 3 && cell % SIDE % 3 ? 'X' : '.';
  timed_with_ends(grid, 0, CELLS - 1);
  assert_short_proof(grid, 3 * SIDE + 1, "colours\ndetours 3\n");
  assert_short_proof(grid, 3 * 101 * 101 + 3, "colours\nbound");
  for (int32_t cell = 0; cell < CELLS; cell++)
    grid->cells[cell] = cell / SIDE % 2 || cell % SIDE % 2 ? '.' : 'X';
  grid->rooms = true;
  timed_with_ends(grid, SIDE + 1, CELLS - SIDE - 2);
  assert_short_proof(grid, 150 * 150, "colours\n");
  maze_free(grid);
}

typedef struct {
  int grants_left;
  ptrdiff_t held;
} pool;

static bool reserve(void *context, ptrdiff_t bytes) {
  pool *p = context;
  bool is_granted = bytes < 0 || p->grants_left-- > 0;
  p->held += is_granted ? bytes : 0;
  return is_granted;
}

/* Says whether there was a proof. */
static bool prove_within(const maze *grid, maze_claim claim, maze_limits limits, maze_reason reason) {
  maze_proof proof;
  assert_int_equal(maze_prove(grid, claim, &limits, &proof), MAZE_OK);
  assert_int_equal(((pool *)limits.context)->held, 0);
  assert_int_equal(proof.reason, proof.text ? MAZE_REASON_NONE : reason);
  assert_true(!proof.text || verdict_of(grid, claim, proof.text).valid);
  bool was_proved = proof.text;
  maze_proof_free(&proof);
  return was_proved;
}

TEST(a_limit_gives_no_proof_and_leaves_nothing_held) {
  rng random = {5};
  for (int round = 0; round < 6; round++) {
    maze *grid = round % 2 ? timed_scattered(&random, 14, 14, 20) : timed_corridors(&random, 5, 3, 10);
    maze_claim claim = {MAZE_CLAIM_UPPER_BOUND, longest_of(grid)};
    maze_limits limits = {.reserve_memory = reserve, .context = &(pool){0}};
    for (int grants = 0; !prove_within(grid, claim, limits, MAZE_REASON_MEMORY); grants++)
      *(pool *)limits.context = (pool){grants, 0};
    *(pool *)limits.context = (pool){INT32_MAX, 0};
    for (limits.work = 1; !prove_within(grid, claim, limits, MAZE_REASON_WORK);)
      limits.work += limits.work / 4 + 1;
    limits.work = 0;
    for (limits.memory_bytes = 1; !prove_within(grid, claim, limits, MAZE_REASON_MEMORY);)
      limits.memory_bytes += limits.memory_bytes / 8 + 1;
    maze_free(grid);
  }
}

TEST(a_check_ends_at_its_limits_with_a_verdict) {
  maze *grid = timed_with_ends(timed_blank(14, 14, '.'), 0, 1);
  const char text[] = "mazed-proof 1\ncolours\nsweep 0 lengths 24 c0-359\n";
  maze_proof_verdict verdict;
  maze_check_proof(grid, (maze_claim){MAZE_CLAIM_NO, 101}, text, sizeof text - 1,
                   &(maze_limits){.work = 100000}, &verdict);
  assert_true(!verdict.valid && verdict.line == 3 && verdict.reason == MAZE_REASON_WORK);
  maze_check_proof(grid, (maze_claim){MAZE_CLAIM_NO, 101}, text, sizeof text - 1,
                   &(maze_limits){.memory_bytes = 300000}, &verdict);
  assert_true(!verdict.valid && verdict.line == 3 && verdict.reason == MAZE_REASON_MEMORY);
  maze_check_proof(grid, (maze_claim){MAZE_CLAIM_NO, -5}, text, sizeof text - 1, NULL, &verdict);
  assert_true(verdict.valid);
  maze_check_proof(grid, (maze_claim){MAZE_CLAIM_NO, 2}, NULL, 0, NULL, &verdict);
  assert_true(!verdict.valid && verdict.line == 1 && verdict.reason == MAZE_REASON_NONE);
  maze_free(grid);
}

TEST(the_order_of_the_threads_changes_no_proof) {
  rng random = {6};
  for (int round = 0; round < 6; round++) {
    maze *grid = timed_scattered(&random, 32, 32, 28);
    maze_claim claim = {MAZE_CLAIM_UPPER_BOUND, longest_of(grid)};
    char *text = proof_of(grid, claim);
    maze_proof other;
    assert_int_equal(maze_prove_on(&backwards_runner, grid, claim, NULL, &other), MAZE_OK);
    assert_string_equal(other.text, text);
    maze_proof_free(&other);
    free(text);
    maze_free(grid);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_true_claim_about_a_small_maze_has_a_proof),
      cmocka_unit_test(every_keys_doors_no_has_a_proof_under_every_rule),
      cmocka_unit_test(the_checker_accepts_every_kind_of_cut),
      cmocka_unit_test(the_checker_accepts_the_colours_of_the_faces),
      cmocka_unit_test(a_sweep_of_rooms_shows_that_a_walk_must_miss_one),
      cmocka_unit_test(an_easy_no_has_a_short_proof_however_large_the_maze),
      cmocka_unit_test(a_limit_gives_no_proof_and_leaves_nothing_held),
      cmocka_unit_test(a_check_ends_at_its_limits_with_a_verdict),
      cmocka_unit_test(the_order_of_the_threads_changes_no_proof),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
