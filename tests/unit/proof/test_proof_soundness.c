/* No false claim may pass: not with a real proof of something near it, nor a changed one, nor a derivation
 * that is made up at random from lines that the checker accepts. Brute force says what is false. */
#include "core/proof/numbering.h"
#include "tests/support/brute_keys.h"
#include "tests/support/keys_mazes.h"
#include "tests/unit/proof/claims.h"

#include <stdio.h>

typedef struct {
  char text[1 << 14];
  size_t size;
} page;

SENTENCE_FORMAT(2) static void put(page *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  p->size += (size_t)vsnprintf(p->text + p->size, sizeof p->text - p->size, format, arguments);
  va_end(arguments);
  assert_true(p->size < sizeof p->text);
}

static void cut_back(page *p, size_t size) {
  p->text[p->size = size] = '\0';
}

/* Drops, doubles or renumbers one word. */
static page mutated(const char *text, rng *random) {
  const char *word = text + rng_below(random, (int32_t)strlen(text));
  while (word > text && *word != ' ')
    word--;
  int size = 1 + (int)strcspn(word + 1, " \n"), letters = (int)strcspn(word, "0123456789");
  page p = {.size = 0};
  put(&p, "%.*s", (int)(word - text), text);
  int32_t choice = rng_below(random, 4);
  if (choice == 0)
    put(&p, "%.*s%.*s", size, word, size, word);
  else if (choice > 1 && letters < size)
    put(&p, "%.*s%ld", letters, word, labs(strtol(word + letters, NULL, 10) + rng_below(random, 5) - 2));
  put(&p, "%s", word + size);
  return p;
}

static void try_proof_where_it_is_false(const known_maze *m, const char *proof, rng *random) {
  for (int i = 0; i < 6 && m->longest > 0; i++)
    assert_refused(m->grid, false_claim(m, random), i < 2 ? proof : mutated(proof, random).text);
}

TEST(real_proofs_fail_for_other_times_and_with_a_wall_fewer) {
  rng random = {1};
  int tried_next_door = 0;
  for (int round = 0; round < 600; round++) {
    known_maze m = small_known_maze(&random);
    maze_claim claim = {MAZE_CLAIM_NO, round % 2 ? m.longest + 2 : rng_below(&random, m.longest + 2)};
    while (m.feasible[claim.steps])
      claim.steps += 2;
    maze_proof proof;
    assert_int_equal(maze_prove(m.grid, claim, NULL, &proof), MAZE_OK);
    try_proof_where_it_is_false(&m, proof.text, &random);
    int32_t cell = rng_below(&random, timed_cells(m.grid));
    while (cell > 0 && m.grid->cells[cell] != 'X')
      cell--;
    if (m.grid->cells[cell] == 'X' && !m.grid->rooms) {
      m.grid->cells[cell] = '.';
      m = know(m.grid);
      tried_next_door += m.feasible[claim.steps];
      if (m.feasible[claim.steps])
        assert_refused(m.grid, claim, proof.text);
      try_proof_where_it_is_false(&m, proof.text, &random);
    }
    maze_proof_free(&proof);
    maze_free(m.grid);
  }
  assert_true(tried_next_door > 40);
}

/* A derivation in the making. Its lines are often nearly right, so that the side conditions decide. */
typedef struct {
  const known_maze *maze;
  numbering numbering;
  rng *random;
  page page;
  int32_t junctions, corridors, facts;
} forger;

static bool chance(const forger *f, int32_t one_in) {
  return rng_below(f->random, one_in) == 0;
}

/* A few junctions that hang together, as bits. */
static uint64_t random_set(const forger *f, int32_t first) {
  const graph *g = &f->numbering.graph;
  uint64_t set = 1ULL << first;
  for (int32_t j = first, steps = rng_below(f->random, 8); steps > 0; steps--) {
    int32_t c = g->junctions[j].corridors[rng_below(f->random, SIDES)];
    j = c == NO_CORRIDOR ? j : graph_across(g, c, j);
    set |= 1ULL << j;
  }
  return set;
}

static void put_border(forger *f, uint64_t set, const char *letters) {
  const graph *g = &f->numbering.graph;
  for (int32_t c = 0; c < g->corridor_count; c++) {
    const int32_t *ends = g->corridors[c].ends;
    if (g->corridors[c].steps > 0 && ((set >> ends[0] ^ set >> ends[1]) & 1) != chance(f, 60))
      put(&f->page, " %c%d", letters[rng_below(f->random, 2)], f->numbering.corridors[c]);
  }
}

static void put_terms(forger *f, int32_t count, int32_t most_multiple) {
  for (; count > 0; count--) {
    int32_t kind = rng_below(f->random, f->facts ? 6 : 3);
    int32_t among = kind < 2 ? f->corridors : kind == 2 ? f->junctions : f->facts;
    put(&f->page, " x%d %c%d", rng_below(f->random, most_multiple + 1), "cnjfff"[kind],
        rng_below(f->random, among));
  }
}

static void put_fact(forger *f) {
  int32_t rule = rng_below(f->random, 3), j = rng_below(f->random, f->junctions);
  if (rule == 0) {
    put(&f->page, "loop j%d", f->numbering.junctions[j]);
    if (chance(f, 3))
      put(&f->page, " j%d", chance(f, 2) ? f->numbering.junctions[j] : rng_below(f->random, f->junctions));
    put_border(f, random_set(f, j), "cc");
  } else if (rule == 1) {
    put(&f->page, "odd");
    put_border(f, random_set(f, j), "cn");
    put_terms(f, chance(f, 3), 2);
  } else {
    put(&f->page, "sum %d", 1 + rng_below(f->random, 4));
    put_terms(f, 1 + rng_below(f->random, 4), 3);
  }
}

/* Some or all of the corridors, in any order. */
static void put_joins(forger *f) {
  bool is_exact = !chance(f, 3);
  put(&f->page, " %s 24", chance(f, 2) ? "longest" : "lengths");
  for (int32_t i = is_exact ? rng_below(f->random, 8) : f->corridors; i > 0; i--)
    put(&f->page, " c%d", rng_below(f->random, f->corridors));
  if (is_exact)
    put(&f->page, " c0-%d", f->corridors - 1);
}

/* A large multiple of a false fact makes a sweep drop the walks that break it. */
static void put_conclusion(forger *f) {
  int32_t rule = rng_below(f->random, 5), multiple = 1 + rng_below(f->random, 3);
  if (rule == 0) {
    put(&f->page, "detours %d", 1 + rng_below(f->random, 12));
    return;
  }
  if (rule == 1)
    put(&f->page, "bound %d %d", rng_below(f->random, f->numbering.maze->chain.count), multiple);
  else
    put(&f->page, "sweep %d", multiple);
  for (int32_t j = 0; j < f->junctions; j++)
    put(&f->page, " x%d j%d", rng_below(f->random, 2 * multiple + 1), j);
  put_terms(f, rng_below(f->random, 3), 2 * multiple);
  if (rule > 2 && f->facts > 0)
    put(&f->page, " x1000 f%d", f->facts - 1);
  if (rule > 1)
    put_joins(f);
}

/* Balances are as likely to be named with either sign, so any that a walk does not keep can be priced to
 * drop that walk. */
static void put_balances(forger *f) {
  enum { DARTS_A_JUNCTION = 4, BALANCES_A_DART = 14 };
  int32_t darts = DARTS_A_JUNCTION * f->junctions;
  put(&f->page, "faces %d\nsweep 1 x1000", rng_below(f->random, darts));
  for (int32_t count = 1 + rng_below(f->random, 12); count > 0; count--)
    put(&f->page, " b%d", rng_below(f->random, BALANCES_A_DART * darts));
  put_joins(f);
}

/* Adds a line, and says whether the checker accepts it. If not, it is taken back. */
static bool add_line(forger *f, maze_claim claim, void (*put_line)(forger *f)) {
  size_t before = f->page.size;
  put_line(f);
  put(&f->page, "\n");
  maze_proof_verdict verdict = verdict_of(f->maze->grid, claim, f->page.text);
  if (verdict.valid)
    assert_refused(f->maze->grid, claim, f->page.text);
  bool is_accepted = strstr(verdict.detail, "ends before");
  if (!is_accepted)
    cut_back(&f->page, before);
  return is_accepted;
}

static int32_t forge(const known_maze *m, const reduction *reduced, rng *random, budget *b) {
  forger f = {.maze = m, .random = random};
  assert_true(numbering_init(&f.numbering, reduced, grid_stride(m->grid), b));
  f.junctions = f.numbering.graph.junction_count;
  f.corridors = f.numbering.graph.corridor_count - reduced->chain.count;
  assert_true(f.junctions <= 64);
  put(&f.page, "mazed-proof 1\ncolours\n");
  for (int line = 0; line < 8; line++) {
    f.facts += add_line(&f, false_claim(m, random), put_fact);
    size_t facts_size = f.page.size;
    maze_claim claim = false_claim(m, random);
    for (int i = 0; i < 2; i++)
      add_line(&f, claim, put_conclusion);
    add_line(&f, claim, put_balances);
    cut_back(&f.page, facts_size);
  }
  numbering_free(&f.numbering, b);
  return f.facts;
}

TEST(random_derivations_prove_nothing_false) {
  rng random = {2};
  int32_t facts = 0;
  for (int round = 0; round < 500; round++) {
    known_maze m = small_known_maze(&random);
    budget b = budget_open(NULL);
    reduction reduced;
    assert_true(reduce(&reduced, m.grid, &b));
    if (reduced.chain.count > 0)
      facts += forge(&m, &reduced, &random, &b);
    reduction_free(&reduced, &b);
    maze_free(m.grid);
  }
  assert_true(facts > 1000);
}

TEST(the_rules_about_cells_leave_every_walk) {
  rng random = {3};
  for (int round = 0; round < 600; round++) {
    known_maze m = small_known_maze(&random);
    for (int32_t steps = 0; steps <= m.longest; steps++) {
      page p = {.size = 0};
      put(&p, "mazed-proof 1\ndistance\ncolours\ndetours %d\n", 1 + rng_below(&random, 1 + steps / 2));
      if (m.feasible[steps])
        assert_refused(m.grid, (maze_claim){MAZE_CLAIM_NO, steps}, p.text);
      if (steps < m.longest && steps + 4 > m.longest)
        assert_refused(m.grid, (maze_claim){MAZE_CLAIM_UPPER_BOUND, steps}, p.text);
      if (steps == m.longest)
        assert_refused(m.grid, (maze_claim){MAZE_CLAIM_NO_WALK, INT32_MAX}, p.text);
    }
    maze_free(m.grid);
  }
}

TEST(no_list_of_keys_shuts_in_a_start_that_has_a_way_out) {
  rng random = {4};
  int open_mazes = 0;
  for (int round = 0; round < 1500; round++) {
    maze *grid = keys_maze_small(&random, keys_rules_of(round));
    bool is_open = brute_keys(grid) >= 0;
    open_mazes += is_open;
    for (int i = 0; i < 8 && is_open; i++) {
      page p = {.size = 0};
      put(&p, "mazed-proof 1\nkeys");
      for (int32_t cell = 0; cell < timed_cells(grid); cell++)
        if (cell_is_key(grid->cells[cell]) && rng_below(&random, 7) < i)
          put(&p, " [%d,%d]", cell / grid->columns, cell % grid->columns);
      assert_refused(grid, (maze_claim){MAZE_CLAIM_NO, 0}, p.text);
    }
    maze_free(grid);
  }
  assert_true(open_mazes > 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(real_proofs_fail_for_other_times_and_with_a_wall_fewer),
      cmocka_unit_test(random_derivations_prove_nothing_false),
      cmocka_unit_test(the_rules_about_cells_leave_every_walk),
      cmocka_unit_test(no_list_of_keys_shuts_in_a_start_that_has_a_way_out),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
