/* The one search behind every exact-time question. */
#ifndef CORE_EXACT_SEARCH_H
#define CORE_EXACT_SEARCH_H

#include "core/exact/method.h"
#include "core/solve.h"

/* Every method, and then NULL. */
extern const method *const search_methods[];

/* `reduce`, with its line in the statistics. */
bool search_reduce(reduction *m, const maze *grid, const solve_question *question, budget *b);

/* Gives `methods` turns until nothing more is wanted, the budget stops, or all of them give up. Of the
 * question it uses the hook and the statistics. Returns the method that ended the search, if one did. */
const method *search_run(const method *const *methods, knowledge *known, const solve_question *question,
                         budget *b);

/* Why a search ended with times still wanted. */
static inline maze_reason search_failure(const budget *b) {
  return b->stopped || b->was_short ? budget_failure(b) : MAZE_REASON_TOO_HARD;
}

#endif
