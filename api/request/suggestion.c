/* Each step gives some symbols a cell, so that the later ones choose among those that are left. */
#include "api/request/suggestion.h"

#include "core/kinds.h"

#include <stdio.h>

/* As people commonly write them, the likeliest first. */
static const char *const likely_starts[] = {"start", "@", "P", "A", "M", "*", "^", "2", NULL};
static const char *const likely_ends[] = {"end", "goal", "exit", "finish", "E", "B",    "F", "Z", "T",
                                          "Q",   "$",    "!",    "3",      "🏁", "🧀", "🚪", "🏠", NULL};
static const char *const likely_floors[] = {" ",     ".",     "0",      "_",      "<",      ">",
                                            "^",     "v",     "\u00B7", "\u2591", "\u2B1C", "\u25A1",
                                            "false", "floor", "path",   "open",   NULL};
static const char *const never_ends[] = {" ", "0", "1",    "-1",    "#",    "<",
                                         ">", "v", "true", "false", "wall", NULL};

enum { UNLISTED = 100 };

/* A word is found in any letter case. */
static int place_in(const char *const *list, const counted_symbol *entry) {
  span name = span_of(entry->name.text);
  for (int place = 0; list[place]; place++)
    if (name.size > 1 ? span_is(name, list[place]) : strcmp(name.bytes, list[place]) == 0)
      return place;
  return UNLISTED;
}

static bool is_among(const counted_symbol *entry, const char *const *list) {
  return place_in(list, entry) != UNLISTED;
}

static counted_symbol *find_symbol(symbol_counts *counts, char character) {
  for (counted_symbol *entry = counts->symbols; entry < counts->symbols + counts->count; entry++)
    if (entry->name.text[0] == character && !entry->name.text[1])
      return entry;
  return NULL;
}

static counted_symbol *find_cell(symbol_counts *counts, char cell) {
  for (counted_symbol *entry = counts->symbols; entry < counts->symbols + counts->count; entry++)
    if (entry->cell == cell)
      return entry;
  return NULL;
}

static char *add_field(suggestion *out, const char *name, const char *value) {
  out->fields[out->count].name = name;
  snprintf(out->fields[out->count].value, sizeof out->fields->value, "%s", value);
  return out->fields[out->count++].value;
}

/* Names every symbol that has this cell. */
static void add_symbols(suggestion *out, const char *name, const symbol_counts *counts, char cell) {
  char *value = add_field(out, name, "");
  for (const counted_symbol *entry = counts->symbols; entry < counts->symbols + counts->count; entry++) {
    size_t used = strlen(value);
    if (entry->cell == cell)
      snprintf(value + used, sizeof out->fields->value - used, "%s%s", used && counts->values ? "," : "",
               entry->name.text);
  }
}

static bool has_key_and_door(symbol_counts *counts) {
  bool found = false;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    found |= find_cell(counts, CELL_KEY(letter)) && find_cell(counts, CELL_DOOR(letter));
  return found;
}

bool suggestion_sees_keys(symbol_counts *counts) {
  bool found = false, has_others = has_key_and_door(counts);
  for (int letter = 0; letter < CELL_LETTERS; letter++) {
    const counted_symbol *key = find_symbol(counts, (char)('a' + letter));
    found |=
        key && !key->cell && (find_symbol(counts, (char)('A' + letter)) || (has_others && key->count == 1));
  }
  return found;
}

/* All small letters are then keys. */
static bool suggest_keys(symbol_counts *counts, suggestion *out) {
  if (!suggestion_sees_keys(counts))
    return false;
  char *keys = add_field(out, "keys", "");
  for (int letter = 0; letter < CELL_LETTERS; letter++) {
    char small = (char)('a' + letter);
    counted_symbol *key = find_symbol(counts, small), *door = find_symbol(counts, (char)('A' + letter));
    if (door && !key && cell_is_door(door->cell))
      *keys++ = small;
    if (!key)
      continue;
    *keys++ = small;
    key->cell = CELL_KEY(0);
    if (door)
      door->cell = CELL_DOOR(0);
  }
  *keys = '\0';
  return true;
}

/* A symbol that stands once, and is not a matrix's 0 or 1, a blank, or a key or a door in a maze of keys.
 */
static bool may_be_an_end(const counted_symbol *entry, bool has_keys) {
  if (entry->count != 1 || is_among(entry, never_ends))
    return false;
  if (cell_is_key(entry->cell) || cell_is_door(entry->cell))
    return !has_keys;
  return !entry->cell || (entry->cell == CELL_FLOOR && !is_among(entry, likely_floors));
}

static bool suggest_mark(symbol_counts *counts, const char *name, char cell, const char *const *likely,
                         bool has_keys, suggestion *out) {
  counted_symbol *best = NULL;
  for (counted_symbol *entry = counts->symbols; entry < counts->symbols + counts->count; entry++) {
    bool better = !best || place_in(likely, entry) < place_in(likely, best);
    bool spoken_for = cell == CELL_START && is_among(entry, likely_ends);
    if (better && !spoken_for && may_be_an_end(entry, has_keys))
      best = entry;
  }
  if (best) {
    best->cell = cell;
    add_field(out, name, best->name.text);
  }
  return best;
}

static counted_symbol *commonest_foreign(symbol_counts *counts) {
  counted_symbol *most = NULL;
  for (counted_symbol *entry = counts->symbols; entry < counts->symbols + counts->count; entry++)
    most = !entry->cell && (!most || entry->count > most->count) ? entry : most;
  return most;
}

/* What is left is wall unless it looks like floor. If nothing does, the walls are what the top left corner
 * is; or if that is taken, the floor is what there is most of. */
static void suggest_walls(symbol_counts *counts, suggestion *out) {
  bool foreign = find_cell(counts, 0), has_wall = find_cell(counts, CELL_WALL);
  counted_symbol *end = counts->symbols + counts->count;
  for (counted_symbol *entry = counts->symbols; entry < end; entry++)
    if (!entry->cell && is_among(entry, likely_floors))
      entry->cell = CELL_FLOOR;
  counted_symbol *most = commonest_foreign(counts);
  if (!has_wall && !find_cell(counts, CELL_FLOOR) && counts->symbols[0].cell && most && most->count > 1)
    most->cell = CELL_FLOOR;
  bool has_floor = find_cell(counts, CELL_FLOOR);
  for (counted_symbol *entry = counts->symbols; entry < end; entry++)
    if (!entry->cell) {
      entry->cell = has_floor || !has_wall ? CELL_WALL : CELL_FLOOR;
      has_wall = true;
    }
  if (foreign && has_wall)
    add_symbols(out, "wall", counts, CELL_WALL);
  if (foreign && (!has_wall || counts->skipped_blanks))
    add_symbols(out, "floor", counts, CELL_FLOOR);
}

static void suggest_cell(const char *name, const int32_t place[2], suggestion *out) {
  char cell[32];
  snprintf(cell, sizeof cell, "%d,%d", place[0], place[1]);
  add_field(out, name, cell);
}

/* Not pieces of code, a Markdown fence, or the thin walls of "|_ _|", which lie between cells. */
static bool could_all_be_cells(symbol_counts *counts) {
  for (size_t i = 0; i < counts->count; i++)
    if (symbol_is_fragment(span_of(counts->symbols[i].name.text)))
      return false;
  return counts->symbols[0].name.text[0] != '`' &&
         !(find_symbol(counts, '_') && find_symbol(counts, '|') && find_symbol(counts, ' '));
}

void suggest_legend(symbol_counts *counts, const maze_legend *given, suggestion *out) {
  const problem_kind *kind = kind_of(counts->kind);
  out->count = 0;
  if (!could_all_be_cells(counts))
    return;
  bool keys = given->keys || (kind->key_letters && !given->doors && suggest_keys(counts, out)) ||
              has_key_and_door(counts);
  bool has_start = given->start || find_cell(counts, CELL_START) ||
                   suggest_mark(counts, "start", CELL_START, likely_starts, keys, out);
  /* A D is an exit that lacks its time, which the error says. */
  const counted_symbol *exit = keys ? NULL : find_symbol(counts, 'D');
  bool has_end = given->end || given->goal || find_cell(counts, kind->end.cell) ||
                 (exit && exit->count == 1) ||
                 suggest_mark(counts, "end", kind->end.cell, likely_ends, keys, out);
  if (!given->wall && !given->floor)
    suggest_walls(counts, out);
  if (!has_end && keys) {
    add_field(out, "goal", "keys");
    has_end = true;
  }
  /* A grid that is in the default letters, and lacks only an S or a G, needs that and no legend. */
  const counted_symbol *floor =
      out->count || counts->moving_ai || legend_has_symbols(given) ? find_cell(counts, CELL_FLOOR) : NULL;
  if (!has_start && floor)
    suggest_cell("start", floor->first, out);
  if (!has_end && floor && (has_start || floor->count > 1))
    suggest_cell("end", floor->last, out);
}
