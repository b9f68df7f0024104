/* Symbols get their meaning in three rounds, of which the earliest wins: those that a field names, the
 * capitals of the keys, and the defaults of the fields that are absent. */
#include "core/text/alphabet.h"

#include "core/kinds.h"

static const symbol_list *named_in(const reader *r, const sheet *s, role field) {
  if (s->has_words)
    return &r->legend.named[NOTATION_WORDS][field];
  return &r->legend.named[s->has_values ? NOTATION_NUMBERS : NOTATION_CHARACTERS][field];
}

static void give_meaning(const sheet *s, alphabet *a, symbol_id id, char cell) {
  symbol name = symbol_name(&s->symbols, id);
  a->cells[id] = cell;
  a->by_field[id] = true;
  if (cell != CELL_FLOOR && cell != CELL_WALL)
    spelling_add(&a->spelling, cell, &name);
}

static char cell_named(const alphabet *a, role field, int place) {
  const char cells[ROLE_COUNT] = {CELL_WALL,       CELL_FLOOR,      CELL_START, kind_of(a->kind)->end.cell,
                                  CELL_KEY(place), CELL_DOOR(place)};
  return cells[field];
}

/* A walk that picks up every key may end where it began, or on a key. */
static bool may_be_home(const reader *r, const sheet *s, const alphabet *a, symbol_id id) {
  char cell = a->cells[id];
  if (!cell && !r->legend.given[ROLE_START] && ascii_lower((char)id) == 's')
    cell = CELL_START;
  return r->legend.goal == GOAL_KEYS && named_in(r, s, ROLE_END)->count == 1 &&
         (cell == CELL_START || cell_is_key(cell) || cell_is_door(cell));
}

static maze_status apply_field(reader *r, const sheet *s, alphabet *a, role field) {
  const symbol_list *list = named_in(r, s, field);
  for (int i = 0; i < list->count; i++) {
    symbol_id id = list->ids[i];
    if (field == ROLE_END && may_be_home(r, s, a, id))
      a->home = id;
    else if (a->cells[id])
      return legend_refuse(r->fault, role_names[field],
                           "'%s' is named twice, the second time in \"%s\": give it one meaning.",
                           symbol_name(&s->symbols, id).text, role_names[field]);
    else
      give_meaning(s, a, id, cell_named(a, field, i));
  }
  return MAZE_OK;
}

static maze_status check_keys(reader *r, const sheet *s, const problem_kind *kind) {
  const text_legend *legend = &r->legend;
  int keys = legend->given[ROLE_KEYS] ? named_in(r, s, ROLE_KEYS)->count : kind->key_letters;
  int doors = named_in(r, s, ROLE_DOORS)->count;
  if (legend->about_keys && !kind->key_letters)
    return legend_refuse(r->fault, legend->about_keys,
                         "This problem is %s, which has no keys or doors: leave out \"%s\".", kind->name,
                         legend->about_keys);
  if (keys > CELL_LETTERS)
    return legend_refuse(r->fault, "keys", "\"keys\" names %d keys, and the limit is %d.", keys,
                         CELL_LETTERS);
  if (doors > keys || (legend->given[ROLE_KEYS] && doors && doors < keys))
    return legend_refuse(r->fault, "doors",
                         "\"doors\" and \"keys\" are paired in order, but they name %d and %d.", doors, keys);
  return MAZE_OK;
}

/* Of a small Latin, Greek or Cyrillic letter; else empty. */
static symbol capital_of(symbol key) {
  utf8_character small = utf8_read(key.text, key.text + sizeof key.text);
  int32_t code = small.code;
  symbol capital = {""};
  if (!key.text[small.size] &&
      ((code >= 'a' && code <= 'z') || (code >= 0xE0 && code <= 0xFE && code != 0xF7) ||
       (code >= 0x3B1 && code <= 0x3C9) || (code >= 0x430 && code <= 0x44F)))
    utf8_write(code - 0x20, capital.text);
  return capital;
}

static void add_capitals(const reader *r, const sheet *s, alphabet *a) {
  const symbol_list *keys = named_in(r, s, ROLE_KEYS);
  for (int i = 0; i < keys->count && !r->legend.given[ROLE_DOORS]; i++) {
    symbol capital = capital_of(symbol_name(&s->symbols, keys->ids[i]));
    symbol_id id = symbol_find(&s->symbols, &capital);
    if (id && !a->cells[id])
      give_meaning(s, a, id, CELL_DOOR(i));
  }
}

/* Whether a field has taken the place of this cell's default letters. */
static bool is_replaced(const text_legend *legend, char cell) {
  if (cell_is_key(cell) || cell_is_door(cell))
    return legend->given[ROLE_KEYS] || (cell_is_door(cell) && legend->given[ROLE_DOORS]);
  if (cell == CELL_WALL || cell == CELL_FLOOR)
    return legend->given[cell == CELL_WALL ? ROLE_WALL : ROLE_FLOOR];
  return legend->given[cell == CELL_START ? ROLE_START : ROLE_END];
}

/* Where the floor is given alone, the default walls are together the one symbol that is left. */
static void add_defaults(const reader *r, const sheet *s, alphabet *a) {
  const text_legend *legend = &r->legend;
  const char *letters = s->letters ? s->letters : kind_of(a->kind)->letters;
  for (int id = '!'; id <= '~'; id++) {
    bool is_left_over = !s->letters && !legend->other && legend->rest && letters[id] == legend->rest;
    if (letters[id] && !a->cells[id] && !is_left_over && !is_replaced(legend, letters[id]))
      a->cells[id] = letters[id];
  }
  a->cells[SYMBOL_WALL] = CELL_WALL;
  a->cells[SYMBOL_FLOOR] = CELL_FLOOR;
}

/* In another alphabet, a C is more likely a coin than a door that never opens. A D stays where there is no
 * end, so that the refusal can say what it would be with a time. */
static void drop_keyless_doors(const reader *r, const sheet *s, alphabet *a) {
  for (const symbol_id *id = s->occurring; *id; id++) {
    if (a->by_field[*id] || !cell_is_door(a->cells[*id]))
      continue;
    bool may_be_exit = *id == 'D' && r->legend.goal == GOAL_END && !r->legend.given[ROLE_END] &&
                       !alphabet_count(s, a, CELL_TREASURE);
    if (!may_be_exit && !alphabet_count(s, a, CELL_KEY(cell_letter(a->cells[*id]))))
      a->cells[*id] = 0;
  }
}

size_t alphabet_count(const sheet *s, const alphabet *a, char cell) {
  size_t count = 0;
  for (const symbol_id *id = s->occurring; *id; id++)
    if (a->cells[*id] == cell)
      count += s->counts[*id];
  return count;
}

bool alphabet_has_keys(const sheet *s, const alphabet *a) {
  for (const symbol_id *id = s->occurring; *id; id++)
    if (cell_is_key(a->cells[*id]))
      return true;
  return false;
}

symbol_id alphabet_commonest(const sheet *s, const alphabet *a, char cell) {
  symbol_id commonest = SYMBOL_NONE;
  for (const symbol_id *id = s->occurring; *id; id++)
    if (a->cells[*id] == cell && *id != SYMBOL_SURPLUS && s->counts[*id] > s->counts[commonest])
      commonest = *id;
  return commonest;
}

/* There is a G; or there is a key, and no D to make it exact-time. */
static bool suggests_keys(const reader *r, const sheet *s) {
  const char *letters = kind_of(kind_implied(false))->letters;
  bool has_exit = s->counts['D'] || s->counts['d'];
  for (const symbol_id *id = s->occurring; *id && !s->letters; id++)
    if (!r->legend.mentions[*id] &&
        (letters[*id] == CELL_TREASURE || (cell_is_key(letters[*id]) && !has_exit)))
      return true;
  return false;
}

maze_status alphabet_make(reader *r, const sheet *s, alphabet *a) {
  static const role in_order[] = {ROLE_WALL, ROLE_FLOOR, ROLE_START, ROLE_KEYS, ROLE_DOORS, ROLE_END};
  *a = (alphabet){.kind = reader_kind(r, suggests_keys(r, s))};
  maze_status status = check_keys(r, s, kind_of(a->kind));
  for (size_t i = 0; i < ROLE_COUNT && status == MAZE_OK; i++)
    status = apply_field(r, s, a, in_order[i]);
  if (status != MAZE_OK)
    return status;
  add_capitals(r, s, a);
  add_defaults(r, s, a);
  if (r->legend.has_symbols)
    drop_keyless_doors(r, s, a);
  return MAZE_OK;
}
