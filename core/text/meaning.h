/* What a sheet's symbols mean. One walk over it gives its size, its kind and its notation, and so its
 * alphabet. */
#ifndef CORE_TEXT_MEANING_H
#define CORE_TEXT_MEANING_H

#include "core/text/alphabet.h"
#include "core/text/options.h"
#include "core/text/sheet.h"

static inline uint64_t letter_flag(char c) {
  return is_ascii_letter(c) ? UINT64_C(1) << (c & 63) : 0;
}

typedef struct {
  size_t rows, first_width, widest, narrowest;
  size_t symbols, words, spaces;
  /* The box around the symbols that are not spaces, with `bottom` and `right` just outside it. */
  size_t top, left, bottom, right, marked_rows;
  uint64_t letters; /* those of ASCII that are symbols, each by its letter_flag */
  bool values;
} sheet_size;

typedef struct {
  const sheet *written;
  const text_options *options;
  layout rules;
  sheet_size size;
  maze_kind kind;
  alphabet letters;
} sheet_meaning;

/* The one error code is "bad-legend". */
maze_status meaning_find(sheet_meaning *m, const sheet *written, const text_options *options,
                         grid_error *error);

/* The cell of a symbol, or 0. */
char meaning_of(const sheet_meaning *m, span found);

#endif
