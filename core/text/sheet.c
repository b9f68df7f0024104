#include "core/text/sheet.h"

/* Nothing but the blanks and separators that a layout skips. */
static bool is_empty_line(span line, const layout *rules, bool at_an_end) {
  if (at_an_end && rules->drops_empty_ends) {
    while (line.bytes)
      if (symbol_take_value(&line, rules->separator).size)
        return false;
    return true;
  }
  if (rules->keeps_empty_lines)
    return at_an_end && line.size == 0;
  return symbol_trim(line).size == 0 && !(rules->separator == '\t' && memchr(line.bytes, '\t', line.size));
}

static span without_empty_ends(span text, const layout *rules) {
  const char *first = NULL, *last = NULL;
  for (span rest = text; rest.size;) {
    span line = span_take_line(&rest);
    if (!is_empty_line(line, rules, true)) {
      first = first ? first : line.bytes;
      last = span_end(line);
    }
  }
  return first ? (span){first, (size_t)(last - first)} : (span){span_end(text), 0};
}

sheet_cursor sheet_open(const sheet *written, const layout *rules) {
  bool whole = written->rows || written->header_rows;
  span text = whole ? written->text : without_empty_ends(written->text, rules);
  return (sheet_cursor){.written = written, .rules = rules, .unread = text, .place = text.bytes};
}

static bool take_row(sheet_cursor *cursor, sheet_row *row) {
  const sheet *written = cursor->written;
  if (written->rows && cursor->rows < written->count) {
    *row = written->rows[cursor->rows];
    return true;
  }
  while (cursor->unread.size) {
    *row = (sheet_row){span_take_line(&cursor->unread), false};
    if (!is_empty_line(row->text, cursor->rules, false))
      return true;
  }
  return false;
}

/* Leaves out what stands before the first cell and after the last. */
static span cells_of(span text, const layout *rules, bool of_text) {
  while (text.size && (span_last(text) == '\n' || span_last(text) == '\r'))
    text.size--;
  if (rules->split == SPLIT_LOOSE || rules->split == SPLIT_NUMBERS || rules->ends_in_separator)
    text = symbol_trim(text);
  if (rules->split == SPLIT_VALUES) {
    text.size -= rules->ends_in_separator && text.size;
    return text;
  }
  while (of_text && text.size && span_last(text) == '\t')
    text.size--;
  while (rules->split == SPLIT_AS_TYPED && rules->indented && text.size && *text.bytes == '\t')
    span_take(&text, 1);
  if (rules->split == SPLIT_SPACED && rules->indented && text.size)
    symbol_take_character(&text);
  return text;
}

bool sheet_next_row(sheet_cursor *cursor) {
  sheet_row row;
  if (!take_row(cursor, &row))
    return false;
  const layout *rules = cursor->rules;
  cursor->rows++;
  cursor->dots_unread = 0;
  cursor->split = row.of_values ? SPLIT_VALUES : rules->split;
  cursor->separator = (char)(row.of_values ? '\n' : rules->separator);
  cursor->row = row.of_values ? row.text : cells_of(row.text, rules, !cursor->written->rows);
  cursor->place = cursor->row.bytes;
  return true;
}

/* Passes over marks with no width. Empty at the row's end. */
static span take_character(sheet_cursor *cursor) {
  span character = {cursor->row.bytes, 0};
  while (cursor->row.size && !character.size) {
    cursor->place = cursor->row.bytes;
    character =
        (signed char)*cursor->place >= 0 ? span_take(&cursor->row, 1) : symbol_take_character(&cursor->row);
  }
  return character;
}

static span take_run(sheet_cursor *cursor, span first) {
  const char *place = cursor->place;
  for (span next; (next = take_character(cursor)).size && !symbol_is_blank(next);)
    first.size = (size_t)(cursor->row.bytes - first.bytes);
  cursor->place = place;
  return first;
}

static bool take_value(sheet_cursor *cursor, span *found) {
  if (!cursor->row.bytes)
    return false;
  cursor->place = cursor->row.bytes;
  *found = symbol_take_value(&cursor->row, cursor->separator);
  if (!found->size)
    *found = span_of(" ");
  return true;
}

bool sheet_take_symbol(sheet_cursor *cursor, span *found) {
  if (cursor->split == SPLIT_VALUES)
    return take_value(cursor, found);
  if (cursor->dots_unread) {
    cursor->dots_unread--;
    *found = span_of(".");
    return true;
  }
  bool skips_blanks = cursor->split == SPLIT_LOOSE || cursor->split == SPLIT_NUMBERS;
  do
    *found = take_character(cursor);
  while (found->size && skips_blanks && symbol_is_blank(*found));
  if (!found->size) {
    cursor->place = cursor->row.bytes;
    return false;
  }
  if (cursor->split == SPLIT_NUMBERS) {
    *found = take_run(cursor, *found);
  } else if (cursor->split == SPLIT_SPACED) {
    const char *place = cursor->place;
    take_character(cursor);
    cursor->place = place;
  } else if (cursor->rules->ellipses && utf8_read(found->bytes, span_end(*found)).code == UTF8_ELLIPSIS) {
    cursor->dots_unread = 2;
    *found = span_of(".");
  }
  return true;
}
