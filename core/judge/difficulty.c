/* A letter counts towards `min_doors` if walling up its doors makes the shortest walk longer, or leaves none.
 * Then every shortest walk enters one of them, and not only the walk that the solver happened to find. */
#include "core/judge/difficulty.h"

#include "core/solve.h"

#include <string.h>

enum { MOST_IDLE_SWAPS = 300 };

solve_goal difficulty_goal(const generate_options *options) {
  const judge_problem *problem = options->problem;
  bool has_steps = problem->has_time || problem->goal != SOLVE_DECIDE;
  return has_steps || !generate_has_difficulty(options) ? problem->goal : SOLVE_SHORTEST;
}

bool difficulty_allows_steps(const generate_options *options, int32_t steps) {
  return steps >= options->min_steps && steps <= options->max_steps;
}

static bool needs_letter(attempt *a, int letter, const char *cells, int32_t steps) {
  for (int32_t i = 0; i < a->cells; i++)
    if (cells[i] == CELL_DOOR(letter))
      a->grid->cells[i] = CELL_WALL;
  maze_limits limits = attempt_solver_limits(a);
  solve_outcome without;
  maze_status status = solve_maze(a->grid, &(solve_question){.goal = SOLVE_SHORTEST}, &limits, &without);
  memcpy(a->grid->cells, cells, (size_t)a->cells);
  return attempt_solver_returned(a, status, without.reason) &&
         (without.answer == MAZE_NO || (without.answer == MAZE_YES && without.bound > steps));
}

/* A bit for each letter whose door the walk enters. No other letter can be needed. */
static uint32_t letters_entered(const maze *grid, const char *moves) {
  uint32_t letters = 0;
  for (walk_cell at = {grid->start / grid->columns, grid->start % grid->columns}; *moves; moves++) {
    at = walk_after(at, *moves);
    char cell = grid->cells[at.row * grid->columns + at.column];
    if (cell_is_door(cell))
      letters |= UINT32_C(1) << cell_letter(cell);
  }
  return letters;
}

static bool needs_enough_doors(attempt *a, const solve_outcome *truth) {
  char *cells = attempt_alloc(a, (size_t)a->cells, 1);
  if (!cells)
    return false;
  memcpy(cells, a->grid->cells, (size_t)a->cells);
  uint32_t entered = letters_entered(a->grid, truth->moves);
  int32_t wanted = a->options->min_doors;
  for (int letter = 0; letter < CELL_LETTERS && wanted > 0 && !a->failure; letter++)
    if (entered >> letter & 1 && needs_letter(a, letter, cells, truth->steps))
      wanted--;
  budget_free(&a->budget, cells);
  return wanted == 0;
}

bool difficulty_is_met(attempt *a, const solve_outcome *truth) {
  return difficulty_allows_steps(a->options, truth->steps) &&
         (a->options->min_doors == 0 || needs_enough_doors(a, truth));
}

/* How many steps the shortest walk is from those that are allowed. INT32_MAX if that is more than `worst`, or
 * if the maze will not do for another reason. */
static int32_t steps_amiss(attempt *a, int32_t worst) {
  const generate_options *options = a->options;
  if (!judge_finish_grid(a->grid, &options->rules))
    return INT32_MAX;
  maze_limits limits = attempt_solver_limits(a);
  generated_case made = {.grid = a->grid, .time = -1};
  maze_status status = generated_case_solve(&made, SOLVE_SHORTEST, &limits);
  const solve_outcome *truth = &made.truth;
  int32_t amiss = INT32_MAX;
  if (attempt_solver_returned(a, status, truth->reason) && truth->optimal)
    amiss = truth->steps < options->min_steps ? options->min_steps - truth->steps
                                              : truth->steps - options->max_steps;
  if (amiss > worst || (amiss < INT32_MAX && options->min_doors && !needs_enough_doors(a, truth)))
    amiss = INT32_MAX;
  solve_outcome_free(&made.truth);
  return amiss;
}

/* A wall or, as often, a cell that is neither wall nor floor: the first from a random place on. */
static int32_t pick_mover(attempt *a) {
  const char *cells = a->grid->cells;
  bool wall_will_do = rng_below(&a->random, 2);
  int32_t cell = rng_below(&a->random, a->cells);
  while (cells[cell] == CELL_FLOOR || (cells[cell] == CELL_WALL && !wall_will_do))
    cell = (cell + 1) % a->cells;
  return cell;
}

static void swap_cells(maze *grid, int32_t first, int32_t second) {
  char held = grid->cells[first];
  grid->cells[first] = grid->cells[second];
  grid->cells[second] = held;
}

/* Hill climbing. A swap leaves the maze as many walls, keys and doors as it had. */
void difficulty_approach(attempt *a) {
  if (difficulty_goal(a->options) != SOLVE_SHORTEST)
    return;
  int32_t amiss = steps_amiss(a, INT32_MAX);
  for (int idle = 0; idle < MOST_IDLE_SWAPS && amiss > 0 && amiss < INT32_MAX && !a->failure; idle++) {
    int32_t mover = pick_mover(a), place = rng_below(&a->random, a->cells);
    swap_cells(a->grid, mover, place);
    int32_t now = steps_amiss(a, amiss);
    if (now < amiss)
      idle = 0;
    if (now <= amiss)
      amiss = now;
    else
      swap_cells(a->grid, mover, place);
  }
  judge_finish_grid(a->grid, &a->options->rules);
}
