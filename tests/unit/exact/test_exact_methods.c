/* Each method and each pruning rule alone: against brute force, and beyond its reach against each other. */
#include "core/exact/bitboard/bitboard.h"
#include "core/exact/frontier/frontier.h"
#include "core/exact/frontier/pass.h"
#include "tests/support/shapes.h"
#include "tests/unit/exact/reference.h"

/* Enough for every small maze, and for most of 8 x 8. */
static const uint64_t AMPLE_WORK = 1000000;

static int long_periods, tight_matchings, narrowed_mazes, unfinished_passes, lucky_guesses, early_refutations,
    bitboard_agreements;

static maze_answer by_bitboard(const maze *grid, const bitboard *board, int32_t time) {
  budget b = budget_open(NULL);
  char moves[REFERENCE_MOST_CELLS];
  maze_answer answer = bitboard_search(board, time, AMPLE_WORK, &b, moves);
  if (answer == MAZE_YES)
    assert_walk(grid, time, moves);
  return answer;
}

static frontier *finished_frontier(const reduction *m, const graph *g, int32_t least, int32_t most,
                                   budget *b) {
  frontier *f = frontier_new(m, g, (frontier_mode){0}, b);
  frontier_ask(f, (maze_range){least, most});
  frontier_status status = FRONTIER_GOING;
  while (status == FRONTIER_GOING || status == FRONTIER_BUSY)
    status = frontier_step(f, 500);
  assert_int_equal(status, FRONTIER_COMPLETE);
  return f;
}

static maze_answer shown_by(frontier *f, const maze *grid, int32_t time) {
  char moves[REFERENCE_MOST_CELLS];
  if (!frontier_found(f, time))
    return MAZE_NO;
  assert_true(frontier_trace(f, time));
  frontier_moves(f, moves);
  assert_walk(grid, time, moves);
  assert_true(time <= frontier_bound(f));
  return MAZE_YES;
}

static maze_answer by_frontier(const maze *grid, const reduction *m, const graph *g, int32_t time,
                               budget *b) {
  frontier *f = finished_frontier(m, g, time, time, b);
  maze_answer answer = shown_by(f, grid, time);
  frontier_free(f);
  return answer;
}

static void check_bitboard(const reference *known) {
  bitboard board;
  if (!bitboard_from_grid(&board, known->grid))
    return;
  assert_int_equal(bitboard_distance(&board), known->shortest);
  for (int32_t time = known->shortest; time <= timed_cells(known->grid); time += 2)
    assert_int_equal(by_bitboard(known->grid, &board, time), answer_of(known->feasible[time]));
}

TEST(the_bitboard_search_alone) {
  for_small_mazes(3, 1000, check_bitboard);
}

/* The maze that a region stands for. */
static reference reference_within(const reference *known, const region *r) {
  maze *grid = timed_blank(known->grid->rows, known->grid->columns, 'X');
  for (int32_t cell = 0; cell < timed_cells(grid); cell++)
    if (r->open[(cell / grid->columns + 1) * r->stride + cell % grid->columns + 1])
      grid->cells[cell] = known->grid->cells[cell];
  reference within = reference_of(timed_with_ends(grid, known->grid->start, known->grid->exit));
  maze_free(grid);
  return within;
}

static void check_reduction(const reference *known) {
  budget b = budget_open(NULL);
  reduction m, near;
  assert_true(reduce(&m, known->grid, &b));
  assert_int_equal(m.shortest, known->shortest);
  assert_in_range(m.chain.bound, known->longest, m.region.cells - 1);
  for (int32_t time = known->shortest; time <= known->longest; time++)
    assert_true(!known->feasible[time] || (time - m.shortest) % m.period == 0);
  assert_memory_equal(reference_within(known, &m.region).feasible, known->feasible, sizeof known->feasible);
  long_periods += m.period > 2;

  int32_t time = known->shortest + (known->longest - known->shortest) / 6 * 2;
  assert_true(reduce_further(&near, &m, time, &b));
  assert_memory_equal(reference_within(known, &near.region).feasible, known->feasible, (size_t)time + 1);
  narrowed_mazes += near.region.cells < m.region.cells;
  reduction_free(&near, &b);
  reduction_free(&m, &b);
  assert_int_equal(b.memory, 0);
}

TEST(reductions_and_bounds_lose_no_walk) {
  for_small_mazes(4, 1000, check_reduction);
  assert_true(long_periods > 50 && narrowed_mazes > 200);
}

static void check_matching(const reference *known) {
  budget b = budget_open(NULL);
  reduction m;
  assert_true(reduce(&m, known->grid, &b));
  int32_t bound = bound_by(&matching_method, known->grid);
  assert_in_range(bound, known->longest, m.region.cells - 1);
  tight_matchings += bound < m.chain.bound;
  reduction_free(&m, &b);
}

TEST(the_matching_bounds_every_walk) {
  for_small_mazes(9, 1500, check_matching);
  assert_true(tight_matchings > 20);
}

/* Runs one method over every time, and counts those that it rules out. */
static int count_refuted(const method *alone, const reference *known) {
  int count = 0;
  budget b = budget_open(NULL);
  reduction m;
  knowledge found = {0};
  assert_true(reduce(&m, known->grid, &b) && knowledge_init(&found, known->grid, &m, GOAL_EVERY_TIME, 0, &b));
  search_run((const method *[]){alone, NULL}, &found, &(solve_question){0}, &b);
  for (int32_t time = m.shortest; time <= m.chain.bound; time += m.period) {
    bool refuted = knowledge_answer(&found, time) == MAZE_NO;
    assert_false(refuted && known->feasible[time]);
    count += refuted;
  }
  knowledge_free(&found, &b);
  reduction_free(&m, &b);
  assert_int_equal(b.memory, 0);
  return count;
}

static int refuted_on_small_mazes(const method *alone) {
  int count = 0;
  rng random = {10};
  for (int i = 0; i < 2000; i++) {
    reference known = reference_of(i % 4 ? timed_small(&random) : shape_small(&random));
    count += known.shortest > 0 ? count_refuted(alone, &known) : 0;
    maze_free(known.grid);
  }
  return count;
}

TEST(the_flood_of_detours_loses_no_walk) {
  assert_true(refuted_on_small_mazes(&detours_method) > 200);
}

/* Streets every 2 to 4 cells, a few of them blocked, with the ends anywhere. */
static maze *small_streets(rng *random) {
  int32_t apart = 2 + rng_below(random, 3), side = 3 * apart + 1, ends[2] = {0, 0};
  maze *grid = timed_blank(side, side, '.');
  for (int32_t cell = 0; cell < side * side; cell++)
    if ((cell / side % apart && cell % side % apart) || rng_below(random, 30) == 0)
      grid->cells[cell] = 'X';
  while (ends[0] == ends[1] || grid->cells[ends[0]] == 'X' || grid->cells[ends[1]] == 'X') {
    ends[0] = rng_below(random, side * side);
    ends[1] = rng_below(random, side * side);
  }
  return timed_with_ends(grid, ends[0], ends[1]);
}

TEST(the_ring_of_detours_loses_no_walk) {
  int count = 0;
  rng random = {11};
  for (int i = 0; i < 600; i++) {
    reference known = reference_of(small_streets(&random));
    count += known.shortest > 0 ? count_refuted(&detours_method, &known) : 0;
    maze_free(known.grid);
  }
  assert_in_range(count, 1000, INT32_MAX);
}

/* The streets are 5 apart and the start is 2 and 3 from its corners, so detours are 0 or 4 modulo 10. */
TEST(wide_streets_with_an_end_in_a_corridor_have_their_missing_times_refuted) {
  enum { SIDE = 201, SHORTEST = 2 * (SIDE - 1) - 2 };
  maze *grid = timed_blank(SIDE, SIDE, '.');
  for (int32_t cell = 0; cell < SIDE * SIDE; cell++)
    if (cell / SIDE % 5 && cell % SIDE % 5)
      grid->cells[cell] = 'X';
  timed_with_ends(grid, 2, SIDE * SIDE - 1);
  for (int32_t more = 3000; more < 3010; more += 2)
    assert_int_equal(solved(grid, SHORTEST + more, &(maze_limits){.work = 10000000}).answer,
                     answer_of(more % 10 == 0 || more % 10 == 4));
  maze_free(grid);
}

static void check_frontier(const reference *known) {
  budget b = budget_open(NULL);
  reduction m;
  graph g;
  assert_true(reduce(&m, known->grid, &b) && graph_contract(&g, &m, &b));
  frontier *all = finished_frontier(&m, &g, m.shortest, m.region.cells, &b);
  for (int32_t time = m.shortest; time < m.region.cells; time += 2) {
    assert_int_equal(shown_by(all, known->grid, time), answer_of(known->feasible[time]));
    assert_int_equal(by_frontier(known->grid, &m, &g, time, &b), answer_of(known->feasible[time]));
  }
  frontier_free(all);
  graph_free(&g, &b);
  reduction_free(&m, &b);
  assert_int_equal(b.memory, 0);
  assert_int_equal(bound_by(&frontier_method, known->grid), known->longest);
}

TEST(the_frontier_method_alone) {
  for_small_mazes(5, 500, check_frontier);
}

/* Small mazes finish in one ordinary pass. Starved passes make them go the way of large ones. */
static void check_starved_passes(const plan *p, const room_graph *g, int32_t length, bool feasible,
                                 budget *b) {
  pass t;
  assert_true(pass_init(&t, p, &g->graph, b) && pass_bound(&t, g, UINT64_MAX, b));
  const piece *root = t.pieces;
  join_terms terms = {.least = length, .most = length, .period = 2};
  for (terms.effort = 16; !root->table.runs && root->inside[0] >= length; terms.effort *= 2) {
    terms.guessing = true;
    assert_true(pass_on(&t, terms, UINT64_MAX, b));
    assert_true(feasible || !piece_is_crossed(root, 0));
    lucky_guesses += piece_is_crossed(root, 0);
    terms.guessing = false;
    assert_true(pass_on(&t, terms, UINT64_MAX, b));
    unfinished_passes += !root->table.runs;
  }
  early_refutations += !root->table.runs;
  assert_int_equal(piece_is_crossed(root, 0), feasible);
  pass_free(&t, b);
}

static void check_passes(const reference *known) {
  budget b = budget_open(NULL);
  reduction m;
  room_graph g = {0};
  plan p;
  assert_true(reduce(&m, known->grid, &b) && graph_contract(&g.graph, &m, &b));
  if (m.chain.count > 0) {
    assert_true(plan_cluster(&p, &g.graph, &b) && anneal_begin(&p, 4096, &b) &&
                anneal_on(&p, UINT64_MAX, &b));
    for (int32_t time = m.shortest; time < m.region.cells; time += 2)
      check_starved_passes(&p, &g, time - m.chain.bridges, known->feasible[time], &b);
    plan_free(&p, &b);
  }
  graph_free(&g.graph, &b);
  reduction_free(&m, &b);
}

TEST(unfinished_passes_and_guesses_lose_no_walk) {
  for_small_mazes(6, 300, check_passes);
  assert_true(unfinished_passes > 1000 && lucky_guesses > 1000 && early_refutations > 20);
}

/* Asked about all times at once the frontier method prunes nothing, which makes it a check on its own
 * pruning. */
static void check_against_each_other(maze *grid, int32_t near_ends) {
  budget b = budget_open(NULL);
  reduction m;
  bitboard board;
  graph g;
  assert_true(reduce(&m, grid, &b) && graph_contract(&g, &m, &b));
  frontier *all = m.shortest > 0 ? finished_frontier(&m, &g, m.shortest, m.region.cells, &b) : NULL;
  int32_t bound = all ? bound_by(&matching_method, grid) : 0;
  for (int32_t time = m.shortest; all && time <= m.chain.bound; time += 2) {
    if (time > m.shortest + near_ends && frontier_found(all, time + near_ends))
      continue;
    maze_answer answer = shown_by(all, grid, time);
    assert_true(answer == MAZE_NO || time <= bound);
    assert_int_equal(by_frontier(grid, &m, &g, time, &b), answer);
    assert_int_equal(solved(grid, time, NULL).answer, answer);
    maze_answer searched = bitboard_from_grid(&board, grid) ? by_bitboard(grid, &board, time) : MAZE_UNKNOWN;
    assert_true(searched == answer || searched == MAZE_UNKNOWN);
    bitboard_agreements += searched == answer;
  }
  frontier_free(all);
  graph_free(&g, &b);
  reduction_free(&m, &b);
  maze_free(grid);
}

TEST(the_methods_agree_beyond_brute_force) {
  rng random = {7};
  for (int i = 0; i < 100; i++)
    check_against_each_other(timed_scattered(&random, 7 + i % 2, 8, 5 + i % 20), 8);
  for (int i = 0; i < 24; i++)
    check_against_each_other(timed_scattered(&random, 12 + i / 2, 14 + i, 20 + i / 2), 6);
  assert_true(bitboard_agreements > 500);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_bitboard_search_alone),
      cmocka_unit_test(reductions_and_bounds_lose_no_walk),
      cmocka_unit_test(the_matching_bounds_every_walk),
      cmocka_unit_test(the_flood_of_detours_loses_no_walk),
      cmocka_unit_test(the_ring_of_detours_loses_no_walk),
      cmocka_unit_test(wide_streets_with_an_end_in_a_corridor_have_their_missing_times_refuted),
      cmocka_unit_test(the_frontier_method_alone),
      cmocka_unit_test(unfinished_passes_and_guesses_lose_no_walk),
      cmocka_unit_test(the_methods_agree_beyond_brute_force),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
