/* The walk checker: the rules in a kind's row of the table, applied one step at a time. It calls nothing that
 * a solver calls, so a solver's mistake cannot hide in it. */
#include "core/walk.h"

#include "core/grid.h"
#include "core/kinds.h"
#include "core/rooms.h"
#include "core/sentence.h"
#include "core/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPLAY_SMALL_WORDS = 8 };

typedef struct {
  const maze *grid;
  const problem_kind *kind;
  maze_verdict *verdict; /* its `step` counts the steps taken */
  walk_cell at;
  uint64_t *entered; /* a bit a cell */
  uint64_t small[REPLAY_SMALL_WORDS];
  int32_t keys_held[CELL_LETTERS];
  int32_t keys[CELL_LETTERS]; /* in the maze, of the letters whose bit is set in `counted` */
  uint32_t counted;
} replay;

static bool replay_fault(replay *r, maze_fault fault, const char *format, ...) SENTENCE_FORMAT(3);

static bool replay_fault(replay *r, maze_fault fault, const char *format, ...) {
  r->verdict->fault = fault;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(r->verdict->detail, sizeof r->verdict->detail, format, arguments);
  va_end(arguments);
  return false;
}

static bool replay_has_entered(const replay *r, int32_t cell) {
  return r->entered[(uint32_t)cell / 64] >> (uint32_t)cell % 64 & 1;
}

static void replay_mark(replay *r, int32_t cell) {
  r->entered[(uint32_t)cell / 64] |= UINT64_C(1) << (uint32_t)cell % 64;
}

static bool replay_open(replay *r, const maze *grid, maze_verdict *verdict) {
  *r = (replay){
      .grid = grid, .kind = kind_of(grid->kind), .verdict = verdict, .at = grid_place(grid, grid->start)};
  size_t cells = (size_t)grid->rows * (size_t)grid->columns, words = (cells + 63) / 64;
  r->entered = words <= REPLAY_SMALL_WORDS ? r->small : calloc(words, sizeof *r->entered);
  if (!r->entered)
    return false;
  replay_mark(r, grid->start);
  return true;
}

/* Counted only when a rule asks, so that a short walk through a large maze is checked quickly. */
static int32_t replay_key_count(replay *r, int letter) {
  if (r->counted >> letter & 1)
    return r->keys[letter];
  r->counted |= UINT32_C(1) << letter;
  const char *end = r->grid->cells + r->grid->rows * r->grid->columns;
  for (const char *at = r->grid->cells; (at = memchr(at, CELL_KEY(letter), (size_t)(end - at))); at++)
    r->keys[letter]++;
  return r->keys[letter];
}

static void replay_close(replay *r) {
  if (r->entered != r->small)
    free(r->entered);
}

/* The first key of a letter that the walk has not picked up. There must be one. */
static walk_cell replay_missing_key(const replay *r, int letter) {
  int32_t key = 0;
  while (r->grid->cells[key] != CELL_KEY(letter) || replay_has_entered(r, key))
    key++;
  return grid_place(r->grid, key);
}

static bool replay_door(replay *r, char door) {
  int32_t keys = replay_key_count(r, cell_letter(door)), held = r->keys_held[cell_letter(door)],
          step = r->verdict->step;
  bool any = r->grid->unlock == UNLOCK_ANY;
  if (held > 0 && (any || held == keys))
    return true;
  symbol name = grid_symbol(r->grid, door);
  if (keys == 0)
    return replay_fault(r, MAZE_FAULT_LOCKED,
                        "Step %d enters door %s at [%d,%d], which has no key and stays shut.", step,
                        name.text, r->at.row, r->at.column);
  walk_cell key = replay_missing_key(r, cell_letter(door));
  return replay_fault(
      r, MAZE_FAULT_LOCKED,
      "Step %d enters door %s at [%d,%d] with %d of its %d key%s: it needs %sthe one at [%d,%d].", step,
      name.text, r->at.row, r->at.column, held, keys, sentence_plural((size_t)keys),
      any && keys > 1 ? "any of them, such as " : "", key.row, key.column);
}

/* Takes one step, to a cell next to the last. */
static inline bool replay_step(replay *r, walk_cell to) {
  const maze *grid = r->grid;
  int32_t step = ++r->verdict->step;
  walk_cell from = r->at;
  r->at = to;
  if (to.row < 0 || to.row >= grid_height(grid) || to.column < 0 || to.column >= grid_width(grid))
    return replay_fault(r, MAZE_FAULT_OUTSIDE, "Step %d goes to [%d,%d], outside the %d x %d grid.", step,
                        to.row, to.column, grid_height(grid), grid_width(grid));
  int32_t cell = grid_cell_at(grid, to);
  if (grid->rooms && grid->cells[(grid_cell_at(grid, from) + cell) / 2] == CELL_WALL)
    return replay_fault(r, MAZE_FAULT_WALL, "Step %d goes through the wall between [%d,%d] and [%d,%d].",
                        step, from.row, from.column, to.row, to.column);
  char content = grid->cells[cell];
  if (content == CELL_WALL)
    return replay_fault(r, MAZE_FAULT_WALL, "Step %d enters the wall at [%d,%d].", step, to.row, to.column);
  if (replay_has_entered(r, cell))
    return r->kind->revisits ||
           replay_fault(r, MAZE_FAULT_REVISIT, "Step %d enters [%d,%d], where the walk has already been.",
                        step, to.row, to.column);
  replay_mark(r, cell);
  if (!r->kind->key_letters)
    return true;
  if (cell_is_key(content))
    r->keys_held[cell_letter(content)]++;
  return !cell_is_door(content) || replay_door(r, content);
}

static bool replay_holds_every_key(replay *r) {
  int32_t left = 0;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    left += replay_key_count(r, letter) - r->keys_held[letter];
  if (left == 0)
    return true;
  int letter = 0;
  while (r->keys_held[letter] == r->keys[letter])
    letter++;
  walk_cell key = replay_missing_key(r, letter);
  return replay_fault(r, MAZE_FAULT_WRONG_END,
                      "The walk ends with %d key%s still to pick up: %s%s at [%d,%d].", left,
                      sentence_plural((size_t)left), left > 1 ? "one is " : "",
                      grid_symbol(r->grid, CELL_KEY(letter)).text, key.row, key.column);
}

static void replay_end(replay *r, int32_t time) {
  const maze *grid = r->grid;
  if (grid->goal == GOAL_KEYS && (!replay_holds_every_key(r) || !grid->then_end))
    return;
  const char *end = grid->then_end ? "end" : r->kind->end.name;
  bool arrived = grid_is_end(grid, grid_cell_at(grid, r->at));
  if (!arrived && grid->exit < 0)
    replay_fault(r, MAZE_FAULT_WRONG_END, "The walk ends at [%d,%d], where there is no %s.", r->at.row,
                 r->at.column, end);
  else if (!arrived)
    replay_fault(r, MAZE_FAULT_WRONG_END, "The walk ends at [%d,%d], but the %s is at [%d,%d].", r->at.row,
                 r->at.column, end, grid_place(grid, grid->exit).row, grid_place(grid, grid->exit).column);
  else if (r->kind->timed && r->verdict->step != time)
    replay_fault(r, MAZE_FAULT_WRONG_TIME, "The walk reaches the %s on step %d, but the time is %d.", end,
                 r->verdict->step, time);
}

/* Clears the verdict. False for a walk whose steps it could not count. */
static bool verdict_open(maze_verdict *verdict, size_t steps) {
  verdict->fault = MAZE_FAULT_NONE;
  verdict->step = 0;
  verdict->detail[0] = '\0';
  if (steps > INT32_MAX)
    snprintf(verdict->detail, sizeof verdict->detail, "A walk may have at most %d steps.", INT32_MAX);
  return steps <= INT32_MAX;
}

bool walk_is_spelled_right(const char *moves, size_t count, maze_verdict *verdict) {
  static const bool is_move[256] = {['U'] = true, ['D'] = true, ['L'] = true, ['R'] = true};
  for (size_t i = 0; i < count; i++)
    if (!is_move[(uint8_t)moves[i]]) {
      char name[UTF8_NAME_SIZE];
      utf8_name(moves + i, moves + count, name);
      verdict->step = (int32_t)i + 1;
      snprintf(verdict->detail, sizeof verdict->detail, "Move %d is %s, but the moves are U, D, L and R.",
               verdict->step, name);
      return false;
    }
  return true;
}

maze_status walk_check_moves(const maze *grid, int32_t time, const char *moves, size_t count,
                             maze_verdict *verdict) {
  if (!verdict_open(verdict, count) || !walk_is_spelled_right(moves, count, verdict))
    return MAZE_BAD_INPUT;
  replay r;
  if (!replay_open(&r, grid, verdict))
    return MAZE_OUT_OF_MEMORY;
  bool legal = true;
  for (size_t i = 0; legal && i < count; i++)
    legal = replay_step(&r, walk_after(r.at, moves[i]));
  if (legal)
    replay_end(&r, time);
  replay_close(&r);
  return MAZE_OK;
}

static bool replay_first_cell(replay *r, const walk_cell *path, size_t count) {
  if (count == 0)
    return replay_fault(r, MAZE_FAULT_WRONG_START,
                        "The path is empty, but it must begin at the start, [%d,%d].", r->at.row,
                        r->at.column);
  if (path->row != r->at.row || path->column != r->at.column)
    return replay_fault(
        r, MAZE_FAULT_WRONG_START,
        "The path begins at [%d,%d], but the start is at [%d,%d]; a cell is [row,column], from 0.", path->row,
        path->column, r->at.row, r->at.column);
  return true;
}

static bool replay_next_cell(replay *r, walk_cell to) {
  long long distance = llabs((long long)to.row - r->at.row) + llabs((long long)to.column - r->at.column);
  if (distance == 1)
    return replay_step(r, to);
  int32_t step = ++r->verdict->step;
  if (distance == 0)
    return replay_fault(r, MAZE_FAULT_NOT_ADJACENT, "Step %d stays at [%d,%d], but a walk cannot wait.", step,
                        to.row, to.column);
  return replay_fault(r, MAZE_FAULT_NOT_ADJACENT,
                      "Step %d goes from [%d,%d] to [%d,%d], which is not next to it.", step, r->at.row,
                      r->at.column, to.row, to.column);
}

maze_status walk_check_path(const maze *grid, int32_t time, const walk_cell *path, size_t count,
                            maze_verdict *verdict) {
  if (!verdict_open(verdict, count ? count - 1 : 0))
    return MAZE_BAD_INPUT;
  replay r;
  if (!replay_open(&r, grid, verdict))
    return MAZE_OUT_OF_MEMORY;
  bool legal = replay_first_cell(&r, path, count);
  for (size_t i = 1; legal && i < count; i++)
    legal = replay_next_cell(&r, path[i]);
  if (legal)
    replay_end(&r, time);
  replay_close(&r);
  return MAZE_OK;
}

maze_status maze_verify(const maze *grid, int32_t time, const char *moves, maze_verdict *verdict) {
  return walk_check_moves(grid, time, moves, strlen(moves), verdict);
}
