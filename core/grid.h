/* A validated maze. What is accepted here can never upset a later stage. */
#ifndef CORE_GRID_H
#define CORE_GRID_H

#include "core/cell.h"
#include "core/maze.h"

/* Keeps cell indices within int32_t, even with a border of walls around a one-cell-wide grid. */
#define GRID_MAX_CELLS (1 << 28)

typedef enum { UNLOCK_ALL, UNLOCK_ANY } unlock_rule; /* the keys of its letter that a door needs */
typedef enum { GOAL_END, GOAL_KEYS } goal_rule;      /* reach an end, or pick up every key */

struct maze {
  maze_kind kind;
  int32_t rows, columns;
  int32_t start; /* row * columns + column */
  int32_t exit;  /* for a kind that has one end only, else -1 */
  unlock_rule unlock;
  goal_rule goal;
  char cells[]; /* row by row, as in core/cell.h */
};

/* A character, or a value such as "-1", in UTF-8. */
typedef struct {
  char text[16];
} symbol;

/* What this maze's author writes for a cell, such as CELL_WALL or CELL_KEY(2). */
symbol grid_symbol(const maze *grid, char cell);

/* UTF-8, with no NUL needed after it. */
typedef struct {
  const char *bytes;
  size_t size;
} grid_row;

/* maze_new for rows of known length and at most `max_cells` cells (0: GRID_MAX_CELLS). A row may end in a
 * line break, and an ellipsis is three dots; a space is an error, since it may be meant as floor.
 *
 * The error codes are "empty-grid", "too-many-cells", "unequal-rows", "bad-character", "no-start",
 * "two-starts", "no-exit", "two-exits" and "no-treasure". */
maze_status grid_from_rows(maze_kind kind, const grid_row *rows, size_t count, size_t max_cells, maze **out,
                           maze_error *error);

/* Writes a sentence about what is legal in this maze but may surprise. False if there is nothing. */
bool grid_warning(const maze *grid, char sentence[MAZE_DETAIL_SIZE]);

/* For code that fills in the cells itself: grid_alloc, write the cells, then grid_finish, which finds
 * the start and the exit. The caller frees the grid when grid_finish refuses it. */
maze_status grid_alloc(maze_kind kind, size_t rows, size_t columns, size_t max_cells, maze **out,
                       maze_error *error);
maze_status grid_finish(maze *grid, maze_error *error);

/* The error for the character at `at`, which is no cell of this kind of maze, with its likely cause. */
maze_status grid_refuse_character(maze_kind kind, const char *at, const char *end, int32_t row,
                                  int32_t column, maze_error *error);

/* The error for a row that is not as long as the first. */
maze_status grid_refuse_length(int32_t row, size_t cells, size_t columns, maze_error *error);

/* The first cell from `from` on that holds `cell`, or -1. */
int32_t grid_find(const maze *grid, char cell, int32_t from);

#endif
