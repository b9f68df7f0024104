#include "core/exact/region.h"

#include "core/grid.h"

static int32_t bordered(const maze *grid, int32_t stride, int32_t cell) {
  return (cell / grid->columns + 1) * stride + cell % grid->columns + 1;
}

bool region_from_grid(region *r, const maze *grid, budget *b) {
  int32_t stride = (grid->columns + 2) | 1;
  *r = (region){.stride = stride,
                .size = (grid->rows + 2) * stride,
                .start = bordered(grid, stride, grid->start),
                .exit = bordered(grid, stride, grid->exit)};
  r->open = budget_zalloc(b, (size_t)r->size, 1);
  if (!r->open)
    return false;
  int32_t cells = 0, columns = grid->columns;
  for (int32_t row = 0; row < grid->rows && budget_spend(b, 1 + (uint64_t)columns / 8); row++) {
    const char *from = &grid->cells[row * columns];
    uint8_t *to = &r->open[(row + 1) * r->stride + 1];
    for (int32_t column = 0; column < columns; column++) {
      to[column] = from[column] != 'X';
      cells += from[column] != 'X';
    }
  }
  r->cells = cells;
  if (b->stopped)
    region_free(r, b);
  return r->open;
}

void region_free(region *r, budget *b) {
  budget_free(b, r->open);
  r->open = NULL;
}
