/* Every walk between rooms makes each of its moves twice in the doubled grid, so its steps there are even.
 * The solvers' own sentences count in that grid, so each is written anew from what the outcome holds. */
#include "core/rooms_solve.h"

#include "core/exact/reasons.h"
#include "core/kinds.h"
#include "core/rooms.h"

#include <stdio.h>
#include <stdlib.h>

/* -1, for none, stays. */
static int32_t halve(int32_t steps) {
  return steps < 0 ? steps : steps / 2;
}

/* The longest that an exact-time walk could be, by the number of rooms and the colours of its ends. */
static int32_t most_steps(const maze *grid) {
  walk_cell start = grid_place(grid, grid->start), exit = grid_place(grid, grid->exit);
  int32_t most = grid_height(grid) * grid_width(grid) - 1;
  return most - (most + start.row + start.column + exit.row + exit.column) % 2;
}

/* A bound of the doubled grid may be one that no walk among rooms could meet, so it moves towards the walks.
 */
static int32_t halve_bound(const maze *grid, solve_goal goal, int32_t bound) {
  if (bound < 0 || goal == SOLVE_SHORTEST || !kind_of(grid->kind)->timed)
    return halve(bound < 0 ? bound : bound + 1);
  int32_t most = most_steps(grid), half = bound / 2;
  return half >= most ? most : half - (most - half) % 2;
}

/* The solvers walk from mark to mark, so they never turn back between two rooms. */
static void halve_moves(const char *moves, int32_t room_steps, char *out) {
  for (int32_t step = 0; step < room_steps; step++)
    out[step] = moves[2 * (size_t)step];
}

typedef struct {
  const maze *grid;
  const solve_question *asked;
  solve_question doubled;
  char *moves;
} translation;

/* A report is passed over if there is no memory for its moves. */
static void report_in_rooms(void *its_translation, const solve_progress *doubled) {
  translation *t = its_translation;
  solve_progress progress = *doubled;
  progress.steps = halve(doubled->steps);
  progress.bound = halve_bound(t->grid, t->asked->goal, doubled->bound);
  if (doubled->moves && progress.steps > 0) {
    char *moves = realloc(t->moves, (size_t)progress.steps);
    if (!moves)
      return;
    halve_moves(doubled->moves, progress.steps, moves);
    progress.moves = t->moves = moves;
  }
  t->asked->on_progress(t->asked->context, &progress);
}

static void translation_open(translation *t, const maze *grid, const solve_question *question) {
  *t = (translation){grid, question, *question, NULL};
  t->doubled.on_progress = question->on_progress ? report_in_rooms : NULL;
  t->doubled.context = t;
}

/* The methods' own phrases count in the doubled grid. */
static void translation_close(translation *t) {
  solve_statistics *statistics = t->asked->statistics;
  for (size_t i = 0; statistics && i < statistics->count; i++)
    statistics->methods[i].result[0] = '\0';
  free(t->moves);
}

static void explain_no_way(const maze *grid, solve_outcome *outcome) {
  const walk_cell *cells = outcome->cells;
  char *detail = outcome->detail;
  if (outcome->reason == MAZE_REASON_LOCKED) {
    symbol door = grid_symbol(grid, grid->cells[grid_cell_at(grid, cells[0])]);
    int size = snprintf(detail, MAZE_DETAIL_SIZE, "The way is locked: door %s at [%d,%d] ", door.text,
                        cells[0].row, cells[0].column);
    if (outcome->cell_count < 2)
      snprintf(detail + size, MAZE_DETAIL_SIZE - (size_t)size, "has no key in the maze.");
    else
      snprintf(detail + size, MAZE_DETAIL_SIZE - (size_t)size,
               "lacks the key at [%d,%d], which cannot be reached.", cells[1].row, cells[1].column);
  } else if (outcome->cell_count) {
    snprintf(detail, MAZE_DETAIL_SIZE, "Walls cut the %s at [%d,%d] off from the start.",
             grid->goal == GOAL_KEYS ? "key" : kind_of(grid->kind)->end.name, cells[0].row, cells[0].column);
  } else {
    snprintf(detail, MAZE_DETAIL_SIZE, "Even with every door open, walls cut the start off from every %s.",
             grid->then_end ? "end" : "treasure");
  }
}

static void explain(const maze *grid, const solve_question *question, solve_outcome *outcome) {
  maze_reason reason = outcome->reason;
  if (reason == MAZE_REASON_NONE)
    return;
  if (reason == MAZE_REASON_UNREACHABLE || reason == MAZE_REASON_LOCKED)
    explain_no_way(grid, outcome);
  else if (outcome->answer == MAZE_NO)
    snprintf(outcome->detail, MAZE_DETAIL_SIZE, "The search has proved that no walk takes exactly %d steps.",
             question->time);
  else if (outcome->answer == MAZE_YES)
    snprintf(outcome->detail, MAZE_DETAIL_SIZE,
             "This is the %s walk found %s. It takes %d steps, and none can take %s than %d.",
             question->goal == SOLVE_LONGEST ? "longest" : "shortest", sentence_limit(reason), outcome->steps,
             question->goal == SOLVE_LONGEST ? "more" : "fewer", outcome->bound);
  else if (outcome->longest_found >= 0 && question->goal == SOLVE_DECIDE)
    admit_undecided(question->time, outcome->longest_found, outcome->bound, reason, outcome);
  else
    snprintf(outcome->detail, MAZE_DETAIL_SIZE, "No walk was found or ruled out %s.", sentence_limit(reason));
}

static void solve_doubled(kind_solver *solve, const maze *grid, const solve_question *question, budget *b,
                          solve_outcome *outcome) {
  translation t;
  translation_open(&t, grid, question);
  if (kind_of(grid->kind)->timed && question->goal == SOLVE_DECIDE)
    t.doubled.time = 2 * question->time;
  solve(grid, &t.doubled, b, outcome);
  translation_close(&t);
  outcome->steps /= 2;
  outcome->bound = halve_bound(grid, question->goal, outcome->bound);
  outcome->longest_found = halve(outcome->longest_found);
  if (outcome->moves) {
    halve_moves(outcome->moves, outcome->steps, outcome->moves);
    outcome->moves[outcome->steps] = '\0';
  }
  for (walk_cell *cell = outcome->cells; cell < outcome->cells + outcome->cell_count; cell++)
    *cell = grid_place(grid, cell->row * grid->columns + cell->column);
  /* The bound may now be met. */
  if (outcome->answer == MAZE_YES && question->goal != SOLVE_DECIDE && outcome->steps == outcome->bound) {
    outcome->reason = MAZE_REASON_NONE;
    outcome->detail[0] = '\0';
  }
  explain(grid, question, outcome);
}

static int32_t count_open_rooms(const maze *grid) {
  int32_t count = 0;
  for (int32_t row = 0; row < grid_height(grid); row++)
    for (int32_t column = 0; column < grid_width(grid); column++)
      count += grid->cells[grid_cell_at(grid, (walk_cell){row, column})] != CELL_WALL;
  return count;
}

void rooms_solve(kind_solver *solve, const maze *grid, const solve_question *question, budget *b,
                 solve_outcome *outcome) {
  /* The cheap reasons for a NO are other ones in the doubled grid, so they are given here. They also leave
   * only times that can be doubled without overflow. */
  if (kind_of(grid->kind)->timed && question->goal == SOLVE_DECIDE) {
    solve_outcome shortest = *outcome;
    solve_doubled(solve, grid, &(solve_question){.goal = SOLVE_SHORTEST}, b, &shortest);
    free(shortest.moves);
    if (shortest.answer != MAZE_YES) {
      *outcome = shortest;
      return;
    }
    if (refute_by_distance(grid, question->time, shortest.steps, count_open_rooms(grid), outcome))
      return;
  }
  solve_doubled(solve, grid, question, b, outcome);
}

/* Keeps the times that a walk among rooms could take, and joins the ranges that then meet. */
static size_t halve_ranges(maze_range *ranges, size_t count, int32_t step, int32_t most) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    int32_t first = (ranges[i].first + (ranges[i].first % 4 == most % 2 * 2 ? 0 : step)) / 2;
    int32_t last = ranges[i].last;
    while (last > 2 * most || (last >= 0 && last % 4 != most % 2 * 2))
      last -= step;
    last = halve(last);
    if (first > last)
      continue;
    if (kept && step % 4 && ranges[kept - 1].last + step == first)
      ranges[kept - 1].last = last;
    else
      ranges[kept++] = (maze_range){first, last};
  }
  return kept;
}

maze_status rooms_list_times(times_lister *list, const maze *grid, const solve_question *question,
                             const maze_limits *limits, solve_time_table *table) {
  translation t;
  translation_open(&t, grid, question);
  maze_status status = list(grid, &t.doubled, limits, table);
  translation_close(&t);
  if (status != MAZE_OK)
    return status;
  int32_t most = most_steps(grid);
  maze_time_list *times = &table->times;
  times->feasible_count = halve_ranges(times->feasible, times->feasible_count, table->step, most);
  times->undecided_count = halve_ranges(times->undecided, times->undecided_count, table->step, most);
  if (!times->undecided_count)
    times->reason = MAZE_REASON_NONE;
  if (table->step % 4 == 0)
    table->step /= 2;
  table->shortest = halve(table->shortest);
  table->longest = halve(table->longest);
  return MAZE_OK;
}
