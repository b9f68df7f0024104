/* A sheet is one grid as its author wrote it, a row to a line. Its layout says how a row falls into symbols.
 */
#ifndef CORE_TEXT_SHEET_H
#define CORE_TEXT_SHEET_H

#include "core/text/legend.h"

typedef struct {
  span text;
  bool of_values; /* its cells came one by one, and are joined by line feeds */
} sheet_row;

typedef struct {
  span text; /* its lines, unless it has `rows` */
  const sheet_row *rows;
  size_t count;
  bool by_cells;                       /* the rows came a cell at a time, so no character in them is layout */
  int32_t header_rows, header_columns; /* 0 if no header gave them */
  bool moving_ai;
} sheet;

typedef enum {
  SPLIT_AS_TYPED, /* each character is a cell */
  SPLIT_LOOSE,    /* each but the blanks */
  SPLIT_SPACED,   /* every other one */
  SPLIT_NUMBERS,  /* values between runs of blanks */
  SPLIT_VALUES,   /* values between separators */
} split_rule;

typedef struct {
  split_rule split;
  char separator;
  bool ends_in_separator;   /* each row does, and no value follows */
  bool indented;            /* SPLIT_AS_TYPED: by tabs, all rows alike. SPLIT_SPACED: by one space */
  bool keeps_empty_lines;   /* as rows, unless they are first or last */
  bool drops_empty_ends;    /* rows of nothing but separators, at the top and the bottom */
  bool skips_uneven_indent; /* in a grid that has no other sign for its floor */
  bool space_is_cell;
  bool ellipses; /* each is three dots */
  bool numeric;
} layout;

/* Decided by the text and the legend alone, by the rules in docs/mazes.md. */
layout layout_of(const sheet *written, const maze_legend *legend);

/* Whether a text that has no header is more like a grid than like prose; and like a matrix of numbers. */
bool layout_suits_grid(span text);
bool layout_suits_matrix(span text);

/* The way through a sheet, a row and then a symbol at a time. */
typedef struct {
  const sheet *written;
  const layout *rules;
  span unread; /* of the sheet's text */
  size_t rows; /* begun so far */
  span row;    /* what is left of it; `bytes` is NULL when nothing is */
  split_rule split;
  char separator;
  int dots_unread;   /* of the ellipsis just passed */
  const char *place; /* where the last symbol begins, or the row's end */
} sheet_cursor;

sheet_cursor sheet_open(const sheet *written, const layout *rules);
bool sheet_next_row(sheet_cursor *cursor);

/* The general case of sheet_next_symbol. */
bool sheet_take_symbol(sheet_cursor *cursor, span *found);

/* False at the row's end. An empty value is given as a space. */
static inline bool sheet_next_symbol(sheet_cursor *cursor, span *found) {
  if (cursor->split > SPLIT_LOOSE || cursor->dots_unread || !cursor->row.size ||
      (signed char)*cursor->row.bytes <= ' ')
    return sheet_take_symbol(cursor, found);
  *found = span_take(&cursor->row, 1);
  cursor->place = found->bytes;
  return true;
}

#endif
