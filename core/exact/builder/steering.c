/* The longest walks mostly take the corridors that the linear program uses fully, and leave those that it
 * does not use. With a bonus on the first and a penalty on the second, each edit towards such a walk gains,
 * where in steps it would gain only together with many others. */
#include "core/exact/builder/steering.h"

#include "core/exact/knowledge.h"

/* The difference between full use and none, in spacings: from this, doubled up to so many times. */
enum { LEAST_STRENGTH = 2, MOST_DOUBLINGS = 2 };

static void measure_by(walk *w, dart_end *corridors) {
  int64_t twice = 0;
  w->network.corridors = corridors;
  for (int32_t j = 1; j <= w->network.junctions && budget_spend(w->budget, 1); j++)
    for (unsigned sides = w->links[j]; sides; sides &= sides - 1)
      twice += corridors[dart_at(j, sides_first(sides))].steps;
  w->length = (int32_t)(twice / 2);
}

/* Every walk uses the bridges, which are no corridors of the graph. */
int32_t steering_use(const network *n, const uint8_t *uses, dart p) {
  int32_t index = (n->origins ? n->origins[dart_junction(p)] : dart_junction(p)) - 1;
  if (index >= n->graph->junction_count)
    return UINT8_MAX;
  int32_t c = n->graph->junctions[index].corridors[dart_side(p)];
  return c == NO_CORRIDOR ? UINT8_MAX : uses[c];
}

bool steering_objects(const walk *w, const uint8_t *uses, int32_t j) {
  for (unsigned sides = w->network.ways[j]; sides; sides &= sides - 1) {
    dart p = dart_at(j, sides_first(sides));
    int32_t use = steering_use(&w->network, uses, p);
    if ((walk_linked(w, p) ? use : UINT8_MAX - use) < NEXT_TO_NO_USE)
      return true;
  }
  return false;
}

bool steering_begin(steering *s, walk *w, const uint8_t *uses) {
  const network *n = &w->network;
  if (!s->biased &&
      !(s->biased = budget_zalloc(w->budget, SIDES * ((size_t)n->junctions + 1), sizeof *s->biased)))
    return false;
  int64_t strength = network_steps(n, LEAST_STRENGTH << walk_draw(w, MOST_DOUBLINGS + 1));
  for (dart p = SIDES; dart_junction(p) <= n->junctions && budget_spend(w->budget, 1); p++) {
    dart_end c = n->corridors[p];
    if (c.far < p)
      continue;
    int32_t use = steering_use(n, uses, p);
    c.steps += (int32_t)((strength * use + walk_draw(w, UINT8_MAX)) / UINT8_MAX - strength / 2);
    s->biased[p] = c;
    s->biased[c.far] = (dart_end){p, c.steps};
  }
  s->plain = n->corridors;
  measure_by(w, s->biased);
  return true;
}

void steering_end(steering *s, walk *w) {
  measure_by(w, s->plain);
  s->plain = NULL;
}
