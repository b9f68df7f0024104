/* Moves a linear program's uses and prices towards their optimum. */
#ifndef CORE_EXACT_BOUNDS_SOLVER_H
#define CORE_EXACT_BOUNDS_SOLVER_H

#include "core/exact/bounds/lp.h"

typedef struct {
  lp *lp;
  float *charged; /* for each corridor, the prices of its cuts */
  float *ahead;   /* for each corridor, where its use is heading; with a 0 at NO_CORRIDOR */
  float balance;  /* how fast prices move, against uses: the mean steps of a corridor */
  int32_t iteration, iterations;
} lp_solver;

/* Sets the first uses and prices. `scarce` is as in `knowledge`. False when the budget runs out;
 * lp_solver_free is due either way. */
bool lp_solver_init(lp_solver *s, lp *p, const bool *scarce);
void lp_solver_free(lp_solver *s);

/* Begins a run of so many iterations. Until it is over, the program must be neither changed nor read. */
void lp_solver_begin(lp_solver *s, int32_t iterations);

/* Does one iteration. */
void lp_solver_step(lp_solver *s);

static inline bool lp_solver_is_running(const lp_solver *s) {
  return s->iteration < s->iterations;
}

#endif
