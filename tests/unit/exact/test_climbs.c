/* Each kind of climb leaves one valid walk, on the whole maze and by districts, whatever it is steered by. */
#include "core/exact/builder/districts.h"
#include "core/exact/builder/rounding.h"
#include "tests/support/shapes.h"
#include "tests/unit/exact/reference.h"

#include <stdlib.h>

typedef struct {
  maze *grid;
  budget budget;
  reduction maze;
  graph graph;
  network network;
  climb climb;
  uint8_t *uses;
} site;

static void open_site(site *s, maze *grid) {
  *s = (site){.grid = grid, .budget = budget_open(NULL)};
  budget *b = &s->budget;
  assert_true(reduce(&s->maze, grid, b) && graph_contract(&s->graph, &s->maze, b) &&
              network_init(&s->network, &s->graph, &s->maze, b) && climb_init(&s->climb, &s->network, b));
  s->uses = budget_zalloc(b, (size_t)s->graph.corridor_count, 1);
  walk_read(&s->climb.walk, s->maze.shortest_moves);
  climb_grow(&s->climb, NULL);
  while (s->climb.phase == CLIMB_GROWING)
    climb_advance(&s->climb);
  climb_end(&s->climb);
}

static void close_site(site *s) {
  budget_free(&s->budget, s->uses);
  climb_free(&s->climb);
  network_free(&s->network, &s->budget);
  graph_free(&s->graph, &s->budget);
  reduction_free(&s->maze, &s->budget);
  assert_int_equal(s->budget.memory, 0);
  maze_free(s->grid);
}

/* A stray loop would count in the length, and the letters would then not end at the exit. */
static void assert_one_walk(site *s) {
  const walk *w = &s->climb.walk;
  char *moves = malloc((size_t)w->length + 1);
  assert_non_null(moves);
  walk_spell(&s->network, walk_as_copy(w), moves, &s->budget);
  assert_walk(s->grid, w->length, moves);
  free(moves);
}

/* The uses of the present walk, with so many percent of them drawn at random instead. */
static void draw_uses(site *s, rng *random, int32_t percent) {
  for (int32_t j = 0; j < s->graph.junction_count; j++)
    for (int side = 0; side < SIDES; side++) {
      int32_t c = s->graph.junctions[j].corridors[side];
      int32_t use = walk_linked(&s->climb.walk, dart_at(j + 1, side)) ? UINT8_MAX : 0;
      if (c != NO_CORRIDOR)
        s->uses[c] = (uint8_t)(rng_below(random, 100) < percent ? rng_below(random, UINT8_MAX + 1) : use);
    }
}

TEST(rounding_gives_back_a_whole_solution_and_makes_a_walk_of_any_other) {
  rng random = {61};
  int changed = 0;
  for (int32_t i = 0; i < 4 * shape_count; i++) {
    site s;
    open_site(&s, shape_maze(&shapes[i % shape_count], &random, 12 + i / 4));
    walk *w = &s.climb.walk;
    int32_t grown = w->length;
    draw_uses(&s, &random, 0);
    walk_read(w, s.maze.shortest_moves);
    strands_load(&s.climb.sweeper.rewirer.strands);
    rounding_lay(&s.climb.sweeper.rewirer, s.uses, s.climb.scratch);
    assert_int_equal(w->length, grown);
    draw_uses(&s, &random, 10 + i);
    rounding_lay(&s.climb.sweeper.rewirer, s.uses, s.climb.scratch);
    assert_one_walk(&s);
    changed += w->length != grown;
    close_site(&s);
  }
  assert_true(changed > 2 * shape_count);
}

TEST(districts_lengthen_the_walk_and_never_shorten_it) {
  static const char *const names[] = {"scatter", "offices", "cells", "caves"};
  rng random = {62};
  int gains = 0;
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    site s;
    districts ds;
    open_site(&s, shape_maze(shape_named(names[i]), &random, 110));
    assert_true(districts_suit(&s.network) && districts_init(&ds, &s.network, &s.budget));
    for (int batch = 0; batch < 9; batch++) {
      int32_t before = s.climb.walk.length;
      draw_uses(&s, &random, 30);
      districts_improve(&ds, &s.climb, (climb_kind)(batch % CLIMB_PLAIN), s.uses, 1000000);
      assert_one_walk(&s);
      assert_true(s.climb.walk.length >= before);
      gains += s.climb.walk.length > before;
    }
    districts_free(&ds, &s.budget);
    close_site(&s);
  }
  assert_true(gains > 18);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rounding_gives_back_a_whole_solution_and_makes_a_walk_of_any_other),
      cmocka_unit_test(districts_lengthen_the_walk_and_never_shorten_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
