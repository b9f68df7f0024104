/* Seeded exact-time mazes in the shapes that people draw. Free them with maze_free. */
#ifndef TESTS_SUPPORT_SHAPES_H
#define TESTS_SUPPORT_SHAPES_H

#include "tests/support/timed_mazes.h"

typedef struct {
  const char *name;
  void (*draw)(maze *grid, rng *random); /* puts walls on open floor, in proportions of its own choosing */
} shape;

extern const shape shapes[];
extern const int32_t shape_count;

/* NULL if there is none of that name. */
const shape *shape_named(const char *name);

/* A square of `side` 4 or more, whose exit can be reached. The ends are at random or far apart. */
maze *shape_maze(const shape *kind, rng *random, int32_t side);

/* Of any shape, and small enough for brute force. */
maze *shape_small(rng *random);

#endif
