#include "core/text/meaning.h"

static void measure_row(sheet_cursor *cursor, sheet_size *size) {
  size_t width = 0;
  for (span found; sheet_next_symbol(cursor, &found); width++) {
    size->words += found.size > 1 && symbol_is_word(found);
    size->letters |= found.size == 1 ? letter_flag(*found.bytes) : 0;
    if (*found.bytes == ' ') {
      size->spaces++;
      continue;
    }
    if (size->bottom <= size->rows) { /* the row's first */
      size->top = size->marked_rows++ ? size->top : size->rows;
      size->bottom = size->rows + 1;
      size->left = width < size->left ? width : size->left;
    }
    size->right = width < size->right ? size->right : width + 1;
  }
  size->first_width = size->rows++ ? size->first_width : width;
  size->widest = width > size->widest ? width : size->widest;
  size->narrowest = width < size->narrowest ? width : size->narrowest;
  size->symbols += width;
  size->values |= cursor->split >= SPLIT_NUMBERS;
}

maze_status meaning_find(sheet_meaning *m, const sheet *written, const text_options *options,
                         grid_error *error) {
  m->written = written;
  m->options = options;
  m->rules = layout_of(written, &options->legend);
  m->size = (sheet_size){.narrowest = SIZE_MAX, .left = SIZE_MAX};
  for (sheet_cursor cursor = sheet_open(m->written, &m->rules); sheet_next_row(&cursor);)
    measure_row(&cursor, &m->size);
  m->kind = options_kind(m->options, m->size.letters & (letter_flag('G') | letter_flag('g')));
  notation style = m->written->moving_ai ? NOTATION_MOVING_AI
                   : m->size.words       ? NOTATION_WORDS
                   : m->size.values      ? NOTATION_VALUES
                                         : NOTATION_CHARACTERS;
  return alphabet_make(&m->letters, &m->options->legend, m->kind, style, error);
}

/* These are cells only if they are named: a fragment, and a word among characters or numbers, which is more
 * likely a title. A control character never is. */
char meaning_of(const sheet_meaning *m, span found) {
  const alphabet *a = &m->letters;
  char cell = (char)(found.size == 1 ? a->letters[(uint8_t)*found.bytes] : alphabet_cell(a, found));
  if (cell || !utf8_is_printable(found.bytes, found.size))
    return cell;
  bool few_words = 2 * m->size.words <= m->size.symbols;
  return (char)(symbol_is_word(found) && (few_words || symbol_is_fragment(found)) ? 0 : a->other);
}
