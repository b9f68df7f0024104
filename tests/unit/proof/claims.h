/* What the tests of proofs share: small mazes with their true lengths, and the claims that are false of them.
 */
#ifndef TESTS_UNIT_PROOF_CLAIMS_H
#define TESTS_UNIT_PROOF_CLAIMS_H

#include "core/rooms.h"
#include "tests/support/brute_time.h"
#include "tests/support/sketch.h"
#include "tests/support/timed_mazes.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 2048 };

typedef struct {
  maze *grid;
  bool feasible[MOST_CELLS]; /* by the steps that a user counts */
  int32_t longest;           /* -1 if there is no walk */
} known_maze;

/* Takes the grid over. */
static inline known_maze know(maze *grid) {
  known_maze m = {.grid = grid, .longest = -1};
  assert_true(timed_cells(grid) <= MOST_CELLS);
  brute_times(grid, m.feasible);
  for (int32_t steps = 0; steps < MOST_CELLS; steps++) {
    m.feasible[steps] = steps * grid_stride(grid) < MOST_CELLS && m.feasible[steps * grid_stride(grid)];
    m.longest = m.feasible[steps] ? steps : m.longest;
  }
  return m;
}

/* Up to 5 by 5 rooms, some of them solid, with walls between some and a gap or two in the frame. */
static inline maze *small_rooms(rng *random) {
  int32_t height = 1 + rng_below(random, 5), width = 2 + rng_below(random, 4),
          walls = 5 + rng_below(random, 25);
  maze *grid = timed_blank(2 * height + 1, 2 * width + 1, 'X');
  grid->rooms = true;
  for (int32_t cell = 0; cell < timed_cells(grid); cell++) {
    int odd = cell / grid->columns % 2 + cell % grid->columns % 2;
    if (odd > 0 && rng_below(random, 100) >= (odd == 2 ? 5 : walls))
      grid->cells[cell] = '.';
  }
  int32_t rooms = height * width, start = rng_below(random, rooms);
  int32_t exit = (start + 1 + rng_below(random, rooms - 1)) % rooms;
  return timed_with_ends(grid, grid_cell_at(grid, (walk_cell){start / width, start % width}),
                         grid_cell_at(grid, (walk_cell){exit / width, exit % width}));
}

static inline known_maze small_known_maze(rng *random) {
  return know(rng_below(random, 5) ? timed_small(random) : small_rooms(random));
}

static inline maze_proof_verdict verdict_of(const maze *grid, maze_claim claim, const char *text) {
  maze_proof_verdict verdict;
  maze_check_proof(grid, claim, text, strlen(text), &(maze_limits){.work = 1 << 22}, &verdict);
  return verdict;
}

static inline void assert_refused(const maze *grid, maze_claim claim, const char *text) {
  if (verdict_of(grid, claim, text).valid)
    fail_msg("A false claim passed: kind %d, steps %d, rooms %d, %s\n%s", claim.kind, claim.steps,
             grid->rooms, sketch_of(grid), text);
}

/* There must be a walk. The claims that are nearest to the truth come most often. */
static inline maze_claim false_claim(const known_maze *m, rng *random) {
  int32_t choice = rng_below(random, 8), steps = choice < 5 ? m->longest : rng_below(random, m->longest + 1);
  while (!m->feasible[steps])
    steps++;
  if (choice < 3)
    return (maze_claim){MAZE_CLAIM_UPPER_BOUND, steps - 1};
  return (maze_claim){MAZE_CLAIM_NO, steps};
}

#endif
