/* A sheet is one grid in the symbols that its author wrote, whatever its format was. */
#ifndef CORE_TEXT_SHEET_H
#define CORE_TEXT_SHEET_H

#include "core/rooms.h"
#include "core/text/reader.h"

#define EMPTY_LINE_SENTENCE \
  "An empty line stands between some rows. Remove it or, if it parts two mazes, give each a header."

typedef struct {
  int32_t top, left, rows, columns;
} sheet_box;

typedef struct {
  maze *grid;           /* each of its cells is a symbol_id, until the legend is applied */
  symbol_table symbols; /* the legend's, and then its own */
  uint32_t counts[SYMBOL_IDS];
  symbol_id occurring[SYMBOL_IDS]; /* in reading order, and then SYMBOL_NONE */
  bool has_values;                 /* and not characters */
  bool has_words;                  /* among its values */
  bool exact;                      /* its size was stated, so it has no margin */
  bool rows_apart;                 /* its rows came one by one, so only a frame shows that they have one */
  bool drawn;          /* its format gave the walls and the floor, and its frame's gaps may be its ends */
  bool rooms;          /* it is a doubled grid, as in core/rooms.h */
  const char *letters; /* the format's own default cells, or NULL for the kind's */
  walk_cell origin;    /* of what is left after cropping */
} sheet;

void sheet_open(const reader *r, sheet *s);
void sheet_close(const reader *r, sheet *s);

static inline symbol_id sheet_at(const sheet *s, int32_t row, int32_t column) {
  return (symbol_id)s->grid->cells[row * s->grid->columns + column];
}

static inline sheet_box sheet_whole(const sheet *s) {
  return (sheet_box){0, 0, s->grid->rows, s->grid->columns};
}

/* The general case of sheet_symbol. */
symbol_id sheet_add_symbol(const reader *r, sheet *s, span written);

/* SYMBOL_NONE for what cannot be a cell, which sheet_refuse_symbol then explains. */
static inline symbol_id sheet_symbol(const reader *r, sheet *s, span written) {
  if (written.size == 1 && *written.bytes >= ' ' && *written.bytes <= '~')
    return (symbol_id)*written.bytes;
  return sheet_add_symbol(r, s, written);
}

maze_status sheet_refuse_symbol(reader *r, span written, int32_t row, int32_t column);

/* Fills in `counts` and `occurring`. */
void sheet_count(sheet *s);

/* Where a user sees the first cell with this symbol, which must occur. */
walk_cell sheet_first(const sheet *s, symbol_id id);

/* The way back from a place that a user sees to the row and the column in which it was written. */
walk_cell sheet_written_place(const sheet *s, walk_cell seen);

/* The least box that holds every symbol of the set; it has no rows if none occurs. */
sheet_box sheet_bounds(const sheet *s, const bool set[SYMBOL_IDS]);

void sheet_crop(const reader *r, sheet *s, sheet_box box);

#endif
