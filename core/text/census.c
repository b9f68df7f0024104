#include "core/text/census.h"

#include "core/text/meaning.h"

static void count_symbol(const sheet_meaning *m, span found, int32_t row, int32_t column,
                         sheet_census *census) {
  symbol name = symbol_of(found);
  census_entry *entry = census->symbols, *end = entry + census->count;
  while (entry < end && memcmp(&entry->name, &name, sizeof name) != 0)
    entry++;
  if (!name.text[0] || entry == census->symbols + CENSUS_MOST_SYMBOLS)
    return;
  if (entry == end)
    census->symbols[census->count++] =
        (census_entry){.name = name, .cell = meaning_of(m, found), .first = {row, column}};
  entry->count++;
  entry->last[0] = row;
  entry->last[1] = column;
}

bool sheet_take_census(const sheet *written, const text_options *options, sheet_census *census) {
  sheet_meaning m;
  grid_error error;
  if (meaning_find(&m, written, options, &error) != MAZE_OK)
    return false;
  /* Blanks that leave rows of unequal length are not layout. */
  if (m.rules.split == SPLIT_LOOSE && !m.rules.numeric && m.size.narrowest != m.size.widest)
    m.rules.split = SPLIT_AS_TYPED;
  *census = (sheet_census){.kind = m.kind, .moving_ai = written->moving_ai, .values = m.size.values};
  for (sheet_cursor cursor = sheet_open(written, &m.rules); sheet_next_row(&cursor);) {
    int32_t column = 0;
    for (span found; sheet_next_symbol(&cursor, &found); census->cells++)
      count_symbol(&m, found, (int32_t)cursor.rows - 1, column++, census);
  }
  census->skipped_blanks = m.rules.split == SPLIT_LOOSE && !m.rules.numeric &&
                           memchr(written->text.bytes, ' ', written->text.size);
  return true;
}
