/* A field that names symbols is a cell, a list, or a run of characters. */
#include "core/text/legend.h"

#include "core/kinds.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *const role_names[ROLE_COUNT] = {"wall", "floor", "start", "end", "keys", "doors"};

maze_status legend_refuse(grid_error *error, const char *field, const char *format, ...) {
  *error = (grid_error){READ_BAD_LEGEND, -1, -1, -1, -1, .field = field};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->detail, sizeof error->detail, format, arguments);
  va_end(arguments);
  return MAZE_BAD_INPUT;
}

typedef struct {
  span text;      /* NULL bytes after the last item */
  char separator; /* 0 if the field is one item */
} item_list;

static span take_item(item_list *list) {
  span item = list->text;
  const char *end = memchr(item.bytes, list->separator, item.size);
  list->text = end ? (span){end + 1, (size_t)(span_end(item) - end - 1)} : (span){0};
  item.size = end ? (size_t)(end - item.bytes) : item.size;
  return list->separator ? trim(item) : item;
}

static bool all_items(item_list list, bool (*holds)(span item)) {
  while (list.text.bytes)
    if (!holds(take_item(&list)))
      return false;
  return true;
}

static bool is_filled(span item) {
  return item.size > 0;
}

/* Line feeds part the items of a JSON list. Commas do so in a grid of values; between numbers they do so in
 * any grid, as spaces then do too. */
static item_list items_of(const char *field, notation written) {
  span text = span_of(field), inside = text;
  if (text.size > 2 && strchr("[(", field[0]) && strchr("])", span_last(text)))
    inside = (span){field + 1, text.size - 2};
  for (const char *separator = "\n, "; *separator; separator++)
    if (all_items((item_list){inside, *separator}, is_number))
      return (item_list){inside, *separator};
  if (strchr(field, '\n'))
    return (item_list){text, '\n'};
  bool is_list = written != NOTATION_CHARACTERS && all_items((item_list){text, ','}, is_filled);
  return (item_list){text, is_list ? ',' : '\0'};
}

named_cell legend_cell(const char *field) {
  item_list list = items_of(field, NOTATION_CHARACTERS);
  int32_t place[2];
  for (int i = 0; i < 2; i++) {
    if (!list.text.bytes || !all_items(list, is_number))
      return (named_cell){0};
    char *end;
    symbol number = symbol_of(take_item(&list));
    long value = strtol(number.text, &end, 10);
    place[i] = *end || end == number.text || labs(value) > INT32_MAX ? INT32_MAX : (int32_t)value;
  }
  return (named_cell){!list.text.bytes, place[0], place[1]};
}

/* One field, as it is read in one notation. */
typedef struct {
  text_legend *legend;
  role field;
  notation written;
  grid_error *error;
} field_reader;

static maze_status add_symbol(const field_reader *f, span written) {
  const char *field = role_names[f->field];
  symbol_list *list = &f->legend->named[f->written][f->field];
  symbol name = symbol_of(written);
  if (!name.text[0] || !(utf8_is_printable(written.bytes, written.size) || span_is(written, "\t")))
    return legend_refuse(f->error, field,
                         "\"%s\" must name printable characters, or values of at most %zu bytes.", field,
                         sizeof name.text - 1);
  symbol_id id = symbol_add(&f->legend->symbols, &name);
  if (list->count == sizeof list->ids || id == SYMBOL_SURPLUS)
    return legend_refuse(f->error, field, "\"%s\" names too many symbols: the limit is %zu.", field,
                         sizeof list->ids);
  list->ids[list->count++] = id;
  f->legend->mentions[id] |= f->written == NOTATION_NUMBERS || is_ascii_digit((char)id);
  return MAZE_OK;
}

typedef struct {
  int32_t first, last;
  size_t size; /* in bytes; 0 if the text does not begin with a range */
} character_range;

static character_range range_at(const field_reader *f, span text) {
  utf8_character first = utf8_read(text.bytes, span_end(text));
  if (f->field < ROLE_KEYS || first.code <= ' ' || text.size < first.size + 2 ||
      text.bytes[first.size] != '-')
    return (character_range){0};
  utf8_character last = utf8_read(text.bytes + first.size + 1, span_end(text));
  return (character_range){first.code, last.code, first.code < last.code ? first.size + 1 + last.size : 0};
}

static maze_status add_characters(const field_reader *f, span text) {
  maze_status status = MAZE_OK;
  while (text.size && status == MAZE_OK) {
    character_range range = range_at(f, text);
    span character = range.size ? span_take(&text, range.size) : take_character(&text);
    if (!range.size && character.size)
      status = add_symbol(f, character);
    for (int32_t code = range.first; range.size && code <= range.last && status == MAZE_OK; code++) {
      char bytes[4];
      status = add_symbol(f, (span){bytes, utf8_write(code, bytes)});
    }
  }
  return status;
}

static bool is_one_value(const field_reader *f, span item) {
  if (!item.size)
    return true;
  if (f->written == NOTATION_CHARACTERS || range_at(f, item).size == item.size)
    return false;
  return is_number(item) || (f->written == NOTATION_WORDS && item.size < sizeof(symbol));
}

static maze_status parse_symbols(text_legend *legend, role field, const char *text, grid_error *error) {
  if (!*text && field >= ROLE_KEYS)
    return MAZE_OK;
  if (!*text && field != ROLE_FLOOR)
    return legend_refuse(error, role_names[field],
                         "\"%s\" is empty. In a URL, write # as %%23; in a shell, put it in quotes.",
                         role_names[field]);
  maze_status status = MAZE_OK;
  for (notation written = 0; written < NOTATION_COUNT; written++) {
    field_reader f = {legend, field, written, error};
    for (item_list items = items_of(text, written); items.text.bytes && status == MAZE_OK;) {
      span item = take_item(&items);
      status = is_one_value(&f, item) ? add_symbol(&f, item) : add_characters(&f, item);
    }
  }
  return status;
}

/* The place of a field's text among `words`, from 1; 0 if it is not given, and -1 if it is none of them. */
static int choice_of(const char *text, const char *const *words) {
  for (int i = 0; text && words[i]; i++)
    if (span_is(span_of(text), words[i]))
      return i + 1;
  return text ? -1 : 0;
}
#define CHOICE_OF(text, ...) choice_of(text, (const char *const[]){__VA_ARGS__, NULL})

static maze_status parse_choices(const maze_legend *fields, text_legend *legend, grid_error *error) {
  int unlock = CHOICE_OF(fields->unlock, "all", "any"), goal = CHOICE_OF(fields->goal, "end", "keys");
  int other = CHOICE_OF(fields->other, "floor", "wall");
  int format = CHOICE_OF(fields->format, "grid", "judge", "rooms");
  if (unlock < 0)
    return legend_refuse(error, "unlock", "\"unlock\" must be \"all\" or \"any\".");
  if (goal < 0)
    return legend_refuse(error, "goal",
                         "\"goal\" must be \"end\" or \"keys\". The cell to reach goes in \"end\".");
  if (other < 0)
    return legend_refuse(error, "other", "\"other\" must be \"floor\" or \"wall\".");
  if (format < 0)
    return legend_refuse(error, "format", "\"format\" must be \"grid\", \"judge\" or \"rooms\".");
  legend->unlock = unlock == 2 ? UNLOCK_ANY : UNLOCK_ALL;
  legend->goal = goal == 2 ? GOAL_KEYS : GOAL_END;
  legend->other = (char[]){0, CELL_FLOOR, CELL_WALL}[other];
  legend->format = (format_field)format;
  return MAZE_OK;
}

static maze_status parse_separator(const char *text, text_legend *legend, grid_error *error) {
  static const symbol by_name[] = {{""}, {" "}, {"\t"}, {"\t"}};
  int choice = CHOICE_OF(text, "none", "space", "tab", "\t");
  span character = span_of(text);
  legend->has_separator = true;
  legend->separator = choice > 0 ? by_name[choice - 1] : symbol_of(character);
  if (choice > 0 || (character.size && utf8_character_size(text, character.size) == character.size &&
                     utf8_is_printable(text, character.size) && *text != '"'))
    return MAZE_OK;
  return legend_refuse(
      error, "separator",
      "\"separator\" must be \"none\", \"space\", \"tab\" or one character other than a quote.");
}

static maze_status parse_scale(const char *text, text_legend *legend, grid_error *error) {
  char *end;
  long scale = strtol(text, &end, 10);
  if (*end || scale < 1 || scale > INT16_MAX)
    return legend_refuse(error, "scale", "\"scale\" must be a whole number of pixels, from 1 to %d.",
                         INT16_MAX);
  legend->scale = (int32_t)scale;
  return MAZE_OK;
}

static const char *field_about_keys(const text_legend *legend) {
  if (legend->given[ROLE_KEYS])
    return "keys";
  if (legend->given[ROLE_DOORS])
    return "doors";
  if (legend->unlock == UNLOCK_ANY)
    return "unlock";
  return legend->goal == GOAL_KEYS ? "goal" : NULL;
}

bool legend_knows(const text_legend *legend, span character) {
  if (is_blank(character) || is_ellipsis(character))
    return true;
  symbol name = symbol_of(character);
  symbol_id id = symbol_find(&legend->symbols, &name);
  return legend->mentions[id] || kind_of(kind_implied(false))->letters[id];
}

bool legend_is_empty(const maze_legend *fields) {
  static const maze_legend empty = {0};
  return memcmp(fields, &empty, sizeof empty) == 0;
}

maze_status legend_parse(const maze_legend *fields, text_legend *legend, grid_error *error) {
  const char *texts[ROLE_COUNT] = {fields->wall, fields->floor, fields->start,
                                   fields->end,  fields->keys,  fields->doors};
  *legend = (text_legend){.has_symbols = fields->other};
  if (fields->start)
    legend->start = legend_cell(fields->start);
  if (fields->end)
    legend->end = legend_cell(fields->end);
  maze_status status = parse_choices(fields, legend, error);
  for (role field = 0; field < ROLE_COUNT && status == MAZE_OK; field++) {
    legend->given[field] = texts[field];
    legend->has_symbols |= legend->given[field];
    bool is_cell = (field == ROLE_START && legend->start.given) || (field == ROLE_END && legend->end.given);
    if (texts[field] && !is_cell)
      status = parse_symbols(legend, field, texts[field], error);
  }
  if (status == MAZE_OK && fields->separator)
    status = parse_separator(fields->separator, legend, error);
  if (status == MAZE_OK && fields->scale)
    status = parse_scale(fields->scale, legend, error);
  legend->rest = legend->other;
  if (!legend->other && !fields->wall != !fields->floor)
    legend->rest = fields->wall ? CELL_FLOOR : CELL_WALL;
  legend->about_keys = field_about_keys(legend);
  return status;
}
