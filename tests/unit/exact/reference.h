/* A maze with its brute-force answers, and the checks that the engine's tests share. */
#ifndef TESTS_UNIT_EXACT_REFERENCE_H
#define TESTS_UNIT_EXACT_REFERENCE_H

#include "core/exact/search.h"
#include "tests/support/brute_time.h"
#include "tests/support/timed_mazes.h"
#include "tests/support/unit.h"

enum { REFERENCE_MOST_CELLS = 1600 };

typedef struct {
  maze *grid;
  bool feasible[REFERENCE_MOST_CELLS + 2];
  int32_t shortest, longest; /* -1 when there is no walk */
} reference;

static inline reference reference_of(maze *grid) {
  assert_true(timed_cells(grid) <= REFERENCE_MOST_CELLS);
  reference known = {.grid = grid, .shortest = -1, .longest = -1};
  brute_times(grid, known.feasible);
  for (int32_t time = 0; time < timed_cells(grid); time++) {
    if (known.feasible[time] && known.shortest < 0)
      known.shortest = time;
    if (known.feasible[time])
      known.longest = time;
  }
  return known;
}

/* Runs `check` on seeded small mazes whose exit can be reached. */
static inline void for_small_mazes(uint64_t seed, int count, void (*check)(const reference *)) {
  for (rng random = {seed}; count > 0;) {
    reference known = reference_of(timed_small(&random));
    if (known.shortest > 0) {
      check(&known);
      count--;
    }
    maze_free(known.grid);
  }
}

/* `moves` has room for a NUL after its `time` letters. */
static inline void assert_walk(const maze *grid, int32_t time, char *moves) {
  maze_verdict verdict;
  moves[time] = '\0';
  assert_int_equal(maze_verify(grid, time, moves, &verdict), MAZE_OK);
  assert_int_equal(verdict.fault, MAZE_FAULT_NONE);
}

static inline maze_result solved(const maze *grid, int32_t time, const maze_limits *limits) {
  maze_result result;
  assert_int_equal(maze_solve(grid, time, false, limits, &result), MAZE_OK);
  assert_true(result.answer == MAZE_YES || (result.reason != MAZE_REASON_NONE && result.detail[0]));
  return result;
}

/* The bound on the longest walk that one method, or none, reaches alone. The exit must be reachable. */
static inline int32_t bound_by(const method *alone, const maze *grid) {
  budget b = budget_open(NULL);
  reduction m;
  knowledge known = {0};
  assert_true(reduce(&m, grid, &b) && knowledge_init(&known, grid, &m, GOAL_LONGEST, 0, &b));
  search_run((const method *[]){alone, NULL}, &known, &(solve_question){0}, &b);
  knowledge_free(&known, &b);
  reduction_free(&m, &b);
  assert_int_equal(b.memory, 0);
  return known.bound;
}

static inline bool ranges_hold(const maze_range *ranges, size_t count, int32_t time) {
  for (size_t i = 0; i < count; i++)
    if (time >= ranges[i].first && time <= ranges[i].last && (time - ranges[i].first) % 2 == 0)
      return true;
  return false;
}

static inline maze_answer listed_answer(const maze_time_list *times, int32_t time) {
  if (ranges_hold(times->feasible, times->feasible_count, time))
    return MAZE_YES;
  return ranges_hold(times->undecided, times->undecided_count, time) ? MAZE_UNKNOWN : MAZE_NO;
}

static inline maze_answer answer_of(bool feasible) {
  return feasible ? MAZE_YES : MAZE_NO;
}

#endif
