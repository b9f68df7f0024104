/* Symbols get their meaning in three rounds, of which the earliest wins: those that a field names, the
 * capitals of the keys, and the defaults of the fields that are absent. */
#include "core/text/alphabet.h"

#include "core/kinds.h"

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
    return legend_refuse(error, field, "'%s' is named twice, the second time in \"%s\": give it one meaning.",
                         name->text, field);
  if (name->text[1] && a->long_count == LEGEND_MOST_SYMBOLS)
    return legend_refuse(error, field, "A legend may name at most %d values and characters beyond ASCII.",
                         LEGEND_MOST_SYMBOLS);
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
  maze_status status = legend_symbols(&list, field, text, written, error);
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
  maze_status status = legend->keys ? legend_symbols(&keys, "keys", legend->keys, written, error) : MAZE_OK;
  if (status == MAZE_OK && legend->doors)
    status = legend_symbols(&doors, "doors", legend->doors, written, error);
  if (status != MAZE_OK)
    return status;
  if (keys.count > CELL_LETTERS)
    return legend_refuse(error, "keys", "\"keys\" names %zu keys, and the limit is %d.", keys.count,
                         CELL_LETTERS);
  if (doors.count > keys.count || (legend->keys && doors.count && doors.count < keys.count))
    return legend_refuse(error, "doors",
                         "\"doors\" and \"keys\" are paired in order, but they name %zu and %zu.",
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
static const char *field_for(const maze_legend *legend, char cell) {
  if (cell_is_key(cell) || cell_is_door(cell))
    return cell_is_door(cell) && legend->doors ? legend->doors : legend->keys;
  if (cell == CELL_WALL || cell == CELL_FLOOR)
    return cell == CELL_WALL ? legend->wall : legend->floor;
  return cell == CELL_START ? legend->start : legend->end;
}

static void add_defaults(alphabet *a, const maze_legend *legend, maze_kind kind, notation written) {
  static const char moving_ai[256] = {
      ['.'] = CELL_FLOOR, ['G'] = CELL_FLOOR, ['S'] = CELL_FLOOR, ['@'] = CELL_WALL,
      ['O'] = CELL_WALL,  ['T'] = CELL_WALL,  ['W'] = CELL_WALL};
  const char *letters = written == NOTATION_MOVING_AI ? moving_ai : kind_of(kind)->letters;
  for (int byte = '!'; byte <= '~'; byte++)
    if (letters[byte] && !a->letters[byte] && !field_for(legend, letters[byte]))
      a->letters[byte] = letters[byte];
}

/* 0 for the first of two words, which is the default; 1 for the second; else -1. */
static int choice_of(const char *text, const char *first, const char *second) {
  return !text || span_is(span_of(text), first) ? 0 : span_is(span_of(text), second) ? 1 : -1;
}

static maze_status read_rules(alphabet *a, const maze_legend *legend, maze_kind kind, grid_error *error) {
  int unlock = choice_of(legend->unlock, "all", "any"), goal = choice_of(legend->goal, "end", "keys");
  if (unlock < 0)
    return legend_refuse(error, "unlock", "\"unlock\" must be \"all\" or \"any\".");
  if (goal < 0)
    return legend_refuse(error, "goal",
                         "\"goal\" must be \"end\" or \"keys\". The cell to reach goes in \"end\".");
  a->unlock = unlock ? UNLOCK_ANY : UNLOCK_ALL;
  a->goal = goal ? GOAL_KEYS : GOAL_END;
  const char *about_keys = legend->keys    ? "keys"
                           : legend->doors ? "doors"
                           : unlock        ? "unlock"
                           : goal          ? "goal"
                                           : NULL;
  if (about_keys && !kind_of(kind)->key_letters)
    return legend_refuse(error, about_keys,
                         "This problem is %s, which has no keys or doors: leave out \"%s\".",
                         kind_of(kind)->name, about_keys);
  return MAZE_OK;
}

maze_status alphabet_make(alphabet *a, const maze_legend *legend, maze_kind kind, notation written,
                          grid_error *error) {
  memset(a->letters, 0, sizeof a->letters);
  a->long_count = a->spelling.size = 0;
  a->other = (char)(!legend->wall == !legend->floor ? 0 : legend->wall ? CELL_FLOOR : CELL_WALL);
  a->start = legend_cell(legend->start);
  a->end = legend_cell(legend->end);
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
    return legend_refuse(
        error, field,
        "\"%s\" is not a cell of the %d x %d grid. A cell is its row and then its column, from 0.", field,
        grid->rows, grid->columns);
  char *found = &grid->cells[row * grid->columns + column];
  if (*found == CELL_FLOOR) {
    *found = cell;
    return MAZE_OK;
  }
  const char *what = *found == CELL_WALL ? "a wall" : *found == CELL_START ? "the start" : "taken";
  legend_refuse(
      error, field,
      "\"%s\" must be on the floor, but [%d,%d] is %s. A cell is its row and then its column, from 0.", field,
      row, column, what);
  error->row = row;
  error->column = column;
  return MAZE_BAD_INPUT;
}

/* It would not help to be told to mark the start with S, if S is now a door. */
static void explain_lost_letter(const alphabet *a, const maze *grid, grid_error *error) {
  const problem_kind *kind = kind_of(grid->kind);
  bool no_start = strcmp(error->code, "no-start") == 0;
  if (!no_start && strcmp(error->code, kind->end.missing_code) != 0)
    return;
  char cell = (char)(no_start ? CELL_START : kind->end.cell);
  symbol letter = grid_symbol(grid, cell);
  if (cell_of_symbol(a, &letter) != cell)
    grid_refuse(error, error->code, -1, -1, "The grid has no %s, and here %s has another meaning: give %s.",
                no_start ? "start" : kind->end.name, letter.text, no_start ? "start" : "end");
}

maze_status alphabet_finish(const alphabet *a, maze **grid, grid_error *error) {
  if (!grid_spell(grid, &a->spelling))
    return MAZE_OUT_OF_MEMORY;
  (*grid)->unlock = a->unlock;
  (*grid)->goal = a->goal;
  maze_status status = mark_cell(*grid, a->start, "start", CELL_START, error);
  if (status == MAZE_OK)
    status = mark_cell(*grid, a->end, "end", kind_of((*grid)->kind)->end.cell, error);
  if (status == MAZE_OK)
    status = grid_finish(*grid, error);
  if (status == MAZE_BAD_INPUT)
    explain_lost_letter(a, *grid, error);
  return status;
}
