/* The walk crosses a district many times. It starts there where it first comes in, and ends where it last
 * leaves. Each stretch outside in between becomes one link that cannot be broken, so every walk of the
 * district makes a walk of the whole.
 *
 * Districts that are worked on at the same time each take the others to be unchanged. Pasting them may
 * therefore close loops, but long ones, which are nearly always merged at no loss. */
#include "core/exact/builder/district.h"

#include <stdlib.h>

/* How hard the loops of a pasted district are worked on. */
enum { PASTING_REACH = 2000, PASTING_PRICE = 64 };

/* A link of the walk that leaves the district. */
typedef struct {
  int32_t rank; /* rises along the walk */
  dart way_out;
} border_link;

/* The district's number for a junction of the whole, or 0. */
static int32_t number_within(const district *d, const int32_t *places, int32_t j) {
  int32_t number = places[j] - d->first_place;
  return number > 0 && number <= d->network.junctions ? number : 0;
}

static void enrol(district *d, int32_t *places, int32_t j) {
  d->network.origins[++d->network.junctions] = j;
  places[j] = d->first_place + d->network.junctions;
}

static void flood(district *d, const walk *whole, int32_t *places, int32_t centre, int32_t size) {
  network *n = &d->network;
  enrol(d, places, centre);
  for (int32_t i = 1; i <= n->junctions && n->junctions < size && budget_spend(whole->budget, 4); i++) {
    for (unsigned sides = whole->network.ways[n->origins[i]]; sides && n->junctions < size;
         sides &= sides - 1) {
      int32_t next = network_neighbour(&whole->network, dart_at(n->origins[i], sides_first(sides)));
      if (!places[next])
        enrol(d, places, next);
    }
  }
}

static int by_rank(const void *a, const void *b) {
  return ((const border_link *)a)->rank - ((const border_link *)b)->rank;
}

/* An end of the maze counts as a link that leaves, before or after all others. */
static size_t list_border_links(const district *d, strands *whole, const int32_t *places,
                                border_link *links) {
  const walk *w = whole->walk;
  size_t count = 0;
  for (int32_t i = 1; i <= d->network.junctions && budget_spend(w->budget, 2); i++) {
    int32_t j = d->network.origins[i];
    if (j == w->network.start || j == w->network.exit)
      links[count++] = (border_link){strands_rank(whole, j) ? 4 * w->network.junctions : -1, dart_at(i, 0)};
    for (unsigned sides = w->links[j]; sides; sides &= sides - 1) {
      int32_t next = network_neighbour(&w->network, dart_at(j, sides_first(sides)));
      if (number_within(d, places, next))
        continue;
      int32_t rank = strands_rank(whole, j);
      links[count++] = (border_link){3 * rank + strands_rank(whole, next), dart_at(i, sides_first(sides))};
    }
  }
  qsort(links, count, sizeof *links, by_rank);
  return count;
}

static bool join_border_links(district *d, strands *whole, const int32_t *places) {
  network *n = &d->network;
  budget *b = whole->walk->budget;
  border_link *links = budget_alloc(b, 2 * (size_t)n->junctions, sizeof *links);
  if (!links)
    return false;
  size_t count = list_border_links(d, whole, places, links);
  if (count) {
    n->start = dart_junction(links[0].way_out);
    n->exit = dart_junction(links[count - 1].way_out);
  }
  for (size_t i = 1; i + 1 < count; i += 2) {
    n->corridors[links[i].way_out].far = links[i + 1].way_out;
    n->corridors[links[i + 1].way_out].far = links[i].way_out;
  }
  budget_free(b, links);
  return !b->stopped;
}

bool district_gather(district *d, strands *whole, int32_t *places, int32_t first_place, int32_t centre,
                     int32_t size) {
  const walk *w = whole->walk;
  size_t room = (size_t)size + 1;
  *d = (district){
      .network = {.region = w->network.region, .graph = w->network.graph, .spacing = w->network.spacing},
      .first_place = first_place};
  network *n = &d->network;
  d->walk.links = budget_zalloc(w->budget, room, 1);
  n->origins = budget_alloc(w->budget, room, sizeof *n->origins);
  if (!network_reserve(n, size, w->budget) || !n->origins || !d->walk.links)
    return false;
  flood(d, w, places, centre, size);
  return join_border_links(d, whole, places);
}

void district_free(district *d, int32_t *places, budget *b) {
  for (int32_t i = 1; i <= d->network.junctions; i++)
    places[d->network.origins[i]] = 0;
  budget_free(b, d->walk.links);
  network_free(&d->network, b);
}

void district_lay_out(district *d, const walk *whole, const int32_t *places, budget *b) {
  network *n = &d->network;
  int32_t twice_the_length = 0;
  for (int32_t i = 1; i <= n->junctions; i++) {
    int32_t j = n->origins[i];
    n->positions[i] = whole->network.positions[j];
    n->around[i] = whole->network.around[j];
    for (unsigned sides = whole->network.ways[j]; sides; sides &= sides - 1) {
      dart p = dart_at(j, sides_first(sides)), own = dart_at(i, dart_side(p));
      dart_end end = whole->network.corridors[p];
      int32_t next = number_within(d, places, dart_junction(end.far));
      if (next) {
        n->ways[i] |= (uint8_t)dart_bit(p);
        n->corridors[own] = (dart_end){dart_at(next, dart_side(end.far)), end.steps};
      }
      if (walk_linked(whole, p) && network_far(n, own)) {
        d->walk.links[i] |= (uint8_t)dart_bit(p);
        twice_the_length += n->corridors[own].steps;
      }
    }
  }
  d->walk.length = twice_the_length / 2;
  budget_spend(b, 8 * (uint64_t)n->junctions);
}

/* Merging the loops of an earlier district may have changed the links at this one's border. */
static bool still_fits(const district *d, const walk *whole) {
  const network *n = &d->network;
  for (int32_t i = 1; i <= n->junctions; i++) {
    int32_t j = n->origins[i];
    int links = sides_count((whole->links[j] & ~(unsigned)n->ways[i]) | (d->walk.links[i] & n->ways[i]));
    bool is_end = j == whole->network.start || j == whole->network.exit;
    if (is_end ? links != 1 : links != 0 && links != 2)
      return false;
  }
  return true;
}

void district_paste(const district *d, rewirer *whole) {
  const network *n = &d->network;
  walk *w = whole->walk;
  int32_t length = w->length;
  if (!still_fits(d, w))
    return;
  w->changes = 0;
  for (int32_t i = 1; i <= n->junctions; i++) {
    int32_t j = n->origins[i];
    for (unsigned sides = (w->links[j] ^ d->walk.links[i]) & n->ways[i]; sides; sides &= sides - 1)
      walk_change(w, dart_at(j, sides_first(sides)));
  }
  budget_spend(w->budget, 2 * (uint64_t)n->junctions);
  rewire_finish(whole, length, (cycle_style){.reach = PASTING_REACH, .price = PASTING_PRICE});
}
