#include "core/judge/attempt.h"

#include <string.h>

enum {
  SMALL_SIDE = 3,
  LEAST_SOLVER_WORK = 1000000,
  JURY_WORK_FACTOR = 30,     /* where a scored problem's walk is kept though it is not proved the best */
  WORK_PER_SOLVED_CELL = 50, /* a guess, since a solver that finishes does not say what it spent */
};

static generate_status failure_for(maze_reason reason) {
  if (reason == MAZE_REASON_TIMEOUT)
    return GENERATE_TIMEOUT;
  return reason == MAZE_REASON_WORK ? GENERATE_WORK : GENERATE_MEMORY;
}

bool attempt_spend(attempt *a, uint64_t work) {
  if (!budget_spend(&a->budget, work))
    a->failure = failure_for(a->budget.stopped);
  return !a->failure;
}

void *attempt_alloc(attempt *a, size_t count, size_t size) {
  void *block = budget_zalloc(&a->budget, count, size);
  if (!block)
    a->failure = GENERATE_MEMORY;
  return block;
}

/* Large sides are the likelier, since that is where solutions fail. */
static int32_t pick_side(attempt *a, int32_t fixed, size_choice size) {
  int32_t most = a->options->max_side;
  if (fixed || size == SIZE_LARGEST)
    return fixed ? fixed : most;
  if (size == SIZE_SMALL)
    return attempt_between(a, INPUT_MIN_SIDE, most < SMALL_SIDE ? most : SMALL_SIDE);
  return rng_below(&a->random, 3) ? attempt_between(a, INPUT_MIN_SIDE, most) : most;
}

bool attempt_begin(attempt *a, size_choice size) {
  int32_t rows = pick_side(a, a->options->rows, size);
  int32_t columns = pick_side(a, a->options->columns, size);
  if (grid_alloc(a->options->problem->kind, (size_t)rows, (size_t)columns, 0, &a->grid, NULL) != MAZE_OK) {
    a->failure = GENERATE_MEMORY;
    return false;
  }
  a->cells = rows * columns;
  a->time = -1;
  memset(a->grid->cells, CELL_FLOOR, (size_t)a->cells);
  return attempt_spend(a, (uint64_t)a->cells);
}

int32_t attempt_walls(attempt *a, int32_t least_percent, int32_t most_percent) {
  int64_t percent = a->options->wall_percent;
  if (percent == GENERATE_ANY_WALLS)
    percent = attempt_between(a, least_percent, most_percent);
  int32_t walls = (int32_t)((a->cells * percent + 50) / 100);
  return walls < a->cells - 2 ? walls : a->cells - 2;
}

/* Selection sampling: each floor cell in turn is taken with the chance that leaves every choice equally
 * likely. */
bool attempt_scatter(attempt *a, char cell, int32_t count) {
  char *cells = a->grid->cells;
  int32_t floor = 0;
  for (int32_t i = 0; i < a->cells; i++)
    floor += cells[i] == CELL_FLOOR;
  if (count < 0 || count > floor)
    return false;
  for (int32_t i = 0; count; i++)
    if (cells[i] == CELL_FLOOR && rng_below(&a->random, floor--) < count) {
      cells[i] = cell;
      count--;
    }
  return attempt_spend(a, (uint64_t)a->cells);
}

static uint64_t solver_work(const attempt *a) {
  uint64_t work = LEAST_SOLVER_WORK + a->effort * (uint64_t)a->cells;
  return a->options->problem->scored ? JURY_WORK_FACTOR * work : work;
}

static bool solver_should_stop(void *context) {
  const maze_limits *limits = &((const attempt *)context)->budget.limits;
  return limits->should_stop && limits->should_stop(limits->context);
}

/* A solver that is refused memory goes on by other means, and might settle other times within its cap. The
 * data must not depend on that, so any refusal fails the case. */
static bool solver_reserve_memory(void *context, ptrdiff_t bytes) {
  attempt *a = context;
  const maze_limits *limits = &a->budget.limits;
  bool fits = bytes < 0 || !limits->memory_bytes || (size_t)bytes <= limits->memory_bytes - a->solver_memory;
  bool granted =
      fits && (!limits->reserve_memory || limits->reserve_memory(limits->context, bytes) || bytes < 0);
  if (granted)
    a->solver_memory += (size_t)bytes;
  else
    a->failure = GENERATE_MEMORY;
  return granted;
}

maze_limits attempt_solver_limits(attempt *a) {
  uint64_t most = a->budget.limits.work, left = most > a->budget.work ? most - a->budget.work : 1;
  return (maze_limits){.work = most && left < solver_work(a) ? left : solver_work(a),
                       .should_stop = solver_should_stop,
                       .reserve_memory = solver_reserve_memory,
                       .context = a};
}

bool attempt_solver_returned(attempt *a, maze_status status, maze_reason reason) {
  if (status != MAZE_OK)
    a->failure = status == MAZE_OUT_OF_MEMORY ? GENERATE_MEMORY : GENERATE_INTERNAL_ERROR;
  else if (reason == MAZE_REASON_TIMEOUT || reason == MAZE_REASON_MEMORY)
    a->failure = failure_for(reason);
  else if (reason == MAZE_REASON_WORK)
    attempt_spend(a, solver_work(a));
  else
    attempt_spend(a, WORK_PER_SOLVED_CELL * (uint64_t)a->cells);
  return !a->failure;
}
