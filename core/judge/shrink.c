/* Delta debugging: take something away, and keep the change if the program still fails. Large pieces go
 * first, since a trial is dear. Every change lowers the number of cases, of cells, of keys and doors or of
 * walls, or the time, and raises none that comes earlier in this list, so it ends.
 *
 * A smaller maze may show the fault only at another time. Trying them all takes many trials, so that waits
 * until nothing else helps. */
#include "core/judge/shrink.h"

#include "core/random.h"
#include "core/solve.h"

#include <stdlib.h>
#include <string.h>

enum { PASSES_REMEMBERED = 1024 };

typedef struct {
  const generate_options *options;
  generated_case *cases, *spare;
  size_t count;
  trial_function *trial;
  void *context;
  bool any_time, shrunk, stopped;
  uint64_t passed[PASSES_REMEMBERED]; /* digests of inputs, since many cuts give the same one */
} shrinker;

static uint64_t digest_of(const generated_case *cases, size_t count) {
  uint64_t digest = 0;
  for (const generated_case *one = cases; one < cases + count; one++)
    digest = rng_next(&(rng){digest ^ case_digest(one->grid, one->time)});
  return digest;
}

static bool still_fails(shrinker *s, const generated_case *cases, size_t count) {
  uint64_t digest = digest_of(cases, count), *passed = &s->passed[digest % PASSES_REMEMBERED];
  if (s->stopped || *passed == digest)
    return false;
  trial_outcome outcome = s->trial(s->context, cases, count);
  *passed = outcome == TRIAL_PASSED ? digest : *passed;
  s->stopped = outcome == TRIAL_STOPPED;
  s->shrunk |= outcome == TRIAL_FAILED;
  return outcome == TRIAL_FAILED;
}

static void try_without_cases(shrinker *s, size_t first, size_t taken) {
  size_t left = s->count - taken;
  for (size_t i = 0; i < left; i++)
    s->spare[i] = s->cases[i < first ? i : i + taken];
  if (!left || !still_fails(s, s->spare, left))
    return;
  for (size_t i = first; i < first + taken; i++)
    generated_case_free(&s->cases[i]);
  memcpy(s->cases, s->spare, left * sizeof *s->cases);
  s->count = left;
}

/* From the end, since what follows a fault cannot have caused it. */
static void shrink_list(shrinker *s) {
  for (size_t piece = s->count; piece > 1;) {
    piece = (piece + 1) / 2;
    for (size_t end = s->count; end > 0; end -= piece < end ? piece : end)
      try_without_cases(s, piece < end ? end - piece : 0, piece < end ? piece : end);
  }
}

/* Puts this maze and time in the place of case `index`, if the program fails with them. */
static bool try_case(shrinker *s, size_t index, maze *grid, int32_t time) {
  generated_case old = s->cases[index], *tried = &s->cases[index];
  *tried = (generated_case){.grid = grid, .time = time};
  s->stopped |= generated_case_solve(tried, s->options->problem->goal, NULL) != MAZE_OK ||
                (tried->truth.answer != MAZE_NO && tried->truth.reason);
  if (!still_fails(s, s->cases, s->count)) {
    solve_outcome_free(&tried->truth);
    s->cases[index] = old;
    return false;
  }
  old.grid = old.grid == grid ? NULL : old.grid;
  generated_case_free(&old);
  return true;
}

/* Tries the times below `end`, but for the present one. */
static bool try_other_times(shrinker *s, size_t index, maze *grid, int32_t end) {
  int32_t most = s->options->problem->limits.max_time;
  for (int32_t time = 1; time < end && time <= most && !s->stopped; time++)
    if (time != s->cases[index].time && try_case(s, index, grid, time))
      return true;
  return false;
}

/* Takes `grid` over. A door that has lost its last key stays shut, so it becomes a wall. */
static bool try_maze(shrinker *s, size_t index, maze *grid) {
  if (!grid)
    return false;
  int32_t cells = grid->rows * grid->columns;
  for (int32_t i = 0; i < cells; i++)
    if (cell_is_door(grid->cells[i]) && grid_find(grid, CELL_KEY(cell_letter(grid->cells[i])), 0) < 0)
      grid->cells[i] = CELL_WALL;
  bool kept = judge_finish_grid(grid, &s->options->rules) &&
              (try_case(s, index, grid, s->cases[index].time) ||
               (s->any_time && try_other_times(s, index, grid, cells + 2)));
  if (!kept)
    maze_free(grid);
  return kept;
}

typedef struct {
  int32_t first, count;
} line_range;

/* An unfinished copy without these rows and columns; NULL if it would be too small. */
static maze *copy_without(shrinker *s, const maze *grid, line_range rows, line_range columns) {
  int32_t height = grid->rows - rows.count, width = grid->columns - columns.count;
  maze *copy = NULL;
  if (height >= INPUT_MIN_SIDE && width >= INPUT_MIN_SIDE)
    s->stopped |= grid_alloc(grid->kind, (size_t)height, (size_t)width, 0, &copy, NULL) != MAZE_OK;
  for (int32_t i = 0; copy && i < height * width; i++) {
    int32_t row = i / width, column = i % width;
    row += row < rows.first ? 0 : rows.count;
    column += column < columns.first ? 0 : columns.count;
    copy->cells[i] = grid->cells[row * grid->columns + column];
  }
  return copy;
}

static void shrink_side(shrinker *s, size_t index, bool of_rows) {
  const line_range none = {0};
  const maze *grid = s->cases[index].grid;
  for (int32_t piece = (of_rows ? grid->rows : grid->columns) / 2; piece > 0; piece /= 2)
    for (line_range cut = {0, piece}; cut.first + piece <= (of_rows ? grid->rows : grid->columns);) {
      if (!try_maze(s, index, copy_without(s, grid, of_rows ? cut : none, of_rows ? none : cut)))
        cut.first += piece;
      grid = s->cases[index].grid;
    }
}

/* Makes floor of each cell in turn; the start and the goal are needed, so judge_finish_grid refuses those. */
static void shrink_cells(shrinker *s, size_t index) {
  const line_range none = {0};
  for (int32_t i = 0; i < s->cases[index].grid->rows * s->cases[index].grid->columns; i++) {
    const maze *grid = s->cases[index].grid;
    maze *copy = grid->cells[i] == CELL_FLOOR ? NULL : copy_without(s, grid, none, none);
    if (copy)
      copy->cells[i] = CELL_FLOOR;
    try_maze(s, index, copy);
  }
}

/* A large maze has many cells and few lines, so the cells wait until no line will go. */
static void shrink_once(shrinker *s) {
  shrink_list(s);
  for (size_t i = 0; i < s->count; i++) {
    shrink_side(s, i, true);
    shrink_side(s, i, false);
    try_other_times(s, i, s->cases[i].grid, s->cases[i].time);
  }
  for (size_t i = 0, count = s->shrunk ? 0 : s->count; i < count; i++)
    shrink_cells(s, i);
}

bool shrink_cases(const generate_options *options, generated_case *cases, size_t *count,
                  trial_function *trial, void *context) {
  shrinker s = {options, cases, malloc(*count * sizeof *cases), *count, trial, context, .stopped = false};
  bool timed = options->problem->has_time;
  s.stopped = !s.spare;
  for (bool done = false; !done && !s.stopped;) {
    s.shrunk = false;
    shrink_once(&s);
    done = !s.shrunk && s.any_time == timed;
    s.any_time = timed && !s.shrunk;
  }
  free(s.spare);
  *count = s.count;
  return !s.stopped;
}
