/* What a solver is asked, and what it gives back. */
#ifndef CORE_SOLVER_H
#define CORE_SOLVER_H

#include "core/budget.h"
#include "core/sentence.h"
#include "core/walk.h"

enum { SOLVE_MAX_CELLS = 16, SOLVE_MAX_METHODS = 16 };

typedef enum {
  SOLVE_DECIDE, /* is there a walk? For exact-time, one of `time` steps */
  SOLVE_SHORTEST,
  SOLVE_LONGEST, /* exact-time only */
} solve_goal;

/* What a search knows so far. */
typedef struct {
  int32_t steps;     /* of the best walk: the shortest for SOLVE_SHORTEST, otherwise the longest */
  const char *moves; /* its `steps` letters, with no NUL; not replayed yet, and gone when the hook returns */
  int32_t bound;     /* no walk is better */
  int32_t undecided; /* for solve_times, how many times are still open; else 0 */
} solve_progress;

typedef struct {
  const char *name; /* static */
  uint64_t work;    /* in the counted steps of maze_limits */
  size_t memory;    /* the most bytes that it held */
  char result[96];  /* a phrase, such as "no walk exceeds 1320 steps" */
} solve_method_report;

/* Who did what. Only methods that ran are listed. */
typedef struct {
  size_t count;
  solve_method_report methods[SOLVE_MAX_METHODS];
} solve_statistics;

typedef struct {
  solve_goal goal;
  int32_t time; /* for SOLVE_DECIDE on a kind that has one */
  bool witness;
  bool compact; /* for solve_times: give ranges in steps of the maze's period */
  /* May be NULL. Called on the solving thread when the walk, the bound or the open times improve, which may
   * be thousands of times a second, or never. */
  void (*on_progress)(void *context, const solve_progress *progress);
  void *context;
  solve_statistics *statistics; /* may be NULL; else filled in */
  const maze_runner *runner;    /* may be NULL */
} solve_question;

typedef struct {
  maze_answer answer;
  maze_reason reason; /* for NO, UNKNOWN and a shortest or longest walk that is not optimal */
  char *moves;        /* for a YES with a witness: `steps` letters and a NUL, from malloc; else NULL */
  int32_t steps;      /* of the witness, and of a shortest or longest walk even without one */
  /* For a shortest or longest walk, no walk is better; for an exact-time UNKNOWN, none is longer; else -1. */
  int32_t bound;
  int32_t longest_found; /* for an exact-time UNKNOWN, else -1 */
  bool optimal;          /* a shortest or longest walk has met its bound; set by solve_maze, not by solvers */
  bool contradicted;     /* the solver held a walk that its own proofs ruled out, so it has no answer */
  size_t cell_count;
  walk_cell cells[SOLVE_MAX_CELLS]; /* those that a NO's sentence speaks of */
  char detail[MAZE_DETAIL_SIZE];    /* a sentence, wherever there is a reason */
} solve_outcome;

/* Fills in `outcome`, which arrives as a blank UNKNOWN. It may give moves that were not asked for. */
typedef void kind_solver(const maze *grid, const solve_question *question, budget *b, solve_outcome *outcome);

/* Adds to the outcome's cells, if there is room. */
void solve_point_at(solve_outcome *outcome, int32_t row, int32_t column);

/* Adds a line to the question's statistics, if it has any and there is room. */
void solve_report(const solve_question *question, const char *name, uint64_t work, size_t memory,
                  const char *format, ...) SENTENCE_FORMAT(5);

#endif
