/* The exact-time engine. The problem is NP-hard and no one method covers it, so they are tried cheapest
 * first:
 *
 *   1. up to 8 x 8, a search on one machine word                     bitboard.c
 *   2. cut the maze down to its chain of blocks                      reduction.c, blocks.c
 *   3. distance, parity, period and the counts of the two colours    proofs.c
 *   4. by turns, measured in counted work:                           race.c
 *        build a walk by local search                                builder/
 *        join the maze's pieces exactly, along its narrow cuts       frontier/
 *        bound the length by a maximum matching                      matching.c */
#include "core/exact/exact.h"

#include "core/exact/bitboard.h"
#include "core/exact/bits.h"
#include "core/exact/census.h"
#include "core/exact/proofs.h"
#include "core/exact/race.h"

#include <stdlib.h>

/* About what the frontier method needs on such a grid; past it, the search is having one of its rare bad
 * runs. */
enum { BITBOARD_WORK = 8000 };

/* Hands `moves` to a YES, or frees them. Says whether the question is decided. */
static bool conclude(maze_answer answer, char *moves, int32_t time, solve_outcome *result) {
  result->answer = answer;
  if (answer == MAZE_YES) {
    moves[time] = '\0';
    result->moves = moves;
    result->steps = time;
  } else {
    free(moves);
  }
  return answer != MAZE_UNKNOWN;
}

static bool solve_on_bitboard(const maze *grid, int32_t time, budget *b, solve_outcome *result) {
  bitboard board;
  if (!bitboard_from_grid(&board, grid))
    return false;
  int32_t shortest = bitboard_distance(&board);
  if (refute_by_distance(grid, time, shortest, bits_count(board.open), result))
    return true;
  char *moves = malloc((size_t)time + 1);
  if (!moves)
    return false;
  maze_answer answer = MAZE_YES;
  if (time == shortest)
    bitboard_shortest(&board, time, moves);
  else
    answer = bitboard_search(&board, time, BITBOARD_WORK, b, moves);
  if (answer == MAZE_NO)
    refute_by_search(time, shortest, result);
  return conclude(answer, moves, time, result);
}

static bool solve_reduced(const maze *grid, const reduction *m, int32_t time, budget *b,
                          solve_outcome *result) {
  if (refute_by_distance(grid, time, m->shortest, m->floor_cells, result) || refute_by_shape(m, time, result))
    return true;
  char *moves = malloc((size_t)time + 1);
  if (!moves)
    return false;
  maze_range longest;
  maze_answer answer = race_methods(m, time, b, moves, &longest);
  if (answer == MAZE_UNKNOWN) {
    result->longest_found = longest.first;
    result->bound = longest.last;
  } else if (time > longest.last) {
    refute_by_bound(time, longest.last, result);
  } else if (answer == MAZE_NO) {
    refute_by_search(time, m->shortest, result);
  }
  return conclude(answer, moves, time, result);
}

static bool solve_at_any_size(const maze *grid, int32_t time, budget *b, solve_outcome *result) {
  reduction m;
  if (!reduce(&m, grid, b))
    return false;
  bool decided = solve_reduced(grid, &m, time, b, result);
  reduction_free(&m, b);
  return decided;
}

static void solve_time(const maze *grid, int32_t time, budget *b, solve_outcome *result) {
  if (!solve_on_bitboard(grid, time, b, result) && !solve_at_any_size(grid, time, b, result))
    admit_unknown(time, budget_failure(b), result);
}

static void find_extreme(const maze *grid, solve_goal goal, budget *b, solve_outcome *result) {
  reduction m;
  ledger l = {0};
  if (!reduce(&m, grid, b)) {
    admit_unknown(0, budget_failure(b), result);
    return;
  }
  int32_t steps = m.shortest, bound = m.shortest;
  if (goal == SOLVE_LONGEST && m.shortest >= 0) {
    bound = m.chain.bound;
    if (ledger_open(&l, &m, b)) {
      census_take(&m, &l, b);
      while (l.answers[bound / 2] == MAZE_NO)
        bound -= 2;
      steps = !b->stopped && l.answers[bound / 2] == MAZE_YES ? bound : steps;
    }
  }
  ledger_free(&l, b);
  reduction_free(&m, b);
  budget unlimited = budget_open(NULL);
  solve_time(grid, steps, &unlimited, result);
  if (result->answer == MAZE_YES) {
    result->bound = bound;
    result->reason = steps == bound ? MAZE_REASON_NONE : budget_failure(b);
  }
}

void exact_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *result) {
  if (question->goal == SOLVE_DECIDE)
    solve_time(grid, question->time, b, result);
  else
    find_extreme(grid, question->goal, b, result);
}
