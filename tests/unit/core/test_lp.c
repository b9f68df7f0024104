/* The linear program: its bound against every whole solution, its solver against a known optimum, and its
 * thin sets against every set. */
#include "core/lp/side.h"
#include "core/lp/solver.h"
#include "core/lp/thin_sets.h"
#include "core/random.h"
#include "tests/support/threads.h"
#include "tests/support/unit.h"

#include <math.h>
#include <string.h>

enum { FEW = 6 };

static void add_random_row(lp *p, rng *random, const int32_t *solution, int32_t terms) {
  int32_t sum = 0;
  while (terms-- > 0) {
    int32_t column = rng_below(random, p->column_count), factor = rng_below(random, 7) - 3;
    lp_add_term(p, column, factor);
    sum += solution ? factor * solution[column] : 0;
  }
  if (rng_below(random, 4) == 0)
    lp_end_row(p, LP_EQUAL, sum);
  else
    lp_end_row(p, LP_AT_MOST, sum + rng_below(random, 3));
}

static bool obeys_rows(const lp *p, const int32_t *values) {
  for (const lp_row *row = p->rows; row < p->rows + p->row_count; row++) {
    int32_t sum = 0;
    for (int32_t t = row->first_term; t < row->first_term + row->term_count; t++)
      sum += p->terms[t].factor * values[p->terms[t].column];
    if (sum > row->limit || (row->kind == LP_EQUAL && sum < row->limit))
      return false;
  }
  return true;
}

/* Each column runs from -1 to 1 at the most, so the whole solutions are few. */
static void assert_accounts_hold(const lp *p) {
  lp_account accounts[FEW];
  int64_t bound = lp_prove(p, accounts);
  for (int32_t code = 0; bound != LP_NO_BOUND && code < 729; code++) {
    int32_t values[FEW];
    int64_t most = 0;
    bool is_allowed = true;
    for (int32_t c = 0, rest = code; c < FEW; c++, rest /= 3) {
      lp_column column = p->columns[c];
      values[c] = rest % 3 - 1;
      is_allowed &= values[c] >= column.lower && values[c] <= column.upper;
      int32_t better = accounts[c].reduced_gain > 0 ? column.upper : column.lower;
      most += (int64_t)column.gain * values[c] * LP_UNIT + (better - values[c]) * accounts[c].reduced_gain;
    }
    assert_true(!is_allowed || !obeys_rows(p, values) || most <= bound);
  }
}

TEST(any_prices_bound_every_solution_with_its_reduced_gains) {
  static const float prices[] = {0, 0.3333F, -0.5F, 2.75F, -7, 1e-30F, 1e9F, -1e9F, 1e30F, INFINITY, NAN};
  rng random = {1};
  for (int i = 0; i < 500; i++) {
    budget b = budget_open(NULL);
    lp p;
    int32_t solution[FEW];
    assert_true(lp_init(&p, FEW, &b));
    for (int c = 0; c < FEW; c++) {
      p.columns[c] = (lp_column){rng_below(&random, 19) - 9, (int16_t)-rng_below(&random, 2), 1};
      solution[c] = rng_below(&random, 2);
    }
    for (int row = 0; row < 4; row++)
      add_random_row(&p, &random, solution, 3);
    lp_solve(&p, 1 + rng_below(&random, 200), 4);
    assert_accounts_hold(&p);
    for (int row = 0; row < p.row_count; row++)
      p.prices[row] = prices[rng_below(&random, sizeof prices / sizeof *prices)];
    assert_accounts_hold(&p);
    lp_free(&p);
    assert_int_equal(b.memory, 0);
  }
}

/* Nodes on a ring of five are chosen, and no two neighbours. The program halves them all until it is cut. */
TEST(the_solver_reaches_the_optimum_as_rows_and_bounds_change) {
  budget b = budget_open(NULL);
  lp p;
  lp_account accounts[5];
  assert_true(lp_init(&p, 5, &b));
  p.keeps_notes = true;
  for (int c = 0; c < 5; c++) {
    p.columns[c] = (lp_column){.gain = 10, .upper = 1};
    lp_add_term(&p, c, 1);
    lp_add_term(&p, (c + 1) % 5, 1);
    assert_true(lp_end_row(&p, LP_AT_MOST, 1));
  }
  lp_solve(&p, 2000, 10);
  assert_in_range(lp_prove(&p, accounts), 25 * LP_UNIT, 25 * LP_UNIT + LP_UNIT / 10);

  for (int copy = 0; copy < 2; copy++) {
    for (int c = 0; c < 5; c++)
      lp_add_term(&p, c, 1);
    lp_add_note(&p, 7 + copy);
    assert_int_equal(lp_end_row(&p, LP_CUT, 2), copy == 0);
  }
  lp_solve(&p, 2000, 10);
  lp_drop_slack_cuts(&p);
  assert_in_range(lp_prove(&p, accounts), 20 * LP_UNIT, 20 * LP_UNIT + LP_UNIT / 10);
  assert_true(p.row_count == 6 && p.note_count == 1 && p.notes[p.rows[5].first_note] == 7);

  p.columns[0].upper = p.columns[1].upper = p.columns[2].upper = 0;
  for (int run = 0; run < 3; run++)
    lp_solve(&p, 2000, 10);
  lp_drop_slack_cuts(&p);
  assert_in_range(lp_prove(&p, accounts), 10 * LP_UNIT, 10 * LP_UNIT + LP_UNIT / 10);
  assert_true(p.row_count == 5 && p.note_count == 0);
  lp_free(&p);
}

enum { MANY = 1001, MOST_TERMS = 600 };

/* Enough terms for several tasks. The side reads its own twin. */
static void move_random_side(float *shown, bool may_use_vectors, const maze_runner *runner) {
  budget b = budget_open(NULL);
  b.runner = runner;
  budget_spend(&b, 1 << 30);
  rng random = {2};
  int32_t lengths[MANY];
  for (int line = 0; line < MANY; line++)
    lengths[line] = rng_below(&random, MOST_TERMS);
  side sides[2];
  for (side *s = sides; s < sides + 2; s++) {
    assert_true(side_init(s, lengths, MANY, &b));
    s->may_use_vectors = may_use_vectors;
    for (int line = 0; line < MANY; line++) {
      side_set_variable(s, line, (variable){(float)rng_below(&random, 100) / 99, 0.1F, 0.003F, 0, 1});
      for (int32_t term = 0; term < lengths[line]; term++)
        side_set_term(s, s->places[line], term, rng_below(&random, MANY), (float)rng_below(&random, 7) - 3);
    }
  }
  for (int i = 0; i < 6; i++)
    assert_true(
        side_move(&sides[i % 2], &sides[1 - i % 2], (blend){1.4F, -0.7F, 0.3F}, (blend){2, -1, 0}, &b));
  assert_true(b.overlap > 0);
  memcpy(shown, sides[1].shown, MANY * sizeof *shown);
  side_free(&sides[0], &b);
  side_free(&sides[1], &b);
}

TEST(neither_vectors_nor_the_order_of_tasks_change_a_bit) {
  float plain[MANY], other[MANY];
  move_random_side(plain, false, NULL);
  move_random_side(other, true, &backwards_runner);
  assert_memory_equal(plain, other, sizeof plain);
}

enum { NODES = 8, LINKS = 14 };

typedef struct {
  int32_t ends[LINKS][2];
  float capacities[LINKS], demands[NODES];
  int found;
} small_network;

/* The capacity on a set's border, less its greatest demand. Node 0 is the sink. */
static float spare_of(const small_network *n, unsigned set, int32_t *border_size) {
  float capacity = 0, demand = 0;
  *border_size = 0;
  for (int link = 0; link < LINKS; link++)
    if ((set >> n->ends[link][0] ^ set >> n->ends[link][1]) & 1) {
      capacity += n->capacities[link];
      ++*border_size;
    }
  for (int node = 1; node < NODES; node++)
    demand = set >> node & 1 ? fmaxf(demand, n->demands[node]) : demand;
  return capacity - demand;
}

static bool check_set(void *context, const thin_set *set) {
  small_network *n = context;
  unsigned mask = 0;
  int32_t border_size;
  for (int32_t i = 0; i < set->size; i++)
    mask |= 1U << set->nodes[i];
  assert_false(mask & 1);
  assert_true(spare_of(n, mask, &border_size) < 0);
  assert_int_equal(set->border_size, border_size);
  n->found++;
  return true;
}

TEST(a_thin_set_is_found_exactly_when_there_is_one) {
  rng random = {3};
  int thin_networks = 0;
  for (int i = 0; i < 1000; i++) {
    small_network n = {.demands = {THIN_SETS_SINK}};
    for (int link = 0; link < LINKS; link++) {
      n.ends[link][0] = link % NODES;
      n.ends[link][1] = rng_below(&random, NODES);
      n.capacities[link] = (float)rng_below(&random, 5) / 2;
    }
    for (int node = 1; node < NODES; node++)
      n.demands[node] = (float)rng_below(&random, 5) / 2;
    bool is_thin = false;
    for (unsigned set = 2; set < 1 << NODES; set += 2)
      is_thin |= spare_of(&n, set, &(int32_t){0}) < 0;
    budget b = budget_open(NULL);
    thin_sets_question question = {NODES,     LINKS,          (const int32_t(*)[2])n.ends, n.capacities,
                                   n.demands, .reach = NODES, .found = check_set,          .context = &n};
    assert_true(thin_sets_find(&question, &b));
    assert_int_equal(n.found > 0, is_thin);
    thin_networks += is_thin;
  }
  assert_in_range(thin_networks, 200, 800);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_prices_bound_every_solution_with_its_reduced_gains),
      cmocka_unit_test(the_solver_reaches_the_optimum_as_rows_and_bounds_change),
      cmocka_unit_test(neither_vectors_nor_the_order_of_tasks_change_a_bit),
      cmocka_unit_test(a_thin_set_is_found_exactly_when_there_is_one),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
