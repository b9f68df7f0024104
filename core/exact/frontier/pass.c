/* Goes down the tree handing out bounds on the rest of the maze, and comes back up joining.
 *
 * The second half of a piece is bounded only after the first is done, so it gains from all that was learnt
 * there. In a guess that is also what makes the halves fit: the second keeps only what suits the states that
 * the first kept. */
#include "core/exact/frontier/pass.h"

#include "core/exact/frontier/bounds.h"
#include "core/exact/frontier/leaf.h"

#include <assert.h>

enum { WORK_PER_PIECE = 20 };

bool pass_init(pass *t, const plan *p, const graph *g, budget *b) {
  *t = (pass){.count = p->count, .unbounded = p->count};
  t->pieces = pieces_lay_out(p, g, &t->layout, b);
  return t->pieces;
}

static void leave_pass(pass *t, budget *b) {
  for (; t->at; t->at = t->at->parent)
    budget_free(b, t->at->outside);
}

void pass_free(pass *t, budget *b) {
  leave_pass(t, b);
  arena_clear(&t->layout, b);
  arena_clear(&t->proved, b);
  arena_clear(&t->guessed, b);
  join_scratch_free(&t->scratch, b);
  *t = (pass){0};
}

static void forget_guess(pass *t, budget *b) {
  for (piece *p = t->pieces; t->guessed.total && p < t->pieces + t->count; p++) {
    p->inside = p->proved_inside ? p->proved_inside : p->inside;
    p->proved_inside = NULL;
    p->table.runs = p->guessed ? NULL : p->table.runs;
    p->guessed = false;
    budget_spend(b, 2);
  }
  arena_clear(&t->guessed, b);
}

void pass_reset(pass *t, budget *b) {
  leave_pass(t, b);
  forget_guess(t, b);
  for (; t->unbounded < t->count; budget_spend(b, 2))
    t->pieces[t->unbounded++].table.runs = NULL;
  arena_clear(&t->proved, b);
}

static bool bound_piece(pass *t, piece *p, const room_graph *g, budget *b) {
  if (!p->halves[0])
    return leaf_tabulate(p, g, &t->scratch.maker, &t->proved, b);
  p->inside = arena_take(&t->proved, NULL, piece_crossings(p), sizeof *p->inside, b);
  return bounds_fill(p->inside, p, INT32_MAX, b) && bounds_lift(p, b);
}

bool pass_bound(pass *t, const room_graph *g, uint64_t work, budget *b) {
  for (uint64_t began = b->work; t->unbounded > 0 && b->work - began < work;)
    if (!bound_piece(t, &t->pieces[--t->unbounded], g, b) || !budget_spend(b, WORK_PER_PIECE))
      return false;
  return true;
}

/* Goes to a piece from its parent, or to the whole. */
static bool enter(pass *t, piece *p, join_terms terms, budget *b) {
  t->at = p;
  t->came_from = NULL;
  p->outside = budget_alloc(b, piece_crossings(p), sizeof *p->outside);
  if (!(p->parent ? bounds_hand_down(p->parent, p == p->parent->halves[1], b)
                  : bounds_fill(p->outside, p, 0, b)))
    return false;
  if (terms.guessing) {
    p->proved_inside = p->inside;
    p->inside = arena_take(&t->guessed, p->proved_inside, piece_crossings(p), sizeof *p->inside, b);
    if (!p->inside)
      return false;
  }
  bounds_prune(p, terms.least);
  return budget_spend(b, WORK_PER_PIECE);
}

static bool leave(pass *t, join_terms terms, budget *b) {
  piece *p = t->at;
  if (!p->table.runs) {
    if (!bounds_lift(p, b))
      return false;
    bounds_prune(p, terms.least);
    if (p->halves[0]->table.runs && p->halves[1]->table.runs &&
        !join_halves(p, terms, &t->scratch, terms.guessing ? &t->guessed : &t->proved, b))
      return false;
  }
  budget_free(b, p->outside);
  t->came_from = p;
  t->at = p->parent;
  return true;
}

bool pass_on(pass *t, join_terms terms, uint64_t work, budget *b) {
  uint64_t began = b->work;
  bool alive = true;
  assert(t->unbounded == 0);
  if (!t->at) {
    forget_guess(t, b);
    alive = enter(t, t->pieces, terms, b);
  }
  while (alive && t->at && b->work - began < work) {
    const piece *p = t->at;
    if (p->table.runs || t->came_from == p->halves[1])
      alive = leave(t, terms, b);
    else
      alive = enter(t, p->halves[t->came_from == p->halves[0]], terms, b);
  }
  return alive;
}
