/* A flood decides, a walker turns its findings into a walk, and for the shortest walk a search improves on
 * that. */
#include "core/keys/keys.h"

#include "core/keys/flood.h"
#include "core/keys/shortest/shortest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool hand_over(budget *b, const keys_walk *walk, solve_outcome *outcome) {
  outcome->moves = malloc((size_t)walk->steps + 1);
  if (!outcome->moves) {
    budget_starve(b);
    return false;
  }
  if (walk->steps > 0)
    memcpy(outcome->moves, walk->moves, (size_t)walk->steps);
  outcome->moves[walk->steps] = '\0';
  outcome->steps = walk->steps;
  return true;
}

static maze_answer answer(keys_bfs *bfs, const solve_question *question, solve_outcome *outcome) {
  keys_flood flood;
  bool reached = flood_run(&flood, bfs, EVERY_LETTER);
  solve_report(question, "flood", bfs->budget->work, bfs->budget->memory, "covered %d cells", bfs->tail);
  if (!reached)
    return flood_explain_no(&flood, outcome) ? MAZE_NO : MAZE_UNKNOWN;
  if (question->goal == SOLVE_DECIDE && !question->witness)
    return MAZE_YES;
  keys_walk walk = {0};
  bool built = walker_fetch(bfs, flood_needed_letters(&flood), 0, FETCH_NEAREST, &walk);
  if (built && question->goal == SOLVE_SHORTEST)
    shortest_find(bfs, question, &walk, outcome);
  built = built && hand_over(bfs->budget, &walk, outcome);
  keys_walk_free(bfs->budget, &walk);
  return built ? MAZE_YES : MAZE_UNKNOWN;
}

void keys_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *outcome) {
  keys_bfs bfs;
  if (bfs_open(&bfs, grid, b))
    outcome->answer = answer(&bfs, question, outcome);
  bfs_close(&bfs);
  if (outcome->answer != MAZE_UNKNOWN)
    return;
  outcome->bound = -1;
  outcome->reason = budget_failure(b);
  snprintf(outcome->detail, sizeof outcome->detail, "%s ran out while searching the %d x %d maze.",
           outcome->reason == MAZE_REASON_MEMORY ? "Memory" : "Time", grid->rows, grid->columns);
}
