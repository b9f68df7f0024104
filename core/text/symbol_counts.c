#include "core/text/symbol_counts.h"

#include "core/text/meaning.h"

static void count_symbol(const sheet_meaning *m, span found, int32_t row, int32_t column,
                         symbol_counts *counts) {
  symbol name = symbol_of(found);
  counted_symbol *entry = counts->symbols, *end = entry + counts->count;
  while (entry < end && memcmp(&entry->name, &name, sizeof name) != 0)
    entry++;
  if (!name.text[0] || entry == counts->symbols + MOST_COUNTED_SYMBOLS)
    return;
  if (entry == end)
    counts->symbols[counts->count++] =
        (counted_symbol){.name = name, .cell = meaning_of(m, found), .first = {row, column}};
  entry->count++;
  entry->last[0] = row;
  entry->last[1] = column;
}

bool sheet_count_symbols(const sheet *written, const text_options *options, symbol_counts *counts) {
  sheet_meaning m;
  grid_error error;
  if (meaning_find(&m, written, options, &error) != MAZE_OK)
    return false;
  /* Blanks that leave rows of unequal length are not layout. */
  if (m.rules.split == SPLIT_LOOSE && !m.rules.numeric && m.size.narrowest != m.size.widest)
    m.rules.split = SPLIT_AS_TYPED;
  *counts = (symbol_counts){.kind = m.kind, .moving_ai = written->moving_ai, .values = m.size.values};
  for (sheet_cursor cursor = sheet_open(written, &m.rules); sheet_next_row(&cursor);) {
    int32_t column = 0;
    for (span found; sheet_next_symbol(&cursor, &found);)
      count_symbol(&m, found, (int32_t)cursor.rows - 1, column++, counts);
  }
  counts->skipped_blanks = m.rules.split == SPLIT_LOOSE && !m.rules.numeric &&
                           memchr(written->text.bytes, ' ', written->text.size);
  return true;
}
