/* Upper bounds on the steps that a walk spends inside and outside each piece, by crossing. */
#ifndef CORE_EXACT_FRONTIER_BOUNDS_H
#define CORE_EXACT_FRONTIER_BOUNDS_H

#include "core/exact/frontier/piece.h"

/* These return false when the budget runs out. */

/* Sets each of a piece's `bounds`, which are NULL if there was no memory for them. */
bool bounds_fill(int32_t *bounds, const piece *p, int32_t value, budget *b);

/* Tightens a piece's `inside` from those of its halves. */
bool bounds_lift(piece *p, budget *b);

/* Fills in the `outside` of one half from the piece's own and the other half's `inside`. */
bool bounds_hand_down(piece *p, int side, budget *b);

/* Rules out the crossings with which no walk can take as many as `least` steps. */
void bounds_prune(piece *p, int32_t least);

#endif
