#include "core/text/margin.h"

#include "core/text/frame.h"

sheet_box margin_inside(const sheet *s) {
  if (s->exact || !s->counts[' '])
    return sheet_whole(s);
  bool is_mark[SYMBOL_IDS];
  for (int id = 0; id < SYMBOL_IDS; id++)
    is_mark[id] = id != ' ';
  sheet_box box = sheet_bounds(s, is_mark);
  return box.rows ? box : sheet_whole(s);
}

typedef struct {
  int32_t first_blank_row; /* or -1 */
  bool among_marks;        /* some space is in a row that is not blank */
  bool within_walls;       /* but for the blank rows and two gaps, both sides are walls */
} inner_spaces;

static inner_spaces spaces_within(const sheet *s, sheet_box box, const bool is_wall[SYMBOL_IDS]) {
  inner_spaces found = {.first_blank_row = -1};
  int32_t side_walls = 0, side_cells = 0;
  for (int32_t row = box.top; row < box.top + box.rows; row++) {
    int32_t spaces = 0;
    for (int32_t column = box.left; column < box.left + box.columns; column++)
      spaces += sheet_at(s, row, column) == ' ';
    if (spaces == box.columns && found.first_blank_row < 0)
      found.first_blank_row = row;
    if (spaces == box.columns)
      continue;
    found.among_marks |= spaces > 0;
    side_cells += 2;
    side_walls += is_wall[sheet_at(s, row, box.left)] + is_wall[sheet_at(s, row, box.left + box.columns - 1)];
  }
  found.within_walls = side_walls > 4 && side_cells - side_walls <= 2;
  return found;
}

/* Whether a space is the only symbol that could be the floor or the wall that no field names. */
static bool only_space_is_left(const reader *r, const sheet *s, const alphabet *a) {
  for (const symbol_id *id = s->occurring; *id; id++)
    if (*id != ' ' && (!a->cells[*id] || a->cells[*id] == r->legend.rest))
      return false;
  return r->legend.rest;
}

/* As cells, a margin could move an end that is given by its place, or join two openings in the box's edge. */
static bool margin_matters(const reader *r, const sheet *s, sheet_box box, const bool is_wall[SYMBOL_IDS]) {
  int32_t last_row = box.top + box.rows - 1, last_column = box.left + box.columns - 1;
  bool top = box.top > 0, bottom = last_row < s->grid->rows - 1;
  bool left = box.left > 0, right = last_column < s->grid->columns - 1;
  const named_cell ends[] = {r->legend.start, r->legend.end};
  for (const named_cell *end = ends; end < ends + 2; end++)
    if (end->given && ((end->row < 0 ? bottom : top) || (end->column < 0 ? right : left)))
      return true;
  int32_t openings = 0;
  for (int32_t row = box.top; row <= last_row && !is_wall[' ']; row++)
    for (int32_t column = box.left; column <= last_column; column++) {
      bool beside_margin = (top && row == box.top) || (bottom && row == last_row) ||
                           (left && column == box.left) || (right && column == last_column);
      openings += beside_margin && !is_wall[sheet_at(s, row, column)];
    }
  return openings > 1;
}

maze_status margin_settle(reader *r, sheet *s, const alphabet *a) {
  if (s->exact || !s->counts[' '] || a->cells[' '] == CELL_WALL)
    return MAZE_OK;
  bool is_wall[SYMBOL_IDS], named = a->cells[' '] || s->rows_apart;
  for (int id = 0; id < SYMBOL_IDS; id++)
    is_wall[id] = (a->cells[id] ? a->cells[id] : r->legend.rest) == CELL_WALL;
  sheet_box box = margin_inside(s);
  inner_spaces spaces = spaces_within(s, box, is_wall);
  bool are_cells = named || spaces.among_marks || only_space_is_left(r, s, a);
  if (spaces.first_blank_row >= 0 && !named && (!are_cells || spaces.within_walls))
    return grid_refuse(r->fault, READ_AMBIGUOUS, spaces.first_blank_row, 0, "%s", EMPTY_LINE_SENTENCE);
  bool has_margin = box.rows < s->grid->rows || box.columns < s->grid->columns;
  if (!has_margin)
    return MAZE_OK;
  if (!are_cells || (!is_wall[' '] && frame_of(s, box, is_wall).found)) {
    sheet_crop(r, s, box);
    return MAZE_OK;
  }
  s->grid->rests_on_ends = !named && r->legend.rest;
  if (s->grid->rests_on_ends && margin_matters(r, s, box, is_wall))
    return reader_refuse_ambiguous(
        r, "floor",
        "A first or last row or column is nothing but spaces. If those are cells, name "
        "the space in floor or wall; if not, remove them.");
  return MAZE_OK;
}
