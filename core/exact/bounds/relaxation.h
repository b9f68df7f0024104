/* The longest walk as a linear program, and the rounds of cuts that tighten it.
 *
 * Column c is the use of corridor c, from 0 to 1, and its gain is the corridor's steps. Row j says that the
 * uses at junction j add up to at most two, or one at an end. The other rows are cuts, each within one block,
 * and their notes say where they came from (cuts.h). A second stage adds more columns and rows
 * (face_colours.h). */
#ifndef CORE_EXACT_BOUNDS_RELAXATION_H
#define CORE_EXACT_BOUNDS_RELAXATION_H

#include "core/exact/bounds/face_colours.h"
#include "core/lp/solver.h"
#include "core/random.h"

typedef struct {
  const graph *graph;
  dual_graph dual;
  face_colours colours;
  lp lp; /* set its `keeps_notes` before the first round to have them */
  lp_run *run;
  float *searched_uses; /* for each corridor, when cuts were last sought near it */
  rng random;
  int32_t round, iterations;
  float balance;
} relaxation;

/* `scarce` is as in `knowledge`, or NULL. False when the budget runs out; relaxation_free is due either
 * way. */
bool relaxation_init(relaxation *r, const graph *g, const bool *scarce, budget *b);
void relaxation_free(relaxation *r);

/* Goes on for about `work` steps. True if that ended a round, so that the program has new values and prices.
 * Between rounds, a caller that branches may change the columns' bounds: the cuts hold for every walk. */
bool relaxation_advance(relaxation *r, uint64_t work);

/* Begins the second stage between two rounds, unless it has begun or the maze is too large. Rounds then cost
 * about five times as much, so it is for when the cuts have stalled. Says whether it did. */
bool relaxation_colour_faces(relaxation *r);

/* For each block, the bound on its steps that the present prices prove, times LP_UNIT. False when the budget
 * runs out. */
bool relaxation_prove(relaxation *r, int64_t *block_bounds);

#endif
