#include "core/text/split.h"

bool is_empty_line(span line, const layout *rules) {
  return !skip_space(line).size && !(*rules->separator.text == '\t' && memchr(line.bytes, '\t', line.size));
}

/* Passes over marks with no width. Empty at the row's end. */
static span take_visible(row_cursor *cursor) {
  span character = {cursor->row.bytes, 0};
  while (cursor->row.size && !character.size)
    character = take_character(&cursor->row);
  return character;
}

bool cursor_next_row(row_cursor *cursor) {
  const layout *rules = cursor->rules;
  text_row row;
  do {
    if (!source_take_row(&cursor->unread, &row) || !reader_poll(cursor->r, row.text.size))
      return false;
  } while (!cursor->unread.rows && !rules->keeps_empty_lines && is_empty_line(row.text, rules));
  cursor->dots_unread = 0;
  cursor->split = row.of_values ? SPLIT_VALUES : rules->split;
  cursor->separator = span_of(row.of_values ? "\n" : rules->separator.text);
  cursor->row = row.text;
  span *text = &cursor->row;
  while (text->size && !row.of_values && (span_last(*text) == '\n' || span_last(*text) == '\r'))
    text->size--;
  while (text->size && cursor->split != SPLIT_VALUES && !rules->keeps_tabs && span_last(*text) == '\t')
    text->size--;
  for (size_t i = 0; i < rules->indent && text->size; i++)
    take_visible(cursor);
  cursor->place = text->bytes;
  return true;
}

static bool at_separator(const row_cursor *cursor, span text) {
  span separator = cursor->separator;
  return text.size >= separator.size && *text.bytes == *separator.bytes &&
         (separator.size == 1 || memcmp(text.bytes, separator.bytes, separator.size) == 0);
}

static span skip_spaces(span text) {
  while (text.size && *text.bytes == ' ')
    span_take(&text, 1);
  return text;
}

/* False, taking nothing, unless the whole value is in quotes. One too long for a symbol stays too long. */
static bool take_quoted(row_cursor *cursor, span *value) {
  span rest = skip_spaces(cursor->row);
  if (!span_begins(rest, "\"") || *cursor->separator.bytes == '\n')
    return false;
  span_take(&rest, 1);
  size_t size = 0;
  while (rest.size && (*rest.bytes != '"' || span_begins(rest, "\"\""))) {
    if (size < sizeof cursor->unquoted)
      cursor->unquoted[size++] = *rest.bytes;
    span_take(&rest, *rest.bytes == '"' ? 2 : 1);
  }
  if (!rest.size)
    return false;
  span_take(&rest, 1);
  rest = skip_spaces(rest);
  if (rest.size && !at_separator(cursor, rest))
    return false;
  cursor->row = rest;
  *value = (span){cursor->unquoted, size};
  return true;
}

static bool take_value(row_cursor *cursor, span *found) {
  span *row = &cursor->row;
  if (!row->bytes)
    return false;
  cursor->place = row->bytes;
  bool quoted = take_quoted(cursor, found);
  if (!quoted)
    for (*found = (span){row->bytes, 0}; row->size && !at_separator(cursor, *row); found->size++)
      span_take(row, 1);
  if (found->size != 1 || (signed char)*found->bytes <= ' ')
    *found = trim(*found);
  bool is_last = !row->size;
  if (is_last)
    *row = (span){NULL, 0};
  else
    span_take(row, cursor->separator.size);
  if (found->size)
    return true;
  *found = span_of(" ");
  return quoted || !is_last || !cursor->rules->ends_in_separator;
}

bool cursor_take_symbol(row_cursor *cursor, span *found) {
  if (!reader_poll(cursor->r, 0))
    return false;
  if (cursor->split == SPLIT_VALUES)
    return take_value(cursor, found);
  if (cursor->dots_unread) {
    cursor->dots_unread--;
    *found = span_of(".");
    return true;
  }
  if (cursor->split == SPLIT_LOOSE || cursor->split == SPLIT_BLANKS)
    cursor->row = skip_space(cursor->row);
  cursor->place = cursor->row.bytes;
  *found = take_visible(cursor);
  if (!found->size)
    return false;
  if (cursor->split == SPLIT_BLANKS) {
    while (!is_blank(take_visible(cursor)))
      found->size = (size_t)(cursor->row.bytes - found->bytes);
  } else if (cursor->split == SPLIT_SPACED) {
    take_visible(cursor);
  } else if (cursor->rules->ellipses && is_ellipsis(*found)) {
    cursor->dots_unread = 2;
    *found = span_of(".");
  }
  return true;
}
