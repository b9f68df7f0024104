/* What was asked and what came of it, as values. JSON, text and pictures are all made from these. */
#ifndef API_RESULT_H
#define API_RESULT_H

#include "api/error.h"
#include "api/operations/generate.h"
#include "api/operations/grade.h"
#include "api/operations/validate.h"
#include "core/kinds.h"
#include "core/proof/evidence.h"
#include "core/rooms.h"
#include "core/solve.h"

typedef struct {
  span text;      /* no bytes if there is no id; else a NUL follows them */
  bool is_number; /* `text` is its digits */
} api_id;

typedef enum { WITNESS_NONE, WITNESS_MOVES, WITNESS_PATH } witness_form;

/* One maze and a question about it, in whatever form they came. */
typedef struct {
  api_id id;
  maze *grid;             /* NULL if it was refused, came too late, or lasts only for its task */
  struct grid_view *view; /* of a list's shared grid, which then owns the maze; or NULL */
  maze_kind kind;
  solve_goal goal;
  int32_t time; /* -1 where there is none */
  witness_form witness;
  bool wants_proof, wants_evidence;

  /* What a reply says of the grid. */
  int32_t rows, columns; /* as its author counts them */
  walk_cell start;
  const char *warning; /* or NULL */
} api_problem;

/* A problem, and what the operation made of it. */
typedef struct {
  api_problem problem;
  const api_error *error; /* if set, there is nothing else */
  union {
    const solve_outcome *outcome;  /* solve, batch and draw; never NULL */
    const solve_time_table *times; /* times; never NULL */
    const maze_verdict *verdict;   /* verify */
  };
  /* What a solve adds to its outcome, if that was wanted and could be had. */
  maze_proof *proof;
  evidence *evidence;
  solve_statistics *statistics;
} api_entry;

enum { API_ANSWER_COUNT = 3 };

/* What metrics and exit statuses are made from. */
typedef struct {
  uint32_t answers[KIND_COUNT][API_ANSWER_COUNT]; /* by maze_kind and maze_answer */
  uint32_t refused_problems;                      /* the entries that are errors */
  uint32_t invalid_claims;                        /* of the walks and proofs that the request brought */
  bool undecided; /* a limit left some part open, which may be why the result is an error */
} api_tally;

typedef struct {
  const api_error *error; /* if set, only `from_json` and `tally` mean anything */
  bool from_json;         /* the request's body was JSON */
  api_tally tally;

  /* Of the operations on mazes. */
  api_entry *entries;
  size_t entry_count;
  const char *warning; /* about a text as a whole, or NULL */

  /* Of the judge's operations. */
  union {
    const api_grading *grading;
    const api_test_data *test_data;
    const api_validation *validation;
  };
} api_result;

/* False for an UNKNOWN, and for a shortest or longest walk that is only the best so far. */
static inline bool outcome_is_proved(const solve_outcome *outcome) {
  return outcome->answer == MAZE_NO || (outcome->answer == MAZE_YES && !outcome->reason);
}

/* Whether it says something that a proof can show, and what. */
static inline bool outcome_claim(const api_problem *problem, const solve_outcome *outcome,
                                 maze_claim *claimed) {
  if (outcome->answer != MAZE_NO)
    *claimed = (maze_claim){MAZE_CLAIM_UPPER_BOUND, outcome->bound};
  else
    *claimed =
        (maze_claim){problem->goal == SOLVE_DECIDE ? MAZE_CLAIM_NO : MAZE_CLAIM_NO_WALK, problem->time};
  return outcome->answer == MAZE_NO || (problem->goal == SOLVE_LONGEST && outcome->bound >= 0);
}

/* What the cells of set 1 or 2 are, in words that follow their count. */
static inline const char *evidence_set_name(const evidence *found, int set) {
  static const char *const names[][2] = {
      [EVIDENCE_SHUT_IN] = {"within reach of the start"},
      [EVIDENCE_COLOURS] = {"of the start's colour", "of the other colour"},
      [EVIDENCE_BOTTLENECK] = {"in the bottleneck", "more that a walk could use"}};
  return names[found->kind][set - 1];
}

/* A reason's name for users, to whom spent work is a timeout. */
static inline const char *api_reason_name(maze_reason reason) {
  return maze_reason_name(reason == MAZE_REASON_WORK ? MAZE_REASON_TIMEOUT : reason);
}

#endif
