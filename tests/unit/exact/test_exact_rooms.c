/* The bound from rooms: never below the longest walk, whatever counts as a room, and tight on real ones. */
#include "core/exact/frontier/pass.h"
#include "tests/support/shapes.h"
#include "tests/unit/exact/reference.h"

static rng dice = {1};
static int merged_rooms, tight_bounds, method_gains;

/* Each junction takes a neighbour's label, none, or a new one: rooms of all shapes, with holes and ends. */
static void label_at_random(const graph *g, int32_t *labels) {
  int32_t passes = 1 + rng_below(&dice, 6);
  for (int32_t at = 0; at < g->junction_count; at++)
    labels[at] = rng_below(&dice, 4) ? at : NO_ROOM;
  for (int32_t tries = passes * g->corridor_count; tries > 0; tries--) {
    const int32_t *ends = g->corridors[rng_below(&dice, g->corridor_count)].ends;
    int from = rng_below(&dice, 2);
    labels[ends[!from]] = labels[ends[from]];
  }
}

static int32_t bound_with_random_rooms(const reduction *m, int32_t least, budget *b) {
  graph plain;
  assert_true(graph_contract(&plain, m, b));
  room_graph g = {.graph = plain};
  plan p;
  int32_t labels[REFERENCE_MOST_CELLS];
  label_at_random(&g.graph, labels);
  assert_true(rooms_merge(&g, labels, b) && plan_cluster(&p, &g.graph, b));
  merged_rooms += g.room_count;
  pass t;
  assert_true(pass_init(&t, &p, &g.graph, b));
  join_terms terms = {
      .least = least - m->chain.bridges, .most = 1 << 20, .effort = UINT32_MAX, .longest_only = true};
  assert_true(pass_bound(&t, &g, UINT64_MAX, b) && pass_on(&t, terms, UINT64_MAX, b));
  assert_true(piece_is_crossed(t.pieces, 0));
  int32_t bound = t.pieces->table.states->longest + m->chain.bridges;
  pass_free(&t, b);
  plan_free(&p, b);
  rooms_free(&g, b);
  graph_free(&plain, b);
  return bound;
}

static void check_random_rooms(const maze *grid, int32_t longest) {
  budget b = budget_open(NULL);
  reduction m;
  assert_true(reduce(&m, grid, &b));
  for (int i = 0; i < 3 && m.chain.count > 0; i++) {
    int32_t bound = bound_with_random_rooms(&m, longest, &b);
    assert_in_range(bound, longest, m.chain.bound);
    tight_bounds += bound < m.chain.bound;
  }
  reduction_free(&m, &b);
  assert_int_equal(b.memory, 0);
}

/* A method that gave up would leave the reduction's bound, which is true too. */
static void check_method(const maze *grid, int32_t longest) {
  int32_t bound = bound_by(&rooms_method, grid);
  assert_true(bound >= longest);
  method_gains += bound < bound_by(NULL, grid);
}

static void check_against_brute_force(const reference *known) {
  check_random_rooms(known->grid, known->longest);
  check_method(known->grid, known->longest);
}

TEST(any_rooms_bound_every_walk) {
  for_small_mazes(11, 600, check_against_brute_force);
  assert_true(merged_rooms > 1000 && tight_bounds > 100);
}

TEST(nor_are_they_below_the_frontier_method) {
  rng random = {12};
  for (int32_t i = 0; i < shape_count; i++) {
    maze *grid = shape_maze(&shapes[i % shape_count], &random, 7 + i % 2);
    int32_t longest = bound_by(&frontier_method, grid);
    check_random_rooms(grid, longest);
    check_method(grid, longest);
    maze_free(grid);
  }
}

/* Small mazes seldom have rooms that the method would take for such, so these are drawn with some. */
TEST(the_method_gains_on_rooms_with_doors_at_random) {
  rng random = {13};
  method_gains = 0;
  for (int i = 0; i < 30; i++) {
    enum { ROOM = 4, ROWS = 2 * (ROOM + 1) - 1, COLUMNS = 3 * (ROOM + 1) - 1 };
    maze *grid = timed_blank(ROWS, COLUMNS, '.');
    for (int32_t cell = 0; cell < ROWS * COLUMNS; cell++)
      if (cell / COLUMNS % (ROOM + 1) == ROOM || cell % COLUMNS % (ROOM + 1) == ROOM)
        grid->cells[cell] = 'X';
    for (int32_t corner = 0; corner + ROOM < COLUMNS + 1; corner += ROOM + 1) {
      grid->cells[ROOM * COLUMNS + corner + rng_below(&random, ROOM)] = '.';
      for (int32_t row = 0; row < ROWS && corner + ROOM < COLUMNS; row += ROOM + 1)
        grid->cells[(row + rng_below(&random, ROOM)) * COLUMNS + corner + ROOM] = '.';
    }
    timed_with_ends(grid, rng_below(&random, ROOM), ROWS * COLUMNS - 1 - rng_below(&random, ROOM));
    check_method(grid, bound_by(&frontier_method, grid));
    maze_free(grid);
  }
  assert_in_range(method_gains, 15, 30);
}

/* Four rooms of `side` x `side` with a door of `width` in each wall between them, and the ends in opposite
 * rooms. */
static maze *four_rooms(int32_t side, int32_t width) {
  int32_t size = 2 * side + 1;
  maze *grid = timed_blank(size, size, '.');
  for (int32_t i = 0; i < size; i++)
    if (i == side || i % (side + 1) < side / 2 || i % (side + 1) >= side / 2 + width)
      grid->cells[side * size + i] = grid->cells[i * size + side] = 'X';
  return timed_with_ends(grid, 0, size * size - 1);
}

TEST(a_walk_misses_one_of_four_rooms_in_a_ring) {
  maze *grid = four_rooms(40, 1);
  assert_int_equal(bound_by(&rooms_method, grid), 3 * 40 * 40);
  for (int32_t row = 4; row < 80; row += 11)
    for (int32_t column = 4; column < 80; column += 11)
      grid->cells[row * 81 + column] = 'X';
  assert_in_range(bound_by(&rooms_method, grid), 3 * 40 * 40 - 100, 3 * 40 * 40);
  maze_free(grid);
}

TEST(wider_doors_let_it_into_all_four) {
  maze *grid = four_rooms(20, 2);
  int32_t bound = bound_by(&rooms_method, grid);
  assert_true(bound >= 4 * 20 * 20);
  assert_int_equal(solved(grid, bound, NULL).answer, MAZE_YES);
  maze_free(grid);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_rooms_bound_every_walk),
      cmocka_unit_test(nor_are_they_below_the_frontier_method),
      cmocka_unit_test(the_method_gains_on_rooms_with_doors_at_random),
      cmocka_unit_test(a_walk_misses_one_of_four_rooms_in_a_ring),
      cmocka_unit_test(wider_doors_let_it_into_all_four),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
