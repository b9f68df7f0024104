/* A maze of rooms has its walls between them. It is stored as a doubled grid of 2r+1 by 2c+1 cells, in which
 * room [r,c] is cell [2r+1,2c+1]. Between two rooms lies a wall or plain floor, and between four lies a wall.
 * A gap in the outer wall is floor that leads nowhere. Only rooms bear marks, and a room may itself be a
 * wall.
 *
 * So the walks of T steps among the rooms are the walks of 2T steps in the doubled grid, and the solvers see
 * only that. Everything that a user gives or gets counts rooms, by way of this file. For any other maze these
 * functions change nothing. */
#ifndef CORE_ROOMS_H
#define CORE_ROOMS_H

#include "core/grid.h"
#include "core/walk.h"

/* The cells that one move crosses. */
static inline int32_t grid_stride(const maze *grid) {
  return grid->rooms ? 2 : 1;
}

/* The rows and the columns, as a user counts them. */
static inline int32_t grid_height(const maze *grid) {
  return grid->rooms ? grid->rows / 2 : grid->rows;
}

static inline int32_t grid_width(const maze *grid) {
  return grid->rooms ? grid->columns / 2 : grid->columns;
}

/* Where a user sees the cell with this index. */
static inline walk_cell grid_place(const maze *grid, int32_t cell) {
  return (walk_cell){cell / grid->columns / grid_stride(grid), cell % grid->columns / grid_stride(grid)};
}

/* The room at this place of a doubled grid; else the one above it or to its left, or inside the outer wall.
 */
static inline walk_cell room_beside(walk_cell doubled) {
  return (walk_cell){(doubled.row - 1) / 2, (doubled.column - 1) / 2};
}

/* The index of a place within the height and the width. */
static inline int32_t grid_cell_at(const maze *grid, walk_cell place) {
  if (!grid->rooms)
    return place.row * grid->columns + place.column;
  return (2 * place.row + 1) * grid->columns + 2 * place.column + 1;
}

#endif
