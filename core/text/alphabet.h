/* What a legend comes to for one grid: the cell that each symbol stands for. */
#ifndef CORE_TEXT_ALPHABET_H
#define CORE_TEXT_ALPHABET_H

#include "core/text/legend.h"

typedef struct {
  char letters[256]; /* for a symbol of one byte, its cell or 0 */
  size_t long_count;
  struct {
    symbol name;
    char cell;
  } long_symbols[LEGEND_MOST_SYMBOLS];
  char other; /* the cell of a symbol that nothing names, or 0 */
  named_cell start, end;
  unlock_rule unlock;
  goal_rule goal;
  grid_spelling spelling;
} alphabet;

/* The one error code is "bad-legend". */
maze_status alphabet_make(alphabet *a, const maze_legend *legend, maze_kind kind, notation written,
                          grid_error *error);

/* The cell that the alphabet names for a character or a value, or 0. */
char alphabet_cell(const alphabet *a, span written);

/* grid_finish, after all that the legend has to add to the cells. The grid may move. */
maze_status alphabet_finish(const alphabet *a, maze **grid, grid_error *error);

#endif
