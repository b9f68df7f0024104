/* What a sheet is made of, to help with its legend. */
#ifndef CORE_TEXT_SYMBOL_COUNTS_H
#define CORE_TEXT_SYMBOL_COUNTS_H

#include "core/text/options.h"
#include "core/text/sheet.h"

enum { MOST_COUNTED_SYMBOLS = 64 };

typedef struct {
  symbol name;
  char cell; /* what the options make of it, or 0 */
  size_t count;
  int32_t first[2], last[2]; /* row and column */
} counted_symbol;

typedef struct {
  counted_symbol symbols[MOST_COUNTED_SYMBOLS]; /* the first to appear */
  size_t count;
  maze_kind kind;
  bool moving_ai;
  bool values;         /* and not characters */
  bool skipped_blanks; /* as layout, which they would not be if a space were a cell */
} symbol_counts;

/* False if the legend is at fault. */
bool sheet_count_symbols(const sheet *written, const text_options *options, symbol_counts *counts);

#endif
