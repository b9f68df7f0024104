/* Lists every feasible time of a maze. */
#include "core/exact/bitboard.h"
#include "core/exact/census.h"
#include "core/exact/exact.h"
#include "core/grid.h"

#include <stdlib.h>

/* A grid that fits a bitboard is quickest asked about each time in turn. */
static void ask_one_by_one(const maze *grid, ledger *l, budget *b) {
  for (int32_t time = l->open.first; time <= l->open.last && !b->stopped; time += 2) {
    solve_outcome result = {0};
    exact_solve(grid, &(solve_question){.time = time}, b, &result);
    if (result.answer != MAZE_UNKNOWN)
      ledger_settle(l, time, result.answer == MAZE_YES);
    free(result.moves);
  }
}

static bool list_reduced(const maze *grid, const reduction *m, budget *b, maze_time_list *times) {
  ledger l;
  if (!ledger_open(&l, m, b))
    return false;
  bitboard board;
  if (bitboard_from_grid(&board, grid))
    ask_one_by_one(grid, &l, b);
  else
    census_take(m, &l, b);
  bool listed = ledger_list(&l, times);
  ledger_free(&l, b);
  return listed;
}

/* With nothing known, every time of the right parity that the cells could hold is open. */
static bool list_nothing(const maze *grid, maze_time_list *times) {
  int32_t apart = abs(grid->start / grid->columns - grid->exit / grid->columns) +
                  abs(grid->start % grid->columns - grid->exit % grid->columns);
  int32_t most = grid->rows * grid->columns - 1;
  times->undecided = malloc(sizeof *times->undecided);
  if (times->undecided)
    times->undecided[times->undecided_count++] = (maze_range){apart, most - (most - apart) % 2};
  return times->undecided;
}

maze_status maze_times(const maze *grid, const maze_limits *limits, maze_time_list *times) {
  *times = (maze_time_list){0};
  if (grid->kind != MAZE_EXACT_TIME)
    return MAZE_BAD_INPUT;
  budget b = budget_open(limits);
  reduction m;
  bool listed = reduce(&m, grid, &b) && (m.shortest < 0 || list_reduced(grid, &m, &b, times));
  reduction_free(&m, &b);
  if (!listed && !list_nothing(grid, times))
    return MAZE_OUT_OF_MEMORY;
  times->reason = times->undecided_count ? budget_failure(&b) : MAZE_REASON_NONE;
  return MAZE_OK;
}

maze_status solve_times(const maze *grid, const solve_question *question, const maze_limits *limits,
                        solve_time_table *table) {
  (void)question;
  *table = (solve_time_table){.shortest = -1, .longest = -1, .step = 2};
  maze_status status = maze_times(grid, limits, &table->times);
  if (table->times.feasible_count) {
    table->shortest = table->times.feasible[0].first;
    table->longest = table->times.feasible[table->times.feasible_count - 1].last;
  }
  return status;
}

void maze_time_list_free(maze_time_list *times) {
  free(times->feasible);
  free(times->undecided);
  *times = (maze_time_list){0};
}
