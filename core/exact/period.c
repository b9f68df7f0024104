/* Every step goes one level further from the start or one level back, so a walk is the shortest length plus
 * twice its steps back. A run of steps back begins at a cell with two nearer neighbours, and ends at one with
 * two further neighbours or at the exit. If the levels of all such cells differ by multiples of g, so does
 * every run, and the walk's length is fixed modulo 2g. In the usual maze of one-cell corridors and one-cell
 * walls, g is 2. */
#include "core/exact/period.h"

#include "core/divisor.h"
#include "core/sides.h"

/* Never true of a wall, whose level is 0. */
static bool may_turn_at(const region *r, const int32_t *levels, int32_t cell) {
  int nearer = 0, further = cell == r->exit;
  for (int side = 0; side < SIDES; side++) {
    int32_t level = levels[cell + side_step(side, r->stride)];
    nearer += level == levels[cell] - 1;
    further += level == levels[cell] + 1;
  }
  return (nearer | further) >= 2;
}

int32_t period_of(const region *r, const int32_t *levels, budget *b) {
  int32_t divisor = 0, first_level = 0;
  for (int32_t cell = r->stride; cell < r->size - r->stride && divisor != 1; cell++) {
    if (!budget_spend(b, 1))
      return 2;
    if (may_turn_at(r, levels, cell) && cell != r->start) {
      first_level = first_level ? first_level : levels[cell];
      divisor = common_divisor(levels[cell] - first_level, divisor);
    }
  }
  return divisor ? 2 * divisor : 2;
}

/* The ends often lie within a corridor of a regular maze, so the corridors at a block's ends do not count. */
int32_t period_likely_modulus(const graph *g, budget *b) {
  int32_t divisor = 0;
  for (const corridor *c = g->corridors; c < g->corridors + g->corridor_count && divisor != 1; c++)
    if (budget_spend(b, 2) && !junction_is_end(&g->junctions[c->ends[0]]) &&
        !junction_is_end(&g->junctions[c->ends[1]]))
      divisor = common_divisor(c->steps, divisor);
  return divisor;
}
