#include "core/text/unnamed.h"

#include "core/kinds.h"
#include "core/text/suggestion.h"

#include <stdio.h>

enum { MOST_LISTED = 4 };

static bool is_word_symbol(const sheet *s, int id) {
  symbol name = symbol_name(&s->symbols, (symbol_id)id);
  return id >= SYMBOL_FIRST_LONG && is_word(span_of(name.text));
}

/* An exact-time maze has no treasures, keys or doors. Were they floor or wall there, the question would
 * decide what a symbol means. A key with no door is as good as floor, though. */
static bool belongs_to_keys(const reader *r, const sheet *s, const alphabet *a, int id) {
  char cell = kind_of(kind_implied(false))->letters[id];
  if (kind_of(a->kind)->key_letters || s->letters)
    return false;
  if (cell == CELL_TREASURE)
    return !r->legend.given[ROLE_END];
  if (!cell_is_key(cell))
    return false;
  int door = 'A' + cell_letter(cell);
  bool has_door = s->counts[door] && !a->cells[door];
  return r->legend.rest == CELL_WALL || has_door;
}

/* Why only its name can make this symbol a cell; or NULL. */
static const char *why_it_needs_a_name(const reader *r, const sheet *s, const alphabet *a, int id) {
  if ((id == ',' || id == ';') && !s->has_values)
    return "A comma or a semicolon is a cell only if a field names it.";
  if (belongs_to_keys(r, s, a, id))
    return "For a keys-doors maze, mark a G or give end, and leave out time. Otherwise name it in wall or "
           "floor.";
  if (s->drawn || !is_word_symbol(s, id))
    return NULL;
  size_t words = 0;
  for (const symbol_id *other = s->occurring; *other; other++)
    if (is_word_symbol(s, *other))
      words += s->counts[*other];
  bool few = 2 * words <= (size_t)s->grid->rows * (size_t)s->grid->columns;
  return few ? "A word among characters or numbers is a cell only if a field names it: remove any title."
             : NULL;
}

static const char *likely_cause(const counted_symbol *entry) {
  span name = span_of(entry->name.text);
  int32_t code = utf8_read(name.bytes, span_end(name)).code;
  if (name.size == 1 ? strchr("<>^v", code) != NULL : code >= 0x2190 && code <= 0x21FF)
    return " If arrows mark one-way cells, mazed has no such rule.";
  if (code == '\\')
    return " If a backslash stands for a line break, use a real one.";
  if (code >= 0xFF01 && code <= 0xFF5E)
    return " For a full-width form, type the ASCII one.";
  if (code == '`')
    return " Remove the Markdown fence.";
  if (entry->count == 2 && name.size == 1 && (is_ascii_letter((char)code) || is_ascii_digit((char)code)))
    return " If a pair marks a portal, mazed has no such rule.";
  return NULL;
}

static const char *hint_for(const text_error *error) {
  const char *hint = NULL;
  size_t repeated_numbers = 0;
  for (const counted_symbol *entry = error->symbols; entry < error->symbols + error->symbol_count; entry++)
    if (entry->unnamed) {
      repeated_numbers += entry->count > 1 && is_number(span_of(entry->name.text));
      hint = hint ? hint : likely_cause(entry);
    }
  if (repeated_numbers > 2)
    return " If the numbers are costs, mazed has no such rule.";
  return hint ? hint : "";
}

static void name_symbol(const sheet *s, symbol name, char text[UTF8_NAME_SIZE]) {
  if (s->has_values && *name.text == ' ')
    snprintf(text, UTF8_NAME_SIZE, "an empty value");
  else
    utf8_name_text(name.text, strlen(name.text), text);
}

/* Such as "'*' (12, first at [0,3]), a space (40, first at [1,1]) and 2 more". */
static void list_unnamed(const sheet *s, const text_error *error, size_t total, char *list, size_t room) {
  size_t listed = 0, used = 0;
  for (const counted_symbol *entry = error->symbols; entry < error->symbols + error->symbol_count; entry++) {
    if (!entry->unnamed || listed == MOST_LISTED || used > room / 2)
      continue;
    char name[UTF8_NAME_SIZE];
    name_symbol(s, entry->name, name);
    used += (size_t)snprintf(list + used, room - used, "%s%s (%zu, %sat [%d,%d])", listed++ ? ", " : "", name,
                             entry->count, entry->count > 1 ? "first " : "", entry->row, entry->column);
  }
  if (listed < total)
    snprintf(list + used, room - used, " and %s more", s->counts[SYMBOL_SURPLUS] ? "many" : "some");
}

static maze_status refuse(reader *r, const sheet *s, const alphabet *a, symbol_id culprit,
                          const char *advice) {
  describe_sheet(r, s, a);
  size_t total = 0;
  for (const symbol_id *id = s->occurring; *id; id++)
    total += !a->cells[*id];
  char list[176] = "";
  list_unnamed(s, r->error, total, list, sizeof list);
  walk_cell place = sheet_first(s, culprit);
  const char *hint = hint_for(r->error);
  if (r->legend.has_symbols || s->letters || s->drawn)
    return grid_refuse(r->fault, READ_BAD_CHARACTER, place.row, place.column, "Nothing names %s.%s %s", list,
                       hint, advice);
  return grid_refuse(r->fault, READ_BAD_CHARACTER, place.row, place.column, "Nothing names %s, and %s.%s %s",
                     list, kind_of(a->kind)->letters_prose, hint, advice);
}

/* A format that has its own walls and floor leaves no place for an unnamed one. */
static bool one_may_be_left(const reader *r, const sheet *s) {
  return r->legend.rest && !s->drawn && !s->letters;
}

/* The first in reading order. Where one symbol may be left, the commonest is taken to be that one. */
static symbol_id find_culprit(const reader *r, const sheet *s, const alphabet *a) {
  symbol_id commonest = one_may_be_left(r, s) ? alphabet_commonest(s, a, 0) : SYMBOL_NONE;
  const symbol_id *id = s->occurring;
  while (a->cells[*id] || *id == commonest)
    id++;
  return *id;
}

maze_status unnamed_settle(reader *r, const sheet *s, alphabet *a) {
  const text_legend *legend = &r->legend;
  int left = s->counts[SYMBOL_SURPLUS] > 0;
  bool has_default_wall = false;
  for (const symbol_id *id = s->occurring; *id; id++) {
    if (a->cells[*id])
      continue;
    const char *advice = why_it_needs_a_name(r, s, a, *id);
    if (advice)
      return refuse(r, s, a, *id, advice);
    bool is_default_wall = legend->rest == CELL_WALL && kind_of(a->kind)->letters[*id] == CELL_WALL;
    left += !(is_default_wall && has_default_wall);
    has_default_wall |= is_default_wall;
  }
  if (!legend->other && left > one_may_be_left(r, s))
    return refuse(r, s, a, find_culprit(r, s, a),
                  "Name each in wall, floor, start, end or keys, or set other to floor or wall.");
  for (const symbol_id *id = s->occurring; *id; id++)
    if (!a->cells[*id])
      a->cells[*id] = legend->rest;
  return MAZE_OK;
}
