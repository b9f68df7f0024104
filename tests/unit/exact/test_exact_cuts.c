/* The cutting-plane bound: each cut against every walk, any prices against the longest, and the whole. */
#include "core/exact/bounds/cuts.h"
#include "tests/support/shapes.h"
#include "tests/unit/exact/reference.h"

#include <math.h>

enum { MOST_CORRIDORS = 42 };

typedef struct {
  budget budget;
  reduction maze;
  graph graph;
  relaxation relaxation;
} program;

/* False, with nothing to close, if the maze has no block or too many walks to list. */
static bool open_program(program *p, const maze *grid) {
  *p = (program){.budget = budget_open(NULL)};
  assert_true(reduce(&p->maze, grid, &p->budget));
  bool suits = p->maze.shortest > 0 && p->maze.chain.count > 0;
  assert_true(!suits || graph_contract(&p->graph, &p->maze, &p->budget));
  if (suits && p->graph.corridor_count <= MOST_CORRIDORS) {
    assert_true(relaxation_init(&p->relaxation, &p->graph, NULL, &p->budget));
    return true;
  }
  graph_free(&p->graph, &p->budget);
  reduction_free(&p->maze, &p->budget);
  return false;
}

static void close_program(program *p) {
  relaxation_free(&p->relaxation);
  graph_free(&p->graph, &p->budget);
  reduction_free(&p->maze, &p->budget);
  assert_int_equal(p->budget.memory, 0);
}

/* Lists the walks of the block that begins at junction `entry`. Sets are masks. */
typedef struct {
  const graph *graph;
  const lp *lp;
  int32_t entry;
  uint64_t block_corridors;
  int32_t longest;
} walk_lister;

static void assert_cuts_hold(const walk_lister *l, uint64_t taken) {
  for (const lp_row *row = l->lp->rows; row < l->lp->rows + l->lp->row_count; row++) {
    const lp_term *terms = &l->lp->terms[row->first_term];
    int32_t sum = 0;
    for (int32_t t = 0; t < row->term_count; t++)
      sum += taken >> terms[t].column & 1 ? terms[t].factor : 0;
    bool in_block = l->block_corridors >> terms->column & 1;
    assert_true(!in_block || sum <= row->limit);
  }
}

static void list_walks(walk_lister *l, int32_t at, uint64_t visited, uint64_t taken, int32_t steps) {
  const graph *g = l->graph;
  if (at == l->entry + 1) {
    assert_cuts_hold(l, taken);
    l->longest = steps > l->longest ? steps : l->longest;
    return;
  }
  FOR_EACH_CORRIDOR (c, g, at)
    if (!(visited >> graph_across(g, c, at) & 1))
      list_walks(l, graph_across(g, c, at), visited | UINT64_C(1) << at, taken | UINT64_C(1) << c,
                 steps + g->corridors[c].steps);
}

/* Holds every walk to every cut, and each block's longest to the bound that the present prices prove. */
static void check_against_every_walk(program *p) {
  const graph *g = &p->graph;
  int64_t bounds[MOST_CORRIDORS];
  assert_true(relaxation_prove(&p->relaxation, bounds));
  for (int32_t c = 0, index = 0; c < g->corridor_count; index++) {
    walk_lister l = {.graph = g, .lp = &p->relaxation.lp, .entry = g->corridors[c++].ends[0]};
    for (; c < g->corridor_count && g->corridors[c].steps > 0; c++)
      l.block_corridors |= UINT64_C(1) << c;
    list_walks(&l, l.entry, 0, 0, 0);
    assert_in_range(bounds[index], (int64_t)l.longest * LP_UNIT, INT64_MAX - 1);
  }
}

static maze *small_maze(rng *random) {
  return rng_below(random, 2) ? timed_small(random)
                              : shape_maze(&shapes[rng_below(random, shape_count)], random, 9);
}

static int32_t cuts_beginning_with[PART_END];

static void cut_in_rounds(relaxation *r, rng *random) {
  lp *p = &r->lp;
  p->keeps_notes = true;
  for (int round = 0; round < 6; round++) {
    /* Shaken prices and short runs lead to solutions that no ordinary run would see. */
    for (int32_t j = 0; j < r->graph->junction_count; j++)
      p->prices[j] *= (float)rng_below(random, 9) / 4;
    lp_solve(p, 1 + rng_below(random, 30), r->balance);
    cuts_add(r, (cut_effort){.reach = INT32_MAX, .face_reach = 100, .domino_size = 12});
  }
  for (int32_t row = r->graph->junction_count; row < p->row_count; row++)
    cuts_beginning_with[p->notes[p->rows[row].first_note]]++;
  lp_solve(p, 30, r->balance);
}

TEST(every_walk_obeys_every_cut) {
  rng random = {1};
  for (int i = 0; i < 1200; i++) {
    maze *grid = small_maze(&random);
    program p;
    if (open_program(&p, grid)) {
      cut_in_rounds(&p.relaxation, &random);
      check_against_every_walk(&p);
      close_program(&p);
    }
    maze_free(grid);
  }
  for (int part = 0; part < PART_END; part++)
    assert_in_range(cuts_beginning_with[part], 50, INT32_MAX);
}

TEST(any_prices_prove_a_true_bound) {
  static const float prices[] = {0, 0.1F, 0.3333F, 0.5F, 1, 2.75F, -1, 1e-30F, 1e9F, 1e30F, INFINITY, NAN};
  rng random = {2};
  for (int i = 0; i < 400; i++) {
    maze *grid = small_maze(&random);
    program p;
    if (open_program(&p, grid)) {
      cut_in_rounds(&p.relaxation, &random);
      int32_t choices = 1 + rng_below(&random, sizeof prices / sizeof *prices);
      for (int32_t row = 0; row < p.relaxation.lp.row_count; row++)
        p.relaxation.lp.prices[row] = prices[rng_below(&random, choices)];
      check_against_every_walk(&p);
      close_program(&p);
    }
    maze_free(grid);
  }
}

/* Holds the uses to a walk in each block, found by random steps, and gives its length. */
static int32_t fix_random_walk(relaxation *r, rng *random) {
  const graph *g = r->graph;
  int32_t steps = 0;
  for (int32_t c = 0; c < g->corridor_count; c++)
    r->lp.columns[c].upper = 0;
  for (int32_t entry = 0; entry < g->junction_count; entry++) {
    int32_t return_corridor = g->junctions[entry].corridors[RETURN_WAY];
    if (return_corridor == NO_CORRIDOR || g->corridors[return_corridor].ends[0] != entry)
      continue;
    uint64_t visited = 0, taken = 0;
    for (int32_t at = entry; at != entry + 1;) {
      int32_t c = g->junctions[at].corridors[rng_below(random, SIDES)];
      if (rng_below(random, 200) == 0) {
        visited = taken = 0;
        at = entry;
      } else if (c != NO_CORRIDOR && !(visited >> graph_across(g, c, at) & 1)) {
        visited |= UINT64_C(1) << at;
        taken |= UINT64_C(1) << c;
        at = graph_across(g, c, at);
      }
    }
    for (int32_t c = 0; c < g->corridor_count; c++)
      if (taken >> c & 1) {
        r->lp.columns[c].lower = r->lp.columns[c].upper = 1;
        steps += g->corridors[c].steps;
      }
  }
  return steps;
}

/* If the rows did not allow the walk, the prices would soon prove any bound. */
TEST(every_walk_can_colour_the_faces) {
  rng random = {5};
  int32_t idleness_cuts = 0;
  for (int i = 0; i < 500; i++) {
    maze *grid = small_maze(&random);
    program p;
    if (open_program(&p, grid)) {
      relaxation *r = &p.relaxation;
      assert_true(relaxation_colour_faces(r));
      int32_t rows = r->lp.row_count;
      for (int round = 0; round < 4; round++) {
        lp_solve(&r->lp, 1 + rng_below(&random, 30), r->balance);
        face_colours_add_cuts(&r->colours);
      }
      idleness_cuts += r->lp.row_count - rows;
      int64_t bounds[MOST_CORRIDORS], spare = -(int64_t)fix_random_walk(r, &random) * LP_UNIT;
      lp_solve(&r->lp, 300, r->balance);
      assert_true(relaxation_prove(r, bounds));
      for (int32_t place = 0; place < p.maze.chain.count; place++)
        spare += bounds[place];
      assert_true(spare >= 0);
      close_program(&p);
    }
    maze_free(grid);
  }
  assert_true(idleness_cuts > 500);
}

TEST(the_colours_of_the_faces_bound_what_the_cuts_cannot) {
  maze *grid = timed_long_streets();
  assert_int_equal(bound_by(&frontier_method, grid), TIMED_LONG_STREETS_LONGEST);
  assert_int_equal(bound_by(&cutting_planes_method, grid), TIMED_LONG_STREETS_LONGEST);
  maze_free(grid);
}

TEST(alone_it_bounds_small_mazes_and_is_mostly_exact) {
  rng random = {3};
  int exact = 0, count = 150;
  for (int i = 0; i < count; i++) {
    reference known = reference_of(shape_small(&random));
    int32_t bound = bound_by(&cutting_planes_method, known.grid);
    assert_true(bound >= known.longest);
    exact += bound == known.longest;
    maze_free(known.grid);
  }
  assert_true(exact > count * 95 / 100);
}

TEST(alone_it_bounds_what_the_frontier_method_finds_and_beats_the_matching) {
  rng random = {4};
  int exact = 0, better = 0;
  for (int32_t i = 0; i < 2 * shape_count; i++) {
    maze *grid = shape_maze(&shapes[i % shape_count], &random, 10 + rng_below(&random, 2));
    int32_t longest = bound_by(&frontier_method, grid), bound = bound_by(&cutting_planes_method, grid);
    assert_true(bound >= longest);
    exact += bound == longest;
    better += bound < bound_by(&matching_method, grid);
    maze_free(grid);
  }
  assert_true(exact > 2 * shape_count * 8 / 10 && better > 5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_walk_obeys_every_cut),
      cmocka_unit_test(any_prices_prove_a_true_bound),
      cmocka_unit_test(every_walk_can_colour_the_faces),
      cmocka_unit_test(the_colours_of_the_faces_bound_what_the_cuts_cannot),
      cmocka_unit_test(alone_it_bounds_small_mazes_and_is_mostly_exact),
      cmocka_unit_test(alone_it_bounds_what_the_frontier_method_finds_and_beats_the_matching),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
