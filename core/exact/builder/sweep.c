/* Free cells lie in pockets, from single holes to whole wings of the maze. A pocket gets a few detours on its
 * own scale, so a sweep stays near linear and yet does not overlook a large part behind one or two doors.
 * Then each free cell beside the walk gets a rewiring of its own. Most of those only move the hole somewhere
 * else, which is kept too: holes that wander meet, and two that meet are covered.
 *
 * No one reach or price suits every maze, so they are drawn at random, with about equal work on each scale.
 */
#include "core/exact/builder/sweep.h"

#include "core/exact/builder/rewire.h"

#include <string.h>

enum {
  CELLS_SCANNED_PER_STEP = 8,
  LEAST_REACH = 16,
  MOST_DOUBLINGS = 20,
  CLOSING_REACH_FACTOR = 8, /* generous, since to fail at closing wastes the work before */
  MOST_GAINS = 2,
  SMALLEST_POCKET = 4,
  DETOURS_PER_POCKET = 2,
  POCKET_REACH_FACTOR = 16,
  OLD_HOLE_ODDS = 6, /* one in so many gets a try */
  HOLE_LOSS_ODDS = 3 /* with heat, one try in so many may lose two steps */
};

bool sweeper_init(sweeper *s, walk *w, strands *connections, const walk_copy *best, rng *random) {
  *s = (sweeper){.walk = w, .strands = connections, .best = best};
  s->flooded = budget_alloc(w->budget, (size_t)w->region->size, 1);
  s->pocket = budget_alloc(w->budget, (size_t)w->region->cells, sizeof *s->pocket);
  return s->flooded && s->pocket && pathfinder_init(&s->pathfinder, w, random);
}

void sweeper_free(sweeper *s, budget *b) {
  pathfinder_free(&s->pathfinder, b);
  budget_free(b, s->flooded);
  budget_free(b, s->pocket);
}

void sweeper_begin(sweeper *s, int32_t heat) {
  s->heat = heat;
  s->cursor = 0;
  memset(s->flooded, 0, (size_t)s->walk->region->size);
}

static int32_t below(const sweeper *s, int32_t count) {
  return rng_below(s->pathfinder.random, count);
}

/* No reach or slack need exceed this, and sums of a few such cannot overflow. */
static int32_t capped(const sweeper *s, int64_t amount) {
  int32_t most = 2 * s->walk->region->cells;
  return amount < most ? (int32_t)amount : most;
}

/* Doubles `reach` again and again, each time with one chance in `odds`. */
static int32_t random_reach(const sweeper *s, int64_t reach, int32_t odds) {
  for (int i = 0; i < s->doublings && !below(s, odds); i++)
    reach *= 2;
  return capped(s, reach);
}

/* From 1 to `low << doublings`, about as often in one octave above `low` as in another. */
static uint32_t random_price(const sweeper *s, int32_t low, int32_t doublings) {
  return 1 + (uint32_t)below(s, low << below(s, doublings + 1));
}

static void try_link(sweeper *s, edge forced, rewire_style style) {
  walk *w = s->walk;
  if (!walk_miss(w) || w->budget->stopped || !rewire(w, s->strands, &s->pathfinder, forced, style))
    return;
  /* With heat, a new longest walk may be gone again before it is saved. */
  if (!s->heat || w->length <= w->longest || !walk_miss(w))
    walk_note(w, w->length);
}

/* Gives the size of the pocket around `first`, and draws some of the edges that lead from the walk into it.
 */
static int32_t flood(sweeper *s, int32_t first, edge doors[DETOURS_PER_POCKET]) {
  const walk *w = s->walk;
  int32_t size = 1, door_count = 0;
  s->pocket[0] = first;
  s->flooded[first] = 1;
  for (int32_t i = 0; i < size && budget_spend(w->budget, 4); i++) {
    for (unsigned sides = w->ways[s->pocket[i]]; sides; sides &= sides - 1) {
      edge out = walk_reversed(w, (edge){s->pocket[i], sides_first(sides)});
      if (w->links[out.cell]) {
        door_count++;
        for (int j = 0; j < DETOURS_PER_POCKET; j++)
          if (!below(s, door_count))
            doors[j] = out;
      } else if (!s->flooded[out.cell]) {
        s->flooded[out.cell] = 1;
        s->pocket[size++] = out.cell;
      }
    }
  }
  return size;
}

static void try_pocket(sweeper *s, int32_t cell) {
  const walk *w = s->walk;
  edge doors[DETOURS_PER_POCKET] = {0};
  int32_t size = flood(s, cell, doors);
  for (int i = 0; i < DETOURS_PER_POCKET && size >= SMALLEST_POCKET; i++) {
    if (!w->links[doors[i].cell] || !walk_is_free(w, walk_across(w, doors[i])))
      continue;
    rewire_style style = {.detour_reach = size + 1, .gain_reach = LEAST_REACH};
    style.gains = below(s, MOST_GAINS);
    style.closing_reach = random_reach(s, (int64_t)size * POCKET_REACH_FACTOR, 3);
    style.drop_cost = random_price(s, 2, 4);
    style.slack = below(s, capped(s, (int64_t)size * s->heat) + 1);
    try_link(s, doors[i], style);
  }
}

static void try_hole(sweeper *s, int32_t cell) {
  const walk *w = s->walk;
  const uint8_t *at = &w->links[cell];
  int32_t stride = w->step[SIDE_DOWN];
  unsigned covered = sides_of(at[1] != 0, at[stride] != 0, at[-1] != 0, at[-stride] != 0);
  bool old = s->best->length && !s->best->links[cell];
  if (!covered || w->budget->stopped || (old && below(s, OLD_HOLE_ODDS)))
    return;
  edge forced = {cell, sides_first_from(covered, below(s, SIDES))};
  int32_t cells_per_hole = w->region->cells / (w->region->cells - w->length - 1); /* few lie far apart */
  rewire_style style = {.gains = below(s, MOST_GAINS + 1)};
  style.gain_reach = random_reach(s, LEAST_REACH + cells_per_hole / 2, 2);
  style.closing_reach = capped(s, (int64_t)style.gain_reach * CLOSING_REACH_FACTOR);
  style.drop_cost = random_price(s, 8, 8);
  style.slack = s->heat && !below(s, HOLE_LOSS_ODDS) ? 2 : 0;
  try_link(s, forced, style);
}

bool sweeper_advance(sweeper *s) {
  const walk *w = s->walk;
  int32_t cell = s->cursor, last = w->region->size - 1;
  while (cell < last && cell - s->cursor < CELLS_SCANNED_PER_STEP && !walk_is_free(w, cell))
    cell++;
  s->cursor = cell + 1;
  if (walk_is_free(w, cell) && !s->flooded[cell])
    try_pocket(s, cell);
  if (walk_is_free(w, cell))
    try_hole(s, cell);
  if (cell == last && s->doublings < MOST_DOUBLINGS)
    s->doublings += 2;
  return cell < last;
}
