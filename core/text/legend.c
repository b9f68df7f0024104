/* A field's text is a cell, a list, or a run of characters. */
#include "core/text/legend.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* The items of a field. Commas part them only in a grid of values, or between numbers, as spaces then do too.
 */
typedef struct {
  span text;
  char separator; /* or 0 */
  bool numbers;
} item_list;

static bool is_list(span text, char separator, bool *numbers) {
  *numbers = true;
  while (text.bytes) {
    span item = symbol_take_value(&text, separator);
    *numbers &= symbol_is_number(item);
    if (item.size == 0)
      return false;
  }
  return true;
}

static item_list items_of(const char *field, bool of_values) {
  span text = span_of(field), inside = text;
  if (text.size > 2 && strchr("[(", field[0]) && strchr("])", field[text.size - 1]))
    inside = (span){field + 1, text.size - 2};
  char separator = strchr(field, '\n') ? '\n' : ',';
  bool numbers;
  if (is_list(inside, separator, &numbers) && numbers)
    return (item_list){inside, separator, true};
  if (strchr(field, ' ') && is_list(inside, ' ', &numbers) && numbers)
    return (item_list){inside, ' ', true};
  if (separator == '\n' || (of_values && is_list(text, separator, &numbers)))
    return (item_list){text, separator, false};
  return (item_list){text, 0, false};
}

/* Two whole numbers. One that is too large for the grid stays too large. */
named_cell legend_cell(const char *field) {
  item_list list = items_of(field ? field : "", false);
  int32_t place[2];
  for (int i = 0; i < 2; i++) {
    if (!list.numbers || !list.text.bytes)
      return (named_cell){0};
    char *end;
    symbol number = symbol_of(symbol_take_value(&list.text, list.separator));
    long value = strtol(number.text, &end, 10);
    place[i] = *end || end == number.text || labs(value) > INT32_MAX ? INT32_MAX : (int32_t)value;
  }
  return (named_cell){!list.text.bytes, place[0], place[1]};
}

bool legend_has_keys(const maze_legend *legend) {
  return legend->keys || legend->doors || legend->unlock || legend->goal;
}

bool legend_has_symbols(const maze_legend *legend) {
  return legend->wall || legend->floor || legend->start || legend->end || legend->keys || legend->doors;
}

static bool field_mentions(const char *field, const char *character) {
  if (!field || !strstr(field, character))
    return false;
  item_list list = items_of(field, true);
  return list.numbers ? is_ascii_digit(*character) : *character != list.separator;
}

static bool end_mentions(const char *field, const char *character) {
  return field_mentions(field, character) && !legend_cell(field).given;
}

bool legend_mentions(const maze_legend *legend, const char *character) {
  return field_mentions(legend->wall, character) || field_mentions(legend->floor, character) ||
         end_mentions(legend->start, character) || end_mentions(legend->end, character) ||
         field_mentions(legend->keys, character) || field_mentions(legend->doors, character);
}

bool legend_makes_space_a_cell(const maze_legend *legend) {
  return !legend->wall != !legend->floor || legend_mentions(legend, " ");
}

maze_status legend_refuse(grid_error *error, const char *field, const char *format, ...) {
  *error = (grid_error){"bad-legend", -1, -1, -1, -1, .field = field};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->detail, sizeof error->detail, format, arguments);
  va_end(arguments);
  return MAZE_BAD_INPUT;
}

static maze_status add_symbol(symbol_list *list, span written, grid_error *error) {
  if (list->count == LEGEND_MOST_SYMBOLS)
    return legend_refuse(error, list->field, "\"%s\" names more than %d symbols.", list->field,
                         LEGEND_MOST_SYMBOLS);
  symbol name = symbol_of(written);
  if (!name.text[0] || !utf8_is_printable(written.bytes, written.size))
    return legend_refuse(error, list->field,
                         "\"%s\" must name printable characters, or values of at most %zu bytes.",
                         list->field, sizeof name.text - 1);
  list->symbols[list->count++] = name;
  return MAZE_OK;
}

typedef struct {
  int32_t first, last;
  size_t size; /* in bytes; 0 if the text does not begin with a range */
} character_range;

static character_range range_at(span text) {
  utf8_character first = utf8_read(text.bytes, span_end(text));
  if (first.code <= ' ' || text.size < first.size + 2 || text.bytes[first.size] != '-')
    return (character_range){0};
  utf8_character last = utf8_read(text.bytes + first.size + 1, span_end(text));
  return (character_range){first.code, last.code, first.code < last.code ? first.size + 1 + last.size : 0};
}

static maze_status add_characters(symbol_list *list, span text, bool ranges, grid_error *error) {
  maze_status status = MAZE_OK;
  while (text.size && status == MAZE_OK) {
    character_range range = range_at(text);
    if (ranges && range.size) {
      span_take(&text, range.size);
      for (int32_t code = range.first; code <= range.last && status == MAZE_OK; code++) {
        symbol name = {""};
        utf8_write(code, name.text);
        status = add_symbol(list, span_of(name.text), error);
      }
      continue;
    }
    span character = symbol_take_character(&text);
    status = character.size ? add_symbol(list, character, error) : MAZE_OK;
  }
  return status;
}

maze_status legend_symbols(symbol_list *list, const char *field, const char *text, notation written,
                           grid_error *error) {
  bool ranges = strcmp(field, "keys") == 0 || strcmp(field, "doors") == 0;
  bool of_values = written == NOTATION_VALUES || written == NOTATION_WORDS;
  list->field = field;
  list->count = 0;
  if (!*text && !ranges && strcmp(field, "floor") != 0)
    return legend_refuse(error, field,
                         "\"%s\" is empty. In a URL, write # as %%23; in a shell, put it in quotes.", field);
  item_list items = items_of(*text || ranges ? text : " ", of_values);
  maze_status status = MAZE_OK;
  while (items.text.bytes && status == MAZE_OK) {
    span item = items.separator ? symbol_take_value(&items.text, items.separator) : items.text;
    bool is_word = written == NOTATION_WORDS && !(ranges && item.size && range_at(item).size == item.size);
    bool is_value = items.separator && (!item.size || (of_values && (is_word || symbol_is_number(item))));
    status = is_value ? add_symbol(list, item, error) : add_characters(list, item, ranges, error);
    if (!items.separator)
      break;
  }
  return status;
}
