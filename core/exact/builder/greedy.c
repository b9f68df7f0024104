/* A depth-first search from the start that keeps as far from the exit as it can, and hugs walls and its own
 * trail. It uses up the far side of the maze first and works inwards, so it seldom cuts itself off from the
 * cells still to come, and what it backs out of is small. Once the trail and the way home add up to the
 * length aimed at, it heads for the exit. Bumps then take up the difference. */
#include "core/exact/builder/greedy.h"

#include "core/exact/builder/bumps.h"
#include "core/exact/distance.h"

#include <string.h>

/* What speaks for a step. Going home outweighs all the rest together. */
enum {
  SCORE_HOMEWARD = 64,
  SCORE_OUTWARD = 8,
  SCORE_PER_CLOSED_SIDE = 2,
  SCORE_ALONG_AXIS = 1,
  MOST_NOISE = 32
};

/* One descent in progress. */
typedef struct {
  greedy *greedy;
  walk *walk;
  rng *random;
  int32_t noise; /* a random score below this is added to each step's */
  int axis;      /* the parity of the sides preferred, since straight lanes pack well */
} descent;

bool greedy_init(greedy *r, const walk *w) {
  *r = (greedy){.level = distance_levels(w->region, w->region->exit, w->budget)};
  r->entered = budget_alloc(w->budget, (size_t)w->region->size, 1);
  if (!r->level || !r->entered)
    return false;
  r->shortest = r->level[w->region->start] - 1;
  return true;
}

void greedy_free(greedy *r, budget *b) {
  budget_free(b, r->level);
  budget_free(b, r->entered);
}

static unsigned fresh_sides(const descent *d, int32_t cell) {
  const uint8_t *at = &d->greedy->entered[cell];
  int32_t stride = d->walk->step[SIDE_DOWN];
  return d->walk->ways[cell] & sides_of(!at[1], !at[stride], !at[-1], !at[-stride]);
}

static int best_side(const descent *d, int32_t cell, unsigned sides, bool homeward) {
  int best = 0, best_score = INT32_MIN;
  for (; sides; sides &= sides - 1) {
    int side = sides_first(sides);
    int32_t next = cell + d->walk->step[side];
    bool outward = d->greedy->level[next] > d->greedy->level[cell];
    int score = outward * (homeward ? -SCORE_HOMEWARD : SCORE_OUTWARD) -
                sides_count(fresh_sides(d, next)) * SCORE_PER_CLOSED_SIDE +
                (side % 2 == d->axis) * SCORE_ALONG_AXIS + (d->noise ? rng_below(d->random, d->noise) : 0);
    if (score > best_score) {
      best = side;
      best_score = score;
    }
  }
  return best;
}

/* Lays a shortest walk if `aim` is no more than that. */
static bool descend(const descent *d, int32_t aim) {
  walk *w = d->walk;
  uint8_t *entered = d->greedy->entered;
  memset(entered, 0, (size_t)w->region->size);
  memset(w->links, 0, (size_t)w->region->size);
  budget_spend(w->budget, (uint64_t)w->region->size / 32);
  w->length = 0;
  int32_t cell = w->region->start;
  entered[cell] = 1;
  while (cell != w->region->exit && budget_spend(w->budget, 5)) {
    unsigned fresh = fresh_sides(d, cell);
    bool homeward = w->length + d->greedy->level[cell] > aim;
    edge e = {cell, fresh ? best_side(d, cell, fresh, homeward) : entered[cell] - 1};
    walk_flip(w, e);
    cell = walk_across(w, e);
    if (fresh)
      entered[cell] = (uint8_t)(1 + side_opposite(e.side));
  }
  return !w->budget->stopped;
}

bool greedy_lay(greedy *r, walk *w, rng *random) {
  descent d = {.greedy = r, .walk = w, .random = random, .axis = rng_below(random, 2)};
  d.noise = r->laid_before ? rng_below(random, MOST_NOISE) : 0;
  r->laid_before = true;
  /* The way home may be barred by the trail itself, and so be far longer than reckoned. */
  for (int32_t aim = w->target; descend(&d, aim); aim /= 2) {
    bumps_everywhere(w, w->target);
    if (w->length <= w->target || aim <= r->shortest)
      break;
  }
  return !w->budget->stopped;
}
