/* The table of the problems that a judge can set. A problem is a kind of maze and a question about it, and
 * its row owns all that the judge's tools do differently for it. Its solutions are in the folder of its name
 * in server/export/problems/. */
#ifndef CORE_JUDGE_PROBLEMS_H
#define CORE_JUDGE_PROBLEMS_H

#include "core/grid.h"
#include "core/solver.h"

enum { INPUT_MIN_SIDE = 2 };

/* What a statement promises of an input. A limit of 0 is none. */
typedef struct {
  int32_t max_side, max_time, max_cases;
  int32_t max_keys; /* in one maze */
} input_limits;

struct attempt;

typedef struct {
  const char *name, *title;
  const char *story; /* the folder of its statement and its sample, which problems may share */
  maze_kind kind;
  solve_goal goal;
  bool has_time;    /* a header has a third number */
  bool exponential; /* past the side in `limits`, a contestant's search may be too slow */
  bool scored;      /* the best walk need not be known, and a worse one earns its share of the points */
  bool has_stress;  /* some NOs cost a careless search far more than a careful one */
  input_limits limits;

  /* Its test data. */
  int32_t yes_percent;
  int32_t test_files, cases_a_file; /* in a package */
  bool (*propose)(struct attempt *a);
} judge_problem;

/* NULL if the kind has no such question. */
const judge_problem *judge_problem_of(maze_kind kind, solve_goal goal);

/* The variant of a problem that is scored, or NULL if it has none. */
const judge_problem *judge_problem_scored(const judge_problem *problem);

/* The line that ends its input. */
const char *judge_terminator(const judge_problem *problem);

/* What may vary in a problem with keys. All zeros is the original. */
typedef struct {
  unlock_rule unlock;
  goal_rule goal;
  bool then_end; /* with GOAL_KEYS: after the last key the walk must finish on the treasure */
  bool one_door; /* no two doors of a maze have the same letter */
} judge_rules;

static inline bool judge_rules_are_original(const judge_rules *rules) {
  return rules->unlock == UNLOCK_ALL && rules->goal == GOAL_END;
}

static inline bool judge_rules_have_end(const judge_rules *rules) {
  return rules->goal == GOAL_END || rules->then_end;
}

/* Puts a grid under the rules and finishes it. Where they have no end, its treasure becomes one more key.
 * False if it lacks something that the rules need. */
bool judge_finish_grid(maze *grid, const judge_rules *rules);

#endif
