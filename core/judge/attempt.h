/* One attempt at a case: what the generator's driver and its recipes share. A recipe only proposes a case;
 * the driver has it solved, and keeps it if the answer is the one that is due. */
#ifndef CORE_JUDGE_ATTEMPT_H
#define CORE_JUDGE_ATTEMPT_H

#include "core/budget.h"
#include "core/grid.h"
#include "core/judge/generate.h"
#include "core/random.h"

typedef struct attempt {
  const generate_options *options;
  const case_set *seen; /* the cases to keep away from, or NULL */
  maze_answer answer;   /* the one that is due */
  size_t recipe;        /* counts round the recipes for that answer */
  bool stress;          /* use the recipe for slow searches instead */
  bool reject_dull;     /* refuse a maze that asks little, such as one that is mostly out of reach */
  bool may_approach;    /* the next maze may be changed to suit the difficulty */
  uint64_t effort;      /* the work that one call of a solver may take, for each cell */
  rng random;
  budget budget;
  size_t solver_memory;
  generate_status failure; /* once set, no attempt follows */

  maze *grid;
  int32_t cells;
  int32_t time;
} attempt;

typedef enum { SIZE_ANY, SIZE_SMALL, SIZE_LARGEST } size_choice;

/* Picks a size as far as the options leave it open, and makes a grid of floor. */
bool attempt_begin(attempt *a, size_choice size);

/* How many walls the grid should have: as the options say, else a share between the two. */
int32_t attempt_walls(attempt *a, int32_t least_percent, int32_t most_percent);

/* Puts `cell` on `count` random floor cells. False if there are not so many. */
bool attempt_scatter(attempt *a, char cell, int32_t count);

/* These record a failure, and give false or NULL for it. */
bool attempt_spend(attempt *a, uint64_t work);
void *attempt_alloc(attempt *a, size_t count, size_t size);

/* A call of a solver stands between these two. The second is false if the caller's limits cut the call short;
 * the attempt's own cap on the effort is no failure, and is the same on every run. */
maze_limits attempt_solver_limits(attempt *a);
bool attempt_solver_returned(attempt *a, maze_status status, maze_reason reason);

static inline int32_t attempt_between(attempt *a, int32_t least, int32_t most) {
  return least + rng_below(&a->random, most - least + 1);
}

#endif
