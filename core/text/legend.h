/* What a legend's fields say, and the alphabet that they make: the cell that each symbol stands for. */
#ifndef CORE_TEXT_LEGEND_H
#define CORE_TEXT_LEGEND_H

#include "core/text/symbol.h"

/* Whether it has a field about symbols, and one that only a kind with keys has use for. */
bool legend_has_symbols(const maze_legend *legend);
bool legend_has_keys(const maze_legend *legend);

/* Whether a field holds this character, other than in a cell's row and column or between the items of a list.
 */
bool legend_mentions(const maze_legend *legend, const char *character);

bool legend_makes_space_a_cell(const maze_legend *legend);

/* How the grid is written, which decides whether a field such as "12" names two characters or one value. */
typedef enum { NOTATION_CHARACTERS, NOTATION_VALUES, NOTATION_WORDS, NOTATION_MOVING_AI } notation;

/* A start or an end that is given by its row and column. */
typedef struct {
  bool given;
  int32_t row, column; /* from the far side if negative */
} named_cell;

enum { ALPHABET_MOST_LONG = 128 };

typedef struct {
  char letters[256]; /* for a symbol of one byte, its cell or 0 */
  size_t long_count;
  struct {
    symbol name;
    char cell;
  } long_symbols[ALPHABET_MOST_LONG];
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
