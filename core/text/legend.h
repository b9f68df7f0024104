/* What a legend's fields say. */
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

/* `field` may be NULL. */
named_cell legend_cell(const char *field);

enum { LEGEND_MOST_SYMBOLS = 128 };

typedef struct {
  const char *field;
  size_t count;
  symbol symbols[LEGEND_MOST_SYMBOLS];
} symbol_list;

/* Lists in order what `text` names, as the value of the field with this name. */
maze_status legend_symbols(symbol_list *list, const char *field, const char *text, notation written,
                           grid_error *error);

/* grid_refuse with the code "bad-legend". */
maze_status legend_refuse(grid_error *error, const char *field, const char *format, ...) SENTENCE_FORMAT(3);

#endif
