/* Lists every feasible time of a maze. */
#include "core/exact/search.h"
#include "core/grid.h"
#include "core/rooms_solve.h"

#include <stdlib.h>

/* Counts the runs of one answer in steps of `step`, and writes them if given room. */
static size_t runs_of(const knowledge *known, maze_answer answer, int32_t step, maze_range *runs) {
  size_t count = 0;
  bool joins = false;
  for (int32_t time = known->maze->shortest, i = 0; time <= known->bound; time += known->maze->period, i++) {
    bool within = known->answers[i] == answer;
    count += within && !joins;
    if (within && runs)
      runs[count - 1] = (maze_range){joins ? runs[count - 1].first : time, time};
    joins = within && step == known->maze->period;
  }
  return count;
}

static bool list_known(const knowledge *known, bool compact, solve_time_table *table) {
  maze_time_list *times = &table->times;
  int32_t step = compact ? known->maze->period : 2;
  times->feasible = malloc((runs_of(known, MAZE_YES, step, NULL) + 1) * sizeof(maze_range));
  times->undecided = malloc((runs_of(known, MAZE_UNKNOWN, step, NULL) + 1) * sizeof(maze_range));
  if (!times->feasible || !times->undecided) {
    maze_time_list_free(times);
    return false;
  }
  times->feasible_count = runs_of(known, MAZE_YES, step, times->feasible);
  times->undecided_count = runs_of(known, MAZE_UNKNOWN, step, times->undecided);
  table->step = step;
  table->shortest = known->maze->shortest;
  table->longest = known->longest;
  return true;
}

static maze_status search_and_list(const maze *grid, const reduction *m, const solve_question *question,
                                   budget *b, solve_time_table *table) {
  knowledge known;
  maze_status status = MAZE_OUT_OF_MEMORY;
  if (knowledge_init(&known, grid, m, GOAL_EVERY_TIME, 0, b)) {
    search_run(search_methods, &known, question, b);
    if (known.contradicted)
      status = MAZE_INTERNAL_ERROR;
    else if (list_known(&known, question->compact, table))
      status = MAZE_OK;
  }
  knowledge_free(&known, b);
  return status;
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

static maze_status list_times(const maze *grid, const solve_question *question, const maze_limits *limits,
                              solve_time_table *table) {
  *table = (solve_time_table){.step = 2, .shortest = -1, .longest = -1};
  if (question->statistics)
    question->statistics->count = 0;
  if (grid->kind != MAZE_EXACT_TIME)
    return MAZE_BAD_INPUT;
  budget b = budget_open(limits);
  b.runner = question->runner;
  reduction m;
  maze_status status = MAZE_OUT_OF_MEMORY;
  if (search_reduce(&m, grid, question, &b))
    status = m.shortest < 0 ? MAZE_OK : search_and_list(grid, &m, question, &b, table);
  reduction_free(&m, &b);
  if (status == MAZE_INTERNAL_ERROR)
    return status;
  bool listed = status == MAZE_OK;
  if (!listed && !list_nothing(grid, &table->times))
    return MAZE_OUT_OF_MEMORY;
  if (table->times.undecided_count)
    table->times.reason = listed ? search_failure(&b) : budget_failure(&b);
  return MAZE_OK;
}

maze_status solve_times(const maze *grid, const solve_question *question, const maze_limits *limits,
                        solve_time_table *table) {
  if (grid->rooms)
    return rooms_list_times(list_times, grid, question, limits, table);
  return list_times(grid, question, limits, table);
}

maze_status maze_times(const maze *grid, const maze_limits *limits, maze_time_list *times) {
  return maze_times_on(NULL, grid, limits, times);
}

maze_status maze_times_on(const maze_runner *runner, const maze *grid, const maze_limits *limits,
                          maze_time_list *times) {
  solve_time_table table;
  maze_status status = solve_times(grid, &(solve_question){.runner = runner}, limits, &table);
  *times = table.times;
  return status;
}

void maze_time_list_free(maze_time_list *times) {
  free(times->feasible);
  free(times->undecided);
  *times = (maze_time_list){0};
}
