/* A validated maze. What is accepted here can never upset a later stage. */
#ifndef CORE_GRID_H
#define CORE_GRID_H

#include "core/cell.h"
#include "core/read_errors.h"
#include "core/sentence.h"

/* Keeps cell indices within int32_t, even with a border of walls around a one-cell-wide grid. */
#define GRID_MAX_CELLS (1 << 28)

typedef enum { UNLOCK_ALL, UNLOCK_ANY } unlock_rule; /* the keys of its letter that a door needs */
typedef enum { GOAL_END, GOAL_KEYS } goal_rule;      /* reach an end, or pick up every key */

struct maze {
  maze_kind kind;
  int32_t rows, columns;
  int32_t start; /* row * columns + column */
  int32_t exit;  /* the one end, or -1 where every CELL_TREASURE is an end */
  unlock_rule unlock;
  goal_rule goal;
  /* With GOAL_KEYS: once it holds every key, the walk must finish on an end, which it may have passed before.
   * An end on the start, a key or a door is given as `exit`, and that cell stays what it is. */
  bool then_end;
  bool rooms;             /* the cells are the doubled grid of core/rooms.h */
  bool rests_on_ends;     /* with its start or its end given as another cell, its text might not read */
  uint16_t spelling_size; /* the bytes of a grid_spelling, which follow the cells */
  char cells[];           /* row by row, as in core/cell.h */
};

/* Whether the walk must finish on an end. If not, a CELL_TREASURE is floor. */
static inline bool grid_has_end(const maze *grid) {
  return grid->goal == GOAL_END || grid->then_end;
}

static inline bool grid_is_end(const maze *grid, int32_t cell) {
  if (!grid_has_end(grid))
    return false;
  return grid->exit >= 0 ? cell == grid->exit : grid->cells[cell] == CELL_TREASURE;
}

/* A character, or a value such as "-1", in UTF-8. */
typedef struct {
  char text[16];
} symbol;

/* What this maze's author writes for a cell, such as CELL_WALL or CELL_KEY(2). */
symbol grid_symbol(const maze *grid, char cell);

/* The symbols of the cells that are not written in the default letters: each a cell, its symbol and a NUL. */
typedef struct {
  size_t size;
  char bytes[(2 * CELL_LETTERS + 4) * (1 + sizeof(symbol))];
} grid_spelling;

/* A cell keeps the first symbol that it is given. */
void spelling_add(grid_spelling *spelling, char cell, const symbol *name);

/* Stores the spelling in the grid, which may move, and gives back any spare room. False when out of memory.
 */
bool grid_spell(maze **grid, const grid_spelling *spelling);

/* Writes a sentence that names the doors that have no key. False if there is none. */
bool grid_warning(const maze *grid, char sentence[MAZE_DETAIL_SIZE]);

enum { GRID_DETAIL_SIZE = 384 };

typedef struct {
  read_code code;
  int32_t row, column;                 /* the cell at fault, from 0; -1 where none applies */
  int32_t earlier_row, earlier_column; /* the cell that it repeats, or -1 */
  const char *field;                   /* of the legend, if that is at fault; else NULL */
  const char *at;                      /* the place in a text, or NULL */
  char detail[GRID_DETAIL_SIZE];
} grid_error;

/* Fills in `error`, unless it is NULL, and returns MAZE_BAD_INPUT. */
maze_status grid_refuse(grid_error *error, read_code code, int32_t row, int32_t column, const char *format,
                        ...) SENTENCE_FORMAT(5);

/* A maze is made by grid_alloc, writing its cells, and grid_finish, which finds the start and the exit. With
 * `then_end` the caller may have set `exit` already. The caller frees a grid that grid_finish refuses.
 * `max_cells` may be 0, for GRID_MAX_CELLS. */
maze_status grid_alloc(maze_kind kind, size_t rows, size_t columns, size_t max_cells, maze **out,
                       grid_error *error);
maze_status grid_finish(maze *grid, grid_error *error);

/* The check that grid_alloc begins with. */
maze_status grid_check_size(size_t rows, size_t columns, size_t max_cells, grid_error *error);

/* The first cell from `from` on that holds `cell`, or -1. */
int32_t grid_find(const maze *grid, char cell, int32_t from);

#endif
