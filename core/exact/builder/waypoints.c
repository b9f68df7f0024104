/* In a regular maze nearly all edits change the length by multiples of one number, and a time between those
 * needs a walk through the one place where the pattern is broken, however far away. The shortest walks by way
 * of that place have a length that few other corridors lead to. So the rarest lengths are tried first. */
#include "core/exact/builder/waypoints.h"

#include "core/exact/distance.h"

enum { LUCK = 16 }; /* by which a length's count is multiplied, at most */

void waypoints_free(waypoints *ways, budget *b) {
  budget_free(b, ways->to_start);
  budget_free(b, ways->to_exit);
}

static int32_t *distances_to(const walk *w, int32_t end) {
  const network *n = &w->network;
  int32_t *levels = distance_levels(n->region, network_cell(n, end), w->budget);
  int32_t *distances = levels ? budget_alloc(w->budget, (size_t)n->junctions + 1, sizeof *distances) : NULL;
  for (int32_t j = 1; distances && j <= n->junctions && budget_spend(w->budget, 1); j++)
    distances[j] = levels[network_cell(n, j)] - 1;
  budget_free(w->budget, levels);
  return distances;
}

/* The unlinked sides that lead straight towards an end, and to a free junction. */
static unsigned downhill(const walk *w, const int32_t *distance, int32_t j) {
  unsigned found = 0;
  for (unsigned sides = walk_unlinked(w, j); sides; sides &= sides - 1) {
    dart_end c = w->network.corridors[dart_at(j, sides_first(sides))];
    if (!w->links[dart_junction(c.far)] && distance[dart_junction(c.far)] + c.steps == distance[j])
      found |= side_bit(sides_first(sides));
  }
  return found;
}

static bool leads_on(const walk *w, const int32_t *distance, dart p) {
  return !distance[dart_junction(p)] || downhill(w, distance, dart_junction(p)) & ~dart_bit(p);
}

/* The length of the shortest walk that leaves by `p`; 0 if that is past `time`, or would turn back. */
static int32_t length_by(const waypoints *ways, const walk *w, dart p, int32_t time) {
  dart_end c = w->network.corridors[p];
  int32_t length =
      c.far ? ways->to_start[dart_junction(p)] + c.steps + ways->to_exit[dart_junction(c.far)] : 0;
  return length && length <= time && leads_on(w, ways->to_start, p) && leads_on(w, ways->to_exit, c.far)
             ? length
             : 0;
}

static dart draw_waypoint(const waypoints *ways, walk *w, int32_t time) {
  struct {
    int32_t count;
    dart drawn;
  } *lengths = budget_zalloc(w->budget, (size_t)time / 2 + 1, sizeof *lengths);
  if (!lengths)
    return 0;
  for (dart p = SIDES; dart_junction(p) <= w->network.junctions && budget_spend(w->budget, 3); p++) {
    int32_t length = length_by(ways, w, p, time);
    if (length && !walk_draw(w, ++lengths[length / 2].count))
      lengths[length / 2].drawn = p;
  }
  dart drawn = walk_draw(w, 4) ? lengths[time / 2].drawn : 0;
  int64_t least = drawn ? 0 : INT64_MAX;
  for (int32_t i = 0; i <= time / 2 && budget_spend(w->budget, 1); i++) {
    int64_t score = lengths[i].count ? (int64_t)lengths[i].count * (1 + walk_draw(w, LUCK)) : INT64_MAX;
    drawn = score < least ? lengths[i].drawn : drawn;
    least = score < least ? score : least;
  }
  budget_free(w->budget, lengths);
  return drawn;
}

static bool descend(walk *w, const int32_t *distance, int32_t j) {
  for (unsigned sides; (sides = downhill(w, distance, j)) && budget_spend(w->budget, 4);) {
    dart p = dart_at(j, sides_first_from(sides, walk_draw(w, SIDES)));
    walk_flip(w, p);
    j = network_neighbour(&w->network, p);
  }
  return !distance[j];
}

bool waypoints_lay(waypoints *ways, walk *w, int32_t time) {
  ways->to_start = ways->to_start ? ways->to_start : distances_to(w, w->network.start);
  ways->to_exit = ways->to_exit ? ways->to_exit : distances_to(w, w->network.exit);
  walk_clear(w);
  dart p = ways->to_start && ways->to_exit ? draw_waypoint(ways, w, time) : 0;
  if (!p)
    return false;
  walk_flip(w, p);
  return descend(w, ways->to_start, dart_junction(p)) &&
         descend(w, ways->to_exit, network_neighbour(&w->network, p));
}
