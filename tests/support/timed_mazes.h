/* Seeded exact-time mazes for property tests. Free them with maze_free; they abort when out of memory. */
#ifndef TESTS_SUPPORT_TIMED_MAZES_H
#define TESTS_SUPPORT_TIMED_MAZES_H

#include "core/grid.h"
#include "core/random.h"

/* All one letter, and with no ends yet. */
maze *timed_blank(int32_t rows, int32_t columns, char letter);
maze *timed_with_ends(maze *grid, int32_t start, int32_t exit);

maze *timed_scattered(rng *random, int32_t rows, int32_t columns, int32_t wall_percent);

/* One-cell corridors between `side` x `side` crossroads `pitch` cells apart, some of them walled up. */
maze *timed_corridors(rng *random, int32_t side, int32_t pitch, int32_t wall_percent);

/* Streets whose longer blocks all lie one way. Cuts alone bound it by 390. */
maze *timed_long_streets(void);
enum { TIMED_LONG_STREETS_LONGEST = 382 };

bool timed_suits_brute_force(const maze *grid);

/* Small enough for brute force, and of each of those kinds in turn. */
maze *timed_small(rng *random);

static inline int32_t timed_cells(const maze *grid) {
  return grid->rows * grid->columns;
}

#endif
