/* The way through written rows: a row, and then a symbol, at a time. */
#ifndef CORE_TEXT_SPLIT_H
#define CORE_TEXT_SPLIT_H

#include "core/text/reader.h"

typedef enum {
  SPLIT_AS_TYPED, /* each character is a cell */
  SPLIT_LOOSE,    /* each but the blanks */
  SPLIT_SPACED,   /* every other one */
  SPLIT_BLANKS,   /* values between runs of blanks */
  SPLIT_VALUES,   /* values between separators, quoted as in RFC 4180 */
} split_rule;

/* How lines fall into rows, and rows into symbols. */
typedef struct {
  split_rule split;
  symbol separator;
  size_t indent;          /* the characters before the first cell of each row */
  bool ends_in_separator; /* which makes no column */
  bool keeps_empty_lines; /* as rows of spaces */
  bool keeps_tabs;        /* at the end of a row, as cells */
  bool ellipses;          /* each is three dots */
} layout;

/* Takes off the next line, or the next of the rows that came apart. */
static inline bool source_take_row(text_source *source, text_row *row) {
  if (!source->rows) {
    bool more = source->text.size > 0;
    *row = (text_row){more ? span_take_line(&source->text) : source->text, false};
    return more;
  }
  if (!source->count)
    return false;
  source->count--;
  *row = *source->rows++;
  return true;
}

/* Nothing but blanks that are no separators. */
bool is_empty_line(span line, const layout *rules);

/* It polls the caller, and comes to an early end when told to stop. */
typedef struct {
  reader *r;
  text_source unread;
  const layout *rules;
  span row; /* what is left of it; for values, `bytes` is NULL after the last */
  split_rule split;
  span separator;
  int dots_unread;   /* of the ellipsis just passed */
  const char *place; /* where the last symbol begins, or else the row's end */
  char unquoted[2 * sizeof(symbol)];
} row_cursor;

static inline row_cursor cursor_open(reader *r, text_source source, const layout *rules) {
  return (row_cursor){.r = r, .unread = source, .rules = rules, .place = source.text.bytes};
}

bool cursor_next_row(row_cursor *cursor);

/* The general case of cursor_next_symbol. */
bool cursor_take_symbol(row_cursor *cursor, span *found);

/* False at the row's end. An empty value is given as a space. */
static inline bool cursor_next_symbol(row_cursor *cursor, span *found) {
  if (cursor->split > SPLIT_LOOSE || cursor->dots_unread || !cursor->row.size ||
      (signed char)*cursor->row.bytes <= ' ')
    return cursor_take_symbol(cursor, found);
  *found = span_take(&cursor->row, 1);
  cursor->place = found->bytes;
  return true;
}

#endif
