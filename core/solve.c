/* The way in to the solvers, and the check on the way out. */
#include "core/solve.h"

#include "core/exact/exact.h"
#include "core/grid.h"
#include "core/keys/keys.h"
#include "core/kinds.h"
#include "core/rooms_solve.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static kind_solver *const solvers[] = {[MAZE_EXACT_TIME] = exact_solve, [MAZE_KEYS_DOORS] = keys_solve};
static_assert(sizeof solvers / sizeof *solvers == KIND_COUNT, "each kind needs a solver");

/* Leaves the storage of the cells and the sentence alone: clearing it would be a fair share of a small solve.
 */
static void blank_outcome(solve_outcome *outcome, maze_reason reason) {
  outcome->answer = MAZE_UNKNOWN;
  outcome->reason = reason;
  outcome->moves = NULL;
  outcome->steps = 0;
  outcome->longest_found = outcome->bound = -1;
  outcome->optimal = outcome->contradicted = false;
  outcome->cell_count = 0;
  outcome->detail[0] = '\0';
}

/* Withdraws a YES whose walk does not pass, or could not be checked. */
static maze_status check_witness(const maze *grid, int32_t time, solve_outcome *outcome) {
  maze_verdict verdict;
  maze_status status = walk_check_moves(grid, time, outcome->moves, (size_t)outcome->steps, &verdict);
  if (status == MAZE_OK && verdict.fault == MAZE_FAULT_NONE)
    return MAZE_OK;
  solve_outcome_free(outcome);
  if (status == MAZE_OUT_OF_MEMORY) {
    blank_outcome(outcome, MAZE_REASON_MEMORY);
    snprintf(outcome->detail, sizeof outcome->detail, "Memory ran out before the walk could be checked.");
    return MAZE_OK;
  }
  blank_outcome(outcome, MAZE_REASON_NONE);
  snprintf(outcome->detail, sizeof outcome->detail, "The checker refused the solver's walk. %.200s",
           verdict.detail);
  return MAZE_INTERNAL_ERROR;
}

static bool passes_own_bound(solve_goal goal, const solve_outcome *outcome) {
  if (outcome->answer != MAZE_YES || goal == SOLVE_DECIDE)
    return false;
  return goal == SOLVE_LONGEST ? outcome->steps > outcome->bound : outcome->steps < outcome->bound;
}

static maze_status withdraw_contradiction(solve_outcome *outcome) {
  solve_outcome_free(outcome);
  blank_outcome(outcome, MAZE_REASON_NONE);
  snprintf(outcome->detail, sizeof outcome->detail, "The solver found a walk that it had also ruled out.");
  return MAZE_INTERNAL_ERROR;
}

static bool refuse_question(const problem_kind *kind, const solve_question *question, char *detail) {
  if (kind->timed && question->goal == SOLVE_DECIDE && question->time < 0)
    snprintf(detail, MAZE_DETAIL_SIZE, "The time is %d, but it cannot be negative.", question->time);
  else if (!kind->timed && question->goal == SOLVE_LONGEST)
    snprintf(detail, MAZE_DETAIL_SIZE, "A %s walk may repeat cells, so there is no longest.", kind->name);
  return detail[0];
}

maze_status solve_maze(const maze *grid, const solve_question *question, const maze_limits *limits,
                       solve_outcome *outcome) {
  const problem_kind *kind = kind_of(grid->kind);
  blank_outcome(outcome, MAZE_REASON_NONE);
  if (question->statistics)
    question->statistics->count = 0;
  if (refuse_question(kind, question, outcome->detail))
    return MAZE_BAD_INPUT;
  budget b = budget_open(limits);
  b.runner = question->runner;
  if (grid->rooms)
    rooms_solve(solvers[grid->kind], grid, question, &b, outcome);
  else
    solvers[grid->kind](grid, question, &b, outcome);
  if (outcome->contradicted || passes_own_bound(question->goal, outcome))
    return withdraw_contradiction(outcome);
  bool finding = question->goal != SOLVE_DECIDE;
  outcome->optimal = finding && outcome->answer == MAZE_YES && outcome->steps == outcome->bound;
  maze_status status =
      outcome->moves ? check_witness(grid, finding ? outcome->steps : question->time, outcome) : MAZE_OK;
  if (!question->witness)
    solve_outcome_free(outcome);
  return status;
}

void solve_outcome_free(solve_outcome *outcome) {
  free(outcome->moves);
  outcome->moves = NULL;
}

maze_status maze_solve(const maze *grid, int32_t time, bool witness, const maze_limits *limits,
                       maze_result *result) {
  return maze_solve_on(NULL, grid, time, witness, limits, result);
}

maze_status maze_solve_on(const maze_runner *runner, const maze *grid, int32_t time, bool witness,
                          const maze_limits *limits, maze_result *result) {
  solve_outcome outcome;
  maze_status status = solve_maze(grid, &(solve_question){.time = time, .witness = witness, .runner = runner},
                                  limits, &outcome);
  result->answer = outcome.answer;
  result->reason = outcome.reason;
  result->moves = outcome.moves;
  result->steps = outcome.steps;
  result->longest_found = outcome.longest_found;
  result->upper_bound = outcome.bound;
  memcpy(result->detail, outcome.detail, strlen(outcome.detail) + 1);
  return status;
}

void maze_result_free(maze_result *result) {
  free(result->moves);
  result->moves = NULL;
}

maze_status maze_find(const maze *grid, maze_extreme extreme, bool witness, const maze_limits *limits,
                      maze_best *best) {
  return maze_find_on(NULL, grid, extreme, witness, limits, best);
}

maze_status maze_find_on(const maze_runner *runner, const maze *grid, maze_extreme extreme, bool witness,
                         const maze_limits *limits, maze_best *best) {
  solve_question question = {
      .goal = extreme == MAZE_LONGEST ? SOLVE_LONGEST : SOLVE_SHORTEST, .witness = witness, .runner = runner};
  solve_outcome outcome;
  maze_status status = solve_maze(grid, &question, limits, &outcome);
  *best = (maze_best){.answer = outcome.answer,
                      .reason = outcome.reason,
                      .moves = outcome.moves,
                      .steps = outcome.steps,
                      .bound = outcome.bound,
                      .optimal = outcome.optimal};
  memcpy(best->detail, outcome.detail, strlen(outcome.detail) + 1);
  return status;
}

void maze_best_free(maze_best *best) {
  free(best->moves);
  best->moves = NULL;
}
