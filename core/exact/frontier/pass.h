/* Passes over the tree of pieces. */
#ifndef CORE_EXACT_FRONTIER_PASS_H
#define CORE_EXACT_FRONTIER_PASS_H

#include "core/exact/frontier/join.h"

typedef struct {
  piece *pieces;
  int32_t count;
  int32_t unbounded;     /* the first so many pieces have no `inside` yet */
  piece *at, *came_from; /* NULL between passes */
  arena layout, proved, guessed;
  join_scratch scratch;
} pass;

/* Lays out a plan that fits in PIECE_MAX_WIDTH. False if out of budget; pass_free is due either way. */
bool pass_init(pass *t, const plan *p, const graph *g, budget *b);
void pass_free(pass *t, budget *b);

/* Forgets every bound and table. */
void pass_reset(pass *t, budget *b);

/* These two go on for about `work` steps, and return false when the budget runs out. */

/* Gives the leaves their tables, and every other piece its first `inside`. */
bool pass_bound(pass *t, const room_graph *g, uint64_t work, budget *b);

/* Tightens every bound, and gives a table to each piece whose join fits the terms. During a pass the terms
 * may only want fewer lengths. A pass first takes back all that a guessing one did. */
bool pass_on(pass *t, join_terms terms, uint64_t work, budget *b);

#endif
