/* Only what is sure is suggested: two symbols that each occur once, or else a frame's two gaps, as the ends;
 * and the symbol of a frame, or the one default wall that occurs, as the wall. */
#include "core/text/suggestion.h"

#include "core/kinds.h"
#include "core/text/frame.h"
#include "core/text/margin.h"

#include <stdio.h>

static void list_symbols(const sheet *s, const alphabet *a, text_error *error) {
  error->values = s->has_values;
  error->symbol_count = 0;
  for (const symbol_id *id = s->occurring; *id && error->symbol_count < TEXT_MOST_SYMBOLS; id++) {
    if (*id == SYMBOL_WALL || *id == SYMBOL_FLOOR || *id == SYMBOL_SURPLUS)
      continue;
    walk_cell first = sheet_first(s, *id);
    error->symbols[error->symbol_count++] = (counted_symbol){symbol_name(&s->symbols, *id), s->counts[*id],
                                                             first.row, first.column, !a->cells[*id]};
  }
}

static void suggest_symbol(const sheet *s, symbol_id id, char field[sizeof(symbol)]) {
  memcpy(field, symbol_name(&s->symbols, id).text, sizeof(symbol));
}

/* A frame of one symbol, in which each gap is one cell. One of any three corners is then that symbol. */
static symbol_id frame_symbol(const sheet *s, const alphabet *a, sheet_box box) {
  symbol_id corners[] = {sheet_at(s, box.top, box.left), sheet_at(s, box.top, box.left + box.columns - 1),
                         sheet_at(s, box.top + box.rows - 1, box.left)};
  for (size_t i = 0; i < sizeof corners; i++) {
    symbol_id id = corners[i];
    bool is_wall[SYMBOL_IDS] = {0};
    is_wall[id] = true;
    frame f = frame_of(s, box, is_wall);
    if (f.found && f.open_cells == f.gap_count && id != ' ' && (!a->cells[id] || a->cells[id] == CELL_WALL))
      return id;
  }
  return SYMBOL_NONE;
}

/* SYMBOL_NONE unless the frame and the default walls agree. */
static symbol_id sure_wall(const sheet *s, const alphabet *a, sheet_box box) {
  symbol_id wall = frame_symbol(s, a, box);
  for (const symbol_id *id = s->occurring; *id; id++)
    if (a->cells[*id] == CELL_WALL && *id != wall) {
      if (wall)
        return SYMBOL_NONE;
      wall = *id;
    }
  return wall;
}

static bool may_be_an_end(const sheet *s, const alphabet *a, int id) {
  char cell = a->cells[id];
  if (s->counts[id] != 1 || a->by_field[id] || id <= ' ' || id == SYMBOL_SURPLUS)
    return false;
  if (cell_is_door(cell)) /* a D is an exit that lacks its time, which the refusal says */
    return id != 'D' && !alphabet_count(s, a, CELL_KEY(cell_letter(cell)));
  return !cell || (id == '.' && s->counts[' '] > 0);
}

/* Gives how many symbols could be ends, and the first two in reading order. */
static int find_singles(const sheet *s, const alphabet *a, symbol_id singles[2]) {
  int count = 0;
  for (const symbol_id *id = s->occurring; *id; id++)
    if (may_be_an_end(s, a, *id) && count++ < 2)
      singles[count - 1] = *id;
  /* Neighbours such as A and B, or 2 and 3, say their own order. */
  if (count == 2 && singles[0] == singles[1] + 1) {
    singles[0]--;
    singles[1]++;
  }
  return count;
}

static void suggest_gaps(const sheet *s, const alphabet *a, sheet_box box, symbol_id wall,
                         text_suggestion *out) {
  bool is_wall[SYMBOL_IDS];
  for (int id = 0; id < SYMBOL_IDS; id++)
    is_wall[id] = id == wall || a->cells[id] == CELL_WALL;
  frame f = frame_of(s, box, is_wall);
  if (!has_two_gaps(f))
    return;
  snprintf(out->start, sizeof out->start, "%d,%d", f.gaps[0].row - box.top, f.gaps[0].column - box.left);
  snprintf(out->end, sizeof out->end, "%d,%d", f.gaps[1].row - box.top, f.gaps[1].column - box.left);
}

void describe_sheet(reader *r, const sheet *s, const alphabet *a) {
  const text_legend *legend = &r->legend;
  text_suggestion *out = &r->error->suggested;
  list_symbols(s, a, r->error);
  sheet_box box = margin_inside(s);
  bool lacks_wall = !legend->given[ROLE_WALL] && !legend->rest && !s->drawn && !s->letters;
  symbol_id wall = lacks_wall ? sure_wall(s, a, box) : SYMBOL_NONE;
  bool lacks_start = !legend->given[ROLE_START] && !alphabet_count(s, a, CELL_START);
  bool lacks_end = !legend->given[ROLE_END] && legend->goal == GOAL_END &&
                   !alphabet_count(s, a, kind_of(a->kind)->end.cell);
  symbol_id singles[2];
  int count = find_singles(s, a, singles);
  /* Where there are keys, it matters which end is which. */
  bool may_choose = !(lacks_start && lacks_end && alphabet_has_keys(s, a));
  if (may_choose && count == lacks_start + lacks_end) {
    if (lacks_start)
      suggest_symbol(s, singles[0], out->start);
    if (lacks_end)
      suggest_symbol(s, singles[count - 1], out->end);
  } else if (may_choose && lacks_start && lacks_end && !s->rooms) {
    suggest_gaps(s, a, box, wall, out);
  }
  bool ends_suggested = *out->start || *out->end;
  for (const symbol_id *id = s->occurring; *id && wall; id++)
    if (!a->cells[*id] && !(ends_suggested && may_be_an_end(s, a, *id)))
      suggest_symbol(s, wall, out->wall);
}
