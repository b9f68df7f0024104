/* Moves a linear program's values and prices towards their optimum. */
#ifndef CORE_LP_SOLVER_H
#define CORE_LP_SOLVER_H

#include "core/lp/lp.h"

typedef struct lp_run lp_run;

/* Begins a run of so many iterations, or gives NULL when the budget runs out. Until lp_run_end, the program
 * must not be changed. `balance` is how fast prices move against values: about the size of a usual gain. */
lp_run *lp_run_begin(lp *p, int32_t iterations, float balance);

/* Goes on for about `work` steps. True while there is more to do and the budget lasts. */
bool lp_run_continue(lp_run *run, uint64_t work);

/* Frees the run, which may be NULL. If it was done, the program gets its values, each within its bounds, and
 * its prices. */
void lp_run_end(lp_run *run);

/* A whole run at once. */
void lp_solve(lp *p, int32_t iterations, float balance);

#endif
