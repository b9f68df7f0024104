/* Goes down the tree handing out bounds on the rest of the maze, and comes back up joining.
 *
 * The second half of a piece is bounded only after the first is done, so it gains from all that was learnt
 * there. In a guess that is also what makes the halves fit: the second keeps only what suits the states that
 * the first kept. */
#include "core/exact/frontier/tour.h"

#include "core/exact/frontier/bounds.h"
#include "core/exact/frontier/leaf.h"

#include <string.h>

enum { WORK_PER_PIECE = 30 };

bool tour_bound(tour *t, const room_graph *g, uint64_t work, budget *b) {
  for (uint64_t began = b->work; t->unbounded > 0 && b->work - began < work;) {
    piece *p = &t->pieces[--t->unbounded];
    if (!(p->halves[0] ? bounds_lift(p, b) : leaf_tabulate(p, g, b)) || !budget_spend(b, WORK_PER_PIECE))
      return false;
  }
  return true;
}

static bool enter(piece *p, join_terms terms, budget *b) {
  if (terms.guessing) {
    p->proved_inside = budget_alloc(b, piece_crossings(p), sizeof *p->inside);
    if (!p->proved_inside)
      return false;
    memcpy(p->proved_inside, p->inside, piece_crossings(p) * sizeof *p->inside);
  }
  bounds_prune(p, terms.least);
  return true;
}

static bool leave(piece *p, join_terms terms, join_scratch *scratch, budget *b) {
  if (!p->table.runs) {
    if (!bounds_lift(p, b))
      return false;
    bounds_prune(p, terms.least);
    if (p->halves[0]->table.runs && p->halves[1]->table.runs && !join_halves(p, terms, scratch, b))
      return false;
  }
  budget_free(b, p->outside);
  p->outside = NULL;
  return true;
}

/* The half to visit next, or -1 when the piece is done. */
static int next_side(const piece *p, const piece *came_from) {
  if (p->table.runs || came_from == p->halves[1])
    return -1;
  return came_from == p->halves[0];
}

bool tour_on(tour *t, join_terms terms, uint64_t work, budget *b) {
  if (!t->at) {
    t->at = t->pieces;
    t->came_from = NULL;
    t->at->outside = budget_zalloc(b, 1, sizeof *t->at->outside);
    if (!t->at->outside)
      return false;
  }
  for (uint64_t began = b->work; t->at && b->work - began < work;) {
    piece *p = t->at;
    if (t->came_from == p->parent && !enter(p, terms, b))
      return false;
    int side = next_side(p, t->came_from);
    if (side >= 0 ? !bounds_hand_down(p, side, b) : !leave(p, terms, &t->scratch, b))
      return false;
    t->came_from = p;
    t->at = side >= 0 ? p->halves[side] : p->parent;
  }
  return true;
}

void tour_free(tour *t, budget *b) {
  join_scratch_free(&t->scratch, b);
  *t = (tour){0};
}

void tour_forget_guess(piece *pieces, int32_t count, budget *b) {
  for (piece *p = pieces; p < pieces + count; p++) {
    if (p->proved_inside) {
      budget_free(b, p->inside);
      p->inside = p->proved_inside;
      p->proved_inside = NULL;
    }
    if (p->guessed)
      table_free(&p->table, b);
    p->guessed = false;
  }
}
