/* draw_shape NAME SIDE SEED prints a maze. With no arguments it lists the names. */
#include "tests/support/shapes.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc == 1) {
    for (int32_t i = 0; i < shape_count; i++)
      puts(shapes[i].name);
    return 0;
  }
  long side = argc == 4 ? strtol(argv[2], NULL, 10) : 0;
  if (side < 4 || side > 2048 || !shape_named(argv[1])) {
    fputs("usage: draw_shape [NAME SIDE SEED], with a side from 4 to 2048\n", stderr);
    return 2;
  }
  rng random = {strtoull(argv[3], NULL, 10)};
  maze *grid = shape_maze(shape_named(argv[1]), &random, (int32_t)side);
  for (int32_t row = 0; row < grid->rows; row++)
    printf("%.*s\n", grid->columns, &grid->cells[row * grid->columns]);
  maze_free(grid);
  return 0;
}
