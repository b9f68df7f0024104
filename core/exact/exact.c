/* The exact-time engine. The problem is NP-hard and no one method covers it, so the cheapest go first:
 *
 *   1. up to 8 x 8, a search on one machine word                     bitboard/
 *   2. cut the maze down to its chain of blocks                      reduction.c, blocks.c
 *   3. distance, parity, period and the counts of the two colours    reasons.c
 *   4. the search, in which all other methods take turns             search.c */
#include "core/exact/exact.h"

#include "core/exact/bitboard/bitboard.h"
#include "core/exact/distance.h"
#include "core/exact/reasons.h"
#include "core/exact/search.h"

#include <string.h>

static void find_shortest(const maze *grid, const solve_question *question, budget *b,
                          solve_outcome *result) {
  region r;
  int32_t *levels = region_from_grid(&r, grid, b) ? distance_levels(&r, r.start, b) : NULL;
  int32_t steps = levels ? levels[r.exit] - 1 : 0;
  if (steps < 0)
    refute_as_unreachable(grid, result);
  else if (levels && prove_by_walk(steps, b, result))
    distance_moves(&r, levels, result->moves);
  result->bound = result->answer == MAZE_YES ? steps : -1;
  solve_report(question, "distance", b->work, b->peak_memory, "searched breadth first");
  budget_free(b, levels);
  region_free(&r, b);
}

static void conclude_search(const knowledge *known, const method *last, int32_t time, budget *b,
                            solve_outcome *result) {
  bool finding = known->goal == GOAL_LONGEST;
  maze_answer answer = finding ? MAZE_YES : knowledge_answer(known, time);
  if (known->contradicted) {
    result->contradicted = true;
  } else if (answer == MAZE_NO) {
    refute_by_method(last->proof, time, known->maze->shortest, known->bound, result);
  } else if (answer == MAZE_UNKNOWN) {
    admit_undecided(time, known->longest, known->bound, search_failure(b), result);
  } else if (prove_by_walk(known->longest, b, result)) {
    memcpy(result->moves, known->moves, (size_t)known->longest);
    result->bound = finding ? known->bound : -1;
    if (known->longest < result->bound)
      admit_unproved(search_failure(b), result);
  }
}

static bool refute_cheaply(const maze *grid, const reduction *m, const solve_question *question,
                           solve_outcome *result) {
  if (question->goal == SOLVE_LONGEST)
    return m->shortest < 0 && refute_as_unreachable(grid, result);
  return refute_by_distance(grid, question->time, m->shortest, m->floor_cells, result) ||
         refute_by_shape(m, question->time, result);
}

static void reduce_and_search(const maze *grid, const solve_question *question, budget *b,
                              solve_outcome *result) {
  reduction m;
  knowledge known = {0};
  search_goal goal = question->goal == SOLVE_LONGEST ? GOAL_LONGEST : GOAL_ONE_TIME;
  if (!search_reduce(&m, grid, question, b))
    return;
  if (!refute_cheaply(grid, &m, question, result) &&
      knowledge_init(&known, grid, &m, goal, question->time, b))
    conclude_search(&known, search_run(search_methods, &known, question, b), question->time, b, result);
  knowledge_free(&known, b);
  reduction_free(&m, b);
}

void exact_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *result) {
  if (question->goal == SOLVE_SHORTEST)
    find_shortest(grid, question, b, result);
  else if (question->goal == SOLVE_LONGEST || !bitboard_decide(grid, question, BITBOARD_WORK, b, result))
    reduce_and_search(grid, question, b, result);
  if (result->answer == MAZE_UNKNOWN && !result->reason)
    admit_unbegun(budget_failure(b), result);
}
