/* Subgradient ascent with Polyak's step, and some of the last direction kept against zigzag. */
#include "core/keys/shortest/held_karp.h"

enum { MOST_HALVINGS = 8, DRIFT_OF_LINK = 16 };

bool held_karp_adjust(price_ascent *ascent, priced_point *points, int32_t count, int64_t cost,
                      int32_t steps) {
  if (cost > ascent->best + ascent->best / 50000) {
    ascent->fruitless = 0;
  } else if (++ascent->fruitless == ascent->patience) {
    ascent->fruitless = 0;
    ascent->halvings++;
  }
  if (cost > ascent->best)
    ascent->best = cost;
  int64_t norm = 0;
  bool is_chain = true;
  for (priced_point *point = points; point < points + count && budget_spend(ascent->budget, 1); point++) {
    point->drift = point->surplus * DRIFT_OF_LINK + point->drift / 2;
    norm += (int64_t)point->drift * point->drift;
    is_chain &= point->surplus == 0;
  }
  if (is_chain || norm == 0 || ascent->halvings == MOST_HALVINGS || steps_for_cost(ascent->best) >= steps)
    return false;
  int64_t gap = ((int64_t)steps * COST_OF_STEP - ascent->best) * DRIFT_OF_LINK >> ascent->halvings;
  for (priced_point *point = points; point < points + count && budget_spend(ascent->budget, 1); point++)
    point->price += gap * point->drift / norm;
  return true;
}
