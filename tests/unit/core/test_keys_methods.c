/* Each method for the shortest keys-doors walk alone, against a search over (cell, keys held), and the
 * methods against each other where that is too slow. */
#include "core/keys/flood.h"
#include "core/keys/shortest/orders/legs.h"
#include "tests/support/brute_keys.h"
#include "tests/support/keys_mazes.h"
#include "tests/support/sketch.h"
#include "tests/support/unit.h"

/* The first walk and the survey, as the solver makes them. */
typedef struct {
  budget budget;
  keys_bfs bfs;
  keys_walk walk;
  keys_knowledge known;
} bench;

static bool bench_open(bench *b, const maze *grid) {
  *b = (bench){.budget = budget_open(NULL),
               .known = {.bfs = &b->bfs, .best = &b->walk, .letters = EVERY_LETTER}};
  keys_flood flood;
  assert_true(bfs_open(&b->bfs, grid, &b->budget));
  if (!flood_run(&flood, &b->bfs, EVERY_LETTER))
    return false;
  assert_true(walker_fetch(&b->bfs, flood_needed_letters(&flood), 0, FETCH_NEAREST, &b->walk));
  b->known.steps = b->walk.steps;
  return keys_survey(&b->known);
}

static void bench_close(bench *b) {
  keys_knowledge_free(&b->known);
  keys_walk_free(&b->budget, &b->walk);
  bfs_close(&b->bfs);
  assert_int_equal(b->budget.memory, 0);
}

typedef struct {
  bool was_needed; /* the survey did not settle it */
  int32_t first_steps, steps, bound;
} lone_result;

static lone_result run_alone(const maze *grid, const keys_method *method, uint64_t work) {
  bench b;
  lone_result result = {.was_needed = bench_open(&b, grid)};
  result.first_steps = b.walk.steps;
  if (result.was_needed) {
    keys_search_run(&b.known, (const keys_method *[]){method, NULL}, work);
    maze_verdict verdict;
    assert_int_equal(walk_check_moves(grid, 0, b.walk.moves, (size_t)b.walk.steps, &verdict), MAZE_OK);
    assert_int_equal(verdict.fault, MAZE_FAULT_NONE);
  }
  result.steps = b.walk.steps;
  result.bound = b.known.bound;
  bench_close(&b);
  return result;
}

static maze *carved(rng *r, int round, int32_t most_doors) {
  int32_t letters = 1 + rng_below(r, 5);
  return keys_maze_carved(r, (keys_layout){.side = 7 + 2 * rng_below(r, 3),
                                           .gaps_in_100 = rng_below(r, rng_below(r, 2) ? 15 : 90),
                                           .keys = letters + rng_below(r, 10 - letters),
                                           .letters = letters,
                                           .doors = rng_below(r, most_doors + 1),
                                           .rules = keys_rules_of(round)});
}

static void assert_true_bound(const maze *grid, const keys_method *method, lone_result result,
                              int32_t shortest) {
  if (result.bound > shortest)
    fail_msg("%s: %d is past %d under rules %d %d, end %d, in %s", method->name, result.bound, shortest,
             grid->unlock, grid->goal, grid->then_end ? grid->exit : -2, sketch_of(grid));
}

static const keys_method *const bounds[] = {&spanning_tree_method, &keys_frontier_method,
                                            &branch_and_cut_method};

enum { BOUND_COUNT = sizeof bounds / sizeof(const keys_method *) };

/* A bound never passes the walk in hand, so only a maze whose first walk is too long can show a false one. */
TEST(no_bound_passes_the_shortest_walk) {
  rng r = {3};
  int tried = 0, tight[BOUND_COUNT] = {0};
  for (int round = 0; round < 4000; round++) {
    maze *grid =
        round / KEYS_RULE_COUNT % 4 ? carved(&r, round, 8) : keys_maze_small(&r, keys_rules_of(round));
    int32_t shortest = brute_keys(grid);
    for (int i = 0; i < BOUND_COUNT; i++) {
      lone_result result = run_alone(grid, bounds[i], KEYS_NEVER);
      if (!result.was_needed || result.first_steps == shortest)
        break;
      assert_true_bound(grid, bounds[i], result, shortest);
      tight[i] += result.bound == shortest;
      tried += i == 0;
    }
    maze_free(grid);
  }
  assert_true(tried > 300 && tight[0] > tried / 2 && tight[1] > tried / 2 && tight[2] == tight[1]);
}

TEST(without_doors_the_exact_methods_agree_on_many_keys) {
  rng r = {11};
  for (int round = 0; round < 40; round++) {
    keys_layout layout = {.side = 9 + 2 * rng_below(&r, 2),
                          .gaps_in_100 = 20 + rng_below(&r, 70),
                          .keys = 15 + rng_below(&r, 30),
                          .letters = 1,
                          .rules = keys_rules_of(2 + round % 4 * 2)};
    maze *grid = keys_maze_carved(&r, layout);
    lone_result narrow = run_alone(grid, &keys_frontier_method, KEYS_NEVER);
    lone_result cut = run_alone(grid, &branch_and_cut_method, KEYS_NEVER);
    if (narrow.bound != narrow.steps || cut.bound != cut.steps || narrow.steps != cut.steps)
      fail_msg("%d..%d and %d..%d in %s", narrow.bound, narrow.steps, cut.bound, cut.steps, sketch_of(grid));
    maze_free(grid);
  }
}

/* The keys of a lie at both ends, and so do those of b, behind doors. */
TEST(the_bound_counts_the_way_to_and_fro_that_doors_force) {
  maze *grid = keys_sketch("bAa....S.......aAb.Bc/XXXXXXXXXXXXXXXXXXXXX", keys_rules_of(2));
  assert_int_equal(run_alone(grid, &spanning_tree_method, KEYS_NEVER).bound, brute_keys(grid));
  maze_free(grid);
}

TEST(cases_of_letters_find_the_shortest_walk) {
  rng r = {12};
  int split = 0;
  for (int round = 0; round < 1500; round++) {
    int32_t letters = 2 + rng_below(&r, 3);
    maze *grid = keys_maze_carved(&r, (keys_layout){11, 30, 2 * letters, letters, 14, keys_rules_of(0)});
    bench b;
    bool has_choice = bench_open(&b, grid) && b.known.letters & ~b.known.necessary;
    bench_close(&b);
    if (has_choice) {
      lone_result result = run_alone(grid, &letter_cases_method, KEYS_NEVER);
      assert_int_equal(result.bound, brute_keys(grid));
      assert_int_equal(result.steps, result.bound);
      split += result.steps < result.first_steps;
    }
    maze_free(grid);
  }
  assert_true(split > 10);
}

TEST(the_local_search_nearly_always_finds_the_shortest_walk) {
  rng r = {13};
  int tried = 0, found = 0;
  for (int round = 0; round < 600; round++) {
    maze *grid = carved(&r, 2 + round % 8, 8);
    lone_result result = run_alone(grid, &local_search_method, 1);
    int32_t shortest = result.was_needed ? brute_keys(grid) : result.first_steps;
    tried += result.first_steps > shortest;
    found += result.first_steps > shortest && result.steps == shortest;
    maze_free(grid);
  }
  assert_true(tried > 100 && found > tried * 9 / 10);
}

TEST(a_treasure_behind_too_many_doors_for_a_table_of_legs) {
  rng r = {7};
  int incomplete = 0;
  for (int round = 0; incomplete < 6; round++) {
    assert_true(round < 400);
    maze *grid = keys_maze_carved(&r, (keys_layout){41, 45, 11, 11, 220, keys_rules_of(round % 2)});
    leg_table table = {.is_complete = true};
    bench b;
    if (bench_open(&b, grid)) {
      keys_search search = {.known = &b.known, .budget = &b.budget, .bfs = &b.bfs};
      assert_true(legs_open(&table, &search));
      legs_close(&table);
    }
    bench_close(&b);
    if (!table.is_complete) {
      lone_result result = run_alone(grid, &key_orders_method, KEYS_NEVER);
      assert_int_equal(result.bound, brute_keys(grid));
      assert_int_equal(result.steps, result.bound);
      incomplete++;
    }
    maze_free(grid);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_bound_passes_the_shortest_walk),
      cmocka_unit_test(without_doors_the_exact_methods_agree_on_many_keys),
      cmocka_unit_test(the_bound_counts_the_way_to_and_fro_that_doors_force),
      cmocka_unit_test(cases_of_letters_find_the_shortest_walk),
      cmocka_unit_test(the_local_search_nearly_always_finds_the_shortest_walk),
      cmocka_unit_test(a_treasure_behind_too_many_doors_for_a_table_of_legs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
