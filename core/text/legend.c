/* A field's text is a cell, a list, or a run of characters. Symbols get their meaning in three rounds, of
 * which the earliest wins: those that a field names, the capitals of the keys, and the defaults of absent
 * fields. */
#include "core/text/legend.h"

#include "core/kinds.h"

#include <stdlib.h>

/* The items of a field. Commas part them only in a grid of values, or between numbers. */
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
  if (separator == '\n' || (of_values && is_list(text, separator, &numbers)))
    return (item_list){text, separator, false};
  return (item_list){text, 0, false};
}

/* Two whole numbers. One that is too large for the grid stays too large. */
static named_cell cell_named_by(const char *field) {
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
  return field_mentions(field, character) && !cell_named_by(field).given;
}

bool legend_mentions(const maze_legend *legend, const char *character) {
  return field_mentions(legend->wall, character) || field_mentions(legend->floor, character) ||
         end_mentions(legend->start, character) || end_mentions(legend->end, character) ||
         field_mentions(legend->keys, character) || field_mentions(legend->doors, character);
}

bool legend_makes_space_a_cell(const maze_legend *legend) {
  return !legend->wall != !legend->floor || legend_mentions(legend, " ");
}

/* The symbols of one field, in order. */
typedef struct {
  const char *field;
  size_t count;
  symbol symbols[ALPHABET_MOST_LONG];
} symbol_list;

static maze_status refuse_field(grid_error *error, const char *field, maze_status status) {
  error->field = field;
  return status;
}

#define REFUSE(field, ...) refuse_field(error, field, grid_refuse(error, "bad-legend", -1, -1, __VA_ARGS__))

static maze_status add_symbol(symbol_list *list, span written, grid_error *error) {
  if (list->count == ALPHABET_MOST_LONG)
    return REFUSE(list->field, "\"%s\" names more than %d symbols.", list->field, ALPHABET_MOST_LONG);
  symbol name = symbol_of(written);
  if (!name.text[0] || !utf8_is_printable(written.bytes, written.size))
    return REFUSE(list->field, "\"%s\" must name printable characters, or values of at most %zu bytes.",
                  list->field, sizeof name.text - 1);
  list->symbols[list->count++] = name;
  return MAZE_OK;
}

static bool begins_range(span text) {
  return text.size >= 3 && text.bytes[1] == '-' && text.bytes[0] > ' ' && text.bytes[0] < text.bytes[2];
}

static maze_status add_characters(symbol_list *list, span text, bool ranges, grid_error *error) {
  maze_status status = MAZE_OK;
  while (text.size && status == MAZE_OK) {
    if (ranges && begins_range(text)) {
      const char *range = span_take(&text, 3).bytes;
      for (int code = range[0]; code <= range[2] && status == MAZE_OK; code++)
        status = add_symbol(list, (span){&(char){(char)code}, 1}, error);
      continue;
    }
    span character = symbol_take_character(&text);
    status = character.size ? add_symbol(list, character, error) : MAZE_OK;
  }
  return status;
}

static maze_status list_symbols(symbol_list *list, const char *field, const char *text, notation written,
                                grid_error *error) {
  bool ranges = strcmp(field, "keys") == 0 || strcmp(field, "doors") == 0;
  bool of_values = written == NOTATION_VALUES || written == NOTATION_WORDS;
  list->field = field;
  list->count = 0;
  if (!*text && !ranges && strcmp(field, "floor") != 0)
    return REFUSE(field, "\"%s\" is empty. In a URL, write # as %%23; in a shell, put it in quotes.", field);
  item_list items = items_of(*text || ranges ? text : " ", of_values);
  maze_status status = MAZE_OK;
  while (items.text.bytes && status == MAZE_OK) {
    span item = items.separator ? symbol_take_value(&items.text, items.separator) : items.text;
    bool is_word = written == NOTATION_WORDS && !(ranges && item.size == 3 && begins_range(item));
    bool is_value = items.separator && (!item.size || (of_values && (is_word || symbol_is_number(item))));
    status = is_value ? add_symbol(list, item, error) : add_characters(list, item, ranges, error);
    if (!items.separator)
      break;
  }
  return status;
}

static char cell_of_symbol(const alphabet *a, const symbol *name) {
  if (!name->text[1])
    return a->letters[(uint8_t)name->text[0]];
  for (size_t i = 0; i < a->long_count; i++)
    if (memcmp(&a->long_symbols[i].name, name, sizeof *name) == 0)
      return a->long_symbols[i].cell;
  return 0;
}

char alphabet_cell(const alphabet *a, span written) {
  symbol name = symbol_of(written);
  return cell_of_symbol(a, &name);
}

static maze_status give_meaning(alphabet *a, const char *field, const symbol *name, char cell,
                                grid_error *error) {
  if (cell_of_symbol(a, name))
    return REFUSE(field, "'%s' is named twice, the second time in \"%s\": give it one meaning.", name->text,
                  field);
  if (name->text[1] && a->long_count == ALPHABET_MOST_LONG)
    return REFUSE(field, "A legend may name at most %d values and characters beyond ASCII.",
                  ALPHABET_MOST_LONG);
  if (name->text[1]) {
    a->long_symbols[a->long_count].name = *name;
    a->long_symbols[a->long_count++].cell = cell;
  } else {
    a->letters[(uint8_t)name->text[0]] = cell;
  }
  spelling_add(&a->spelling, cell, name);
  return MAZE_OK;
}

static maze_status read_field(alphabet *a, const char *field, const char *text, char cell, notation written,
                              grid_error *error) {
  if (!text)
    return MAZE_OK;
  symbol_list list;
  maze_status status = list_symbols(&list, field, text, written, error);
  for (size_t i = 0; i < list.count && status == MAZE_OK; i++)
    status = give_meaning(a, field, &list.symbols[i], cell, error);
  return status;
}

/* Of a small Latin, Greek or Cyrillic letter; else empty. */
static symbol capital_of(const symbol *key) {
  utf8_character small = utf8_read(key->text, key->text + sizeof key->text);
  int32_t code = small.code;
  symbol capital = {""};
  if (!key->text[small.size] &&
      ((code >= 'a' && code <= 'z') || (code >= 0xE0 && code <= 0xFE && code != 0xF7) ||
       (code >= 0x3B1 && code <= 0x3C9) || (code >= 0x430 && code <= 0x44F)))
    utf8_write(code - 0x20, capital.text);
  return capital;
}

static maze_status read_keys(alphabet *a, const maze_legend *legend, maze_kind kind, notation written,
                             grid_error *error) {
  symbol_list keys, doors;
  keys.count = (size_t)kind_of(kind)->key_letters;
  doors.count = 0;
  maze_status status = legend->keys ? list_symbols(&keys, "keys", legend->keys, written, error) : MAZE_OK;
  if (status == MAZE_OK && legend->doors)
    status = list_symbols(&doors, "doors", legend->doors, written, error);
  if (status != MAZE_OK)
    return status;
  if (keys.count > CELL_LETTERS)
    return REFUSE("keys", "\"keys\" names %zu keys, and the limit is %d.", keys.count, CELL_LETTERS);
  if (doors.count > keys.count || (legend->keys && doors.count && doors.count < keys.count))
    return REFUSE("doors", "\"doors\" and \"keys\" are paired in order, but they name %zu and %zu.",
                  doors.count, keys.count);
  for (int i = 0; legend->keys && i < (int)keys.count && status == MAZE_OK; i++)
    status = give_meaning(a, "keys", &keys.symbols[i], CELL_KEY(i), error);
  for (int i = 0; i < (int)doors.count && status == MAZE_OK; i++)
    status = give_meaning(a, "doors", &doors.symbols[i], CELL_DOOR(i), error);
  for (int i = 0; legend->keys && !legend->doors && i < (int)keys.count && status == MAZE_OK; i++) {
    symbol capital = capital_of(&keys.symbols[i]);
    if (capital.text[0] && !cell_of_symbol(a, &capital))
      status = give_meaning(a, "keys", &capital, CELL_DOOR(i), error);
  }
  return status;
}

/* The field that replaces the defaults of a cell, if it is given. */
static const char *field_for(const maze_legend *legend, maze_kind kind, char cell) {
  if (cell == kind_of(kind)->end.cell)
    return legend->end;
  if (cell_is_door(cell) && legend->doors)
    return legend->doors;
  return cell == CELL_WALL    ? legend->wall
         : cell == CELL_FLOOR ? legend->floor
         : cell == CELL_START ? legend->start
                              : legend->keys;
}

static void add_defaults(alphabet *a, const maze_legend *legend, maze_kind kind, notation written) {
  static const char moving_ai[256] = {
      ['.'] = CELL_FLOOR, ['G'] = CELL_FLOOR, ['S'] = CELL_FLOOR, ['@'] = CELL_WALL,
      ['O'] = CELL_WALL,  ['T'] = CELL_WALL,  ['W'] = CELL_WALL};
  const char *letters = written == NOTATION_MOVING_AI ? moving_ai : kind_of(kind)->letters;
  for (int byte = '!'; byte <= '~'; byte++)
    if (letters[byte] && !a->letters[byte] && !field_for(legend, kind, letters[byte]))
      a->letters[byte] = letters[byte];
}

/* 0 for the first of two words, which is the default; 1 for the second; else -1. */
static int choice_of(const char *text, const char *first, const char *second) {
  return !text || span_is(span_of(text), first) ? 0 : span_is(span_of(text), second) ? 1 : -1;
}

static maze_status read_rules(alphabet *a, const maze_legend *legend, maze_kind kind, grid_error *error) {
  int unlock = choice_of(legend->unlock, "all", "any"), goal = choice_of(legend->goal, "end", "keys");
  if (unlock < 0)
    return REFUSE("unlock", "\"unlock\" must be \"all\" or \"any\".");
  if (goal < 0)
    return REFUSE("goal", "\"goal\" must be \"end\" or \"keys\".");
  a->unlock = unlock ? UNLOCK_ANY : UNLOCK_ALL;
  a->goal = goal ? GOAL_KEYS : GOAL_END;
  const char *about_keys = legend->keys    ? "keys"
                           : legend->doors ? "doors"
                           : unlock        ? "unlock"
                           : goal          ? "goal"
                                           : NULL;
  if (about_keys && !kind_of(kind)->key_letters)
    return REFUSE(about_keys, "This problem is %s, which has no keys or doors: leave out \"%s\".",
                  kind_of(kind)->name, about_keys);
  return MAZE_OK;
}

maze_status alphabet_make(alphabet *a, const maze_legend *legend, maze_kind kind, notation written,
                          grid_error *error) {
  memset(a->letters, 0, sizeof a->letters);
  a->long_count = a->spelling.size = 0;
  a->other = (char)(!legend->wall == !legend->floor ? 0 : legend->wall ? CELL_FLOOR : CELL_WALL);
  a->start = cell_named_by(legend->start);
  a->end = cell_named_by(legend->end);
  maze_status status = read_rules(a, legend, kind, error);
  if (status == MAZE_OK)
    status = read_field(a, "wall", legend->wall, CELL_WALL, written, error);
  if (status == MAZE_OK)
    status = read_field(a, "floor", legend->floor, CELL_FLOOR, written, error);
  if (status == MAZE_OK && !a->start.given)
    status = read_field(a, "start", legend->start, CELL_START, written, error);
  if (status == MAZE_OK && !a->end.given)
    status = read_field(a, "end", legend->end, kind_of(kind)->end.cell, written, error);
  if (status == MAZE_OK)
    status = read_keys(a, legend, kind, written, error);
  add_defaults(a, legend, kind, written);
  return status;
}

static maze_status mark_cell(maze *grid, named_cell named, const char *field, char cell, grid_error *error) {
  if (!named.given)
    return MAZE_OK;
  int32_t row = named.row + (named.row < 0 ? grid->rows : 0);
  int32_t column = named.column + (named.column < 0 ? grid->columns : 0);
  if (row < 0 || row >= grid->rows || column < 0 || column >= grid->columns)
    return REFUSE(field,
                  "\"%s\" is not a cell of the %d x %d grid. A cell is its row and then its column, from 0.",
                  field, grid->rows, grid->columns);
  char *found = &grid->cells[row * grid->columns + column];
  if (*found == CELL_FLOOR) {
    *found = cell;
    return MAZE_OK;
  }
  const char *what = *found == CELL_WALL ? "a wall" : *found == CELL_START ? "the start" : "taken";
  return refuse_field(
      error, field,
      grid_refuse(error, "bad-legend", row, column,
                  "\"%s\" must be on the floor, but [%d,%d] is %s. A cell is its row and then its "
                  "column, from 0.",
                  field, row, column, what));
}

maze_status alphabet_finish(const alphabet *a, maze **grid, grid_error *error) {
  if (!grid_spell(grid, &a->spelling))
    return MAZE_OUT_OF_MEMORY;
  (*grid)->unlock = a->unlock;
  (*grid)->goal = a->goal;
  maze_status status = mark_cell(*grid, a->start, "start", CELL_START, error);
  if (status == MAZE_OK)
    status = mark_cell(*grid, a->end, "end", kind_of((*grid)->kind)->end.cell, error);
  return status == MAZE_OK ? grid_finish(*grid, error) : status;
}
