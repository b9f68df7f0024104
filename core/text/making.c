#include "core/text/making.h"

#include "core/kinds.h"
#include "core/text/doubled.h"
#include "core/text/margin.h"
#include "core/text/suggestion.h"
#include "core/text/unnamed.h"

#include <stdlib.h>

/* -1 if it is not given, or lies outside the grid. */
static int32_t index_of(const maze *grid, named_cell named) {
  walk_cell place = {named.row + (named.row < 0 ? grid_height(grid) : 0),
                     named.column + (named.column < 0 ? grid_width(grid) : 0)};
  bool inside =
      place.row >= 0 && place.row < grid_height(grid) && place.column >= 0 && place.column < grid_width(grid);
  return named.given && inside ? grid_cell_at(grid, place) : -1;
}

/* An end that is given by its place may bear a mark of its own, which then needs no name. */
static void name_marks_of_ends(const reader *r, const sheet *s, alphabet *a) {
  int32_t ends[] = {index_of(s->grid, r->legend.start), index_of(s->grid, r->legend.end)};
  for (int i = 0; i < 2 && r->legend.rest != CELL_WALL; i++) {
    if (ends[i] < 0)
      continue;
    char id = s->grid->cells[ends[i]];
    uint32_t at_ends = 1U + (ends[1 - i] >= 0 && ends[1 - i] != ends[i] && s->grid->cells[ends[1 - i]] == id);
    if (!a->cells[(symbol_id)id] && s->counts[(symbol_id)id] == at_ends && id != ' ') {
      a->cells[(symbol_id)id] = CELL_FLOOR;
      s->grid->rests_on_ends = true;
    }
  }
}

static bool has_its_ends(const reader *r, const sheet *s, const alphabet *a) {
  const problem_kind *kind = kind_of(a->kind);
  size_t starts = alphabet_count(s, a, CELL_START) + r->legend.start.given;
  size_t ends = alphabet_count(s, a, kind->end.cell) + (r->legend.end.given || a->home);
  bool needs_end = r->legend.goal == GOAL_END || r->legend.given[ROLE_END];
  return starts == 1 && (ends == 1 || !needs_end || (ends > 1 && !kind->end.repeated_code));
}

/* Walls and floor are spelled as most of them are written. */
static void spell_commonest(const sheet *s, alphabet *a, char cell) {
  symbol name = symbol_name(&s->symbols, alphabet_commonest(s, a, cell));
  spelling_add(&a->spelling, cell, &name);
}

static maze_status apply_alphabet(const reader *r, sheet *s, alphabet *a) {
  maze *grid = s->grid;
  grid->kind = a->kind;
  grid->unlock = r->legend.unlock;
  grid->goal = r->legend.goal;
  grid->then_end = grid->goal == GOAL_KEYS && r->legend.given[ROLE_END];
  for (char *cell = grid->cells, *end = cell + grid->rows * grid->columns; cell < end; cell++)
    *cell = a->cells[(symbol_id)*cell];
  if (!s->drawn && (r->legend.has_symbols || s->letters)) {
    spell_commonest(s, a, CELL_WALL);
    spell_commonest(s, a, CELL_FLOOR);
  }
  return grid_spell(&s->grid, &a->spelling) ? MAZE_OK : MAZE_OUT_OF_MEMORY;
}

static maze_status mark_end(reader *r, maze *grid, role field) {
  named_cell named = field == ROLE_START ? r->legend.start : r->legend.end;
  const char *name = role_names[field], *unit = grid->rooms ? "room" : "cell";
  int32_t cell = index_of(grid, named);
  if (!named.given)
    return MAZE_OK;
  if (cell < 0)
    return legend_refuse(
        r->fault, name,
        "\"%s\" is not a %s of the %d x %d grid. A %s is its row and then its column, from 0.", name, unit,
        grid_height(grid), grid_width(grid), unit);
  char *found = &grid->cells[cell];
  if (*found == CELL_FLOOR) {
    *found = (char)(field == ROLE_START ? CELL_START : kind_of(grid->kind)->end.cell);
    return MAZE_OK;
  }
  if (field == ROLE_END && grid->then_end && *found != CELL_WALL) {
    grid->exit = cell;
    return MAZE_OK;
  }
  const char *what = *found == CELL_WALL ? "a wall" : "taken";
  walk_cell place = grid_place(grid, cell);
  legend_refuse(
      r->fault, name,
      "\"%s\" must be on the floor, but [%d,%d] is %s. A %s is its row and then its column, from 0.", name,
      place.row, place.column, *found == CELL_START ? "the start" : what, unit);
  r->fault->row = place.row;
  r->fault->column = place.column;
  return MAZE_BAD_INPUT;
}

static maze_status mark_home(reader *r, const sheet *s, const alphabet *a) {
  if (!a->home)
    return MAZE_OK;
  if (s->counts[a->home] != 1)
    return legend_refuse(
        r->fault, "end",
        "\"end\" names '%s', which has another meaning and occurs %u times: give the end as a cell.",
        symbol_name(&s->symbols, a->home).text, (unsigned)s->counts[a->home]);
  s->grid->exit = grid_find(s->grid, a->cells[a->home], 0);
  return MAZE_OK;
}

/* It would not help to be told to mark the start with S, if S is now a door. */
static void explain_lost_letter(reader *r, const sheet *s, const alphabet *a) {
  const problem_kind *kind = kind_of(a->kind);
  bool no_start = r->fault->code == READ_NO_START;
  if (!no_start && r->fault->code != kind->end.missing_code)
    return;
  char cell = (char)(no_start ? CELL_START : kind->end.cell);
  symbol letter = grid_symbol(s->grid, cell);
  if (a->cells[symbol_find(&s->symbols, &letter)] != cell)
    grid_refuse(r->fault, r->fault->code, -1, -1,
                "The grid has no %s, and here %s has another meaning: give %s.",
                no_start ? "start" : kind->end.name, letter.text, no_start ? "start" : "end");
}

static maze_status place_ends(reader *r, sheet *s, const alphabet *a) {
  bool has_no_end = !r->legend.given[ROLE_START] && !r->legend.given[ROLE_END] &&
                    !alphabet_count(s, a, CELL_START) && !alphabet_count(s, a, kind_of(a->kind)->end.cell);
  maze_status status = MAZE_OK;
  if (has_no_end && (s->drawn || s->rooms))
    status = doubled_mark_gaps(r, s);
  if (status == MAZE_OK && s->rooms)
    status = doubled_tidy(r, s);
  if (status == MAZE_OK)
    status = mark_end(r, s->grid, ROLE_START);
  if (status == MAZE_OK)
    status = mark_end(r, s->grid, ROLE_END);
  if (status == MAZE_OK)
    status = mark_home(r, s, a);
  if (status != MAZE_OK)
    return status;
  status = grid_finish(s->grid, r->fault);
  if (status == MAZE_BAD_INPUT)
    explain_lost_letter(r, s, a);
  if (status != MAZE_OK || s->grid->goal != GOAL_KEYS || alphabet_has_keys(s, a))
    return status;
  return reader_refuse(
      r, NULL, READ_NO_KEYS,
      "The goal is to pick up every key, but the grid has none. Name their symbols in keys.");
}

static maze_status settle_shape(reader *r, sheet *s, const alphabet *a) {
  maze_status status = margin_settle(r, s, a);
  if (status == MAZE_OK)
    status = grid_check_size((size_t)s->grid->rows, (size_t)s->grid->columns, r->options.max_cells, r->fault);
  if (status == MAZE_OK && (s->rooms || r->legend.format == FORMAT_ROOMS))
    status = doubled_begin(r, s);
  return status;
}

maze_status sheet_make_maze(reader *r, sheet *s, maze **out) {
  alphabet a;
  sheet_count(s);
  maze_status status = alphabet_make(r, s, &a);
  if (status == MAZE_OK)
    status = settle_shape(r, s, &a);
  if (status != MAZE_OK)
    return status;
  if (!reader_poll(r, (size_t)s->grid->rows * (size_t)s->grid->columns))
    return MAZE_OUT_OF_MEMORY;
  name_marks_of_ends(r, s, &a);
  /* The symbols are about to go, and a refusal for want of an end lists them. */
  if (!has_its_ends(r, s, &a))
    describe_sheet(r, s, &a);
  status = unnamed_settle(r, s, &a);
  if (status == MAZE_OK)
    status = apply_alphabet(r, s, &a);
  if (status == MAZE_OK)
    status = place_ends(r, s, &a);
  if (status == MAZE_OK) {
    *out = s->grid;
    s->grid = NULL;
  }
  return status;
}

/* The cell that a field gives, or -1. */
static int32_t cell_given(const maze *grid, const char *field) {
  return field ? index_of(grid, legend_cell(field)) : -1;
}

/* Lifts the mark of an end that moves, and gives where it goes; -1 if it stays. False if that is not plain.
 */
static bool lift_end(maze *grid, const char *from, const char *to, int32_t *goes) {
  int32_t was = cell_given(grid, from);
  *goes = cell_given(grid, to);
  if (was < 0 && *goes < 0)
    return from == to || (from && to && strcmp(from, to) == 0);
  if (was >= 0)
    grid->cells[was] = CELL_FLOOR;
  return was >= 0 && *goes >= 0;
}

static bool put_end(maze *grid, int32_t cell, char mark, int32_t *index) {
  if (cell < 0)
    return true;
  if (grid->cells[cell] != CELL_FLOOR)
    return false;
  grid->cells[cell] = mark;
  if (*index >= 0)
    *index = cell;
  return true;
}

maze *text_move_ends(const maze *read, const maze_legend *from, const maze_legend *to) {
  size_t size = sizeof *read + (size_t)read->rows * (size_t)read->columns + read->spelling_size;
  maze *grid = read->rests_on_ends || read->then_end ? NULL : malloc(size);
  if (!grid)
    return NULL;
  memcpy(grid, read, size);
  int32_t start, end;
  if (lift_end(grid, from->start, to->start, &start) && lift_end(grid, from->end, to->end, &end) &&
      put_end(grid, start, CELL_START, &grid->start) &&
      put_end(grid, end, kind_of(grid->kind)->end.cell, &grid->exit))
    return grid;
  maze_free(grid);
  return NULL;
}
