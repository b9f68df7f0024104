/* The corridors divide the plane into faces: a wall, or the point between four open cells. Where the walk
 * touches a face along one arc and nowhere else, it can go round the other way, by the face's ear:
 *
 *     . . .         o-o-o
 *     . X .   <->   o X o
 *     o-o-o         o . o
 *
 * That keeps the order of the rest, so the walk stays one walk. Growth crosses the faces that gain most
 * first. So it takes in the large loops of a maze before the small ones can fill the way to them. */
#include "core/exact/builder/faces.h"

enum { MOST_BETWEEN = 16 }; /* corridors round a face between two strands */

/* The corridor after `p` round the face on its left. */
static dart round_face(const network *n, dart p) {
  dart far = network_far(n, p);
  return dart_at(dart_junction(far),
                 sides_first_from(n->around[dart_junction(far)], (dart_side(far) + 1) % SIDES));
}

/* The corridor before it, seen from the junction that they share. */
static dart back_round_face(const network *n, dart p) {
  unsigned ways = n->around[dart_junction(p)];
  return dart_at(dart_junction(p),
                 (dart_side(p) + sides_last((ways | ways << SIDES) >> dart_side(p) & 0xF)) % SIDES);
}

face face_beside(const walk *w, dart ear) {
  const network *n = &w->network;
  face f = {.ear = ear};
  if (walk_linked(w, ear) || !walk_linked(w, back_round_face(n, ear)))
    return f;
  dart p = ear;
  do {
    if (!network_has_way(n, p))
      return (face){.ear = ear};
    f.gain += n->corridors[p].steps;
    f.corridors++;
    p = round_face(n, p);
  } while (!w->links[dart_junction(p)]);
  for (dart before = 0; walk_linked(w, p) && network_has_way(n, p) && p != before; p = round_face(n, p)) {
    f.gain -= n->corridors[p].steps;
    f.corridors++;
    before = network_far(n, p);
  }
  budget_spend(w->budget, 2 * (uint64_t)f.corridors);
  return p == ear ? f : (face){.ear = ear};
}

face face_between(const walk *w, dart ear) {
  face f = {.ear = ear};
  dart p = ear;
  for (int32_t ears = 0; f.corridors < MOST_BETWEEN && ears <= 2 && network_has_way(&w->network, p);) {
    dart next = round_face(&w->network, p);
    bool ear_ends = !walk_linked(w, p) && w->links[dart_junction(next)];
    if ((ear_ends && !walk_linked(w, next)) || next == network_far(&w->network, p))
      break;
    ears += ear_ends;
    f.gain += walk_gain(w, p);
    f.corridors++;
    if ((p = next) == ear)
      return ears == 2 ? f : (face){.ear = ear};
  }
  return (face){.ear = ear};
}

int32_t face_ear_end(const walk *w, dart ear) {
  for (int32_t count = 0; count < MOST_BETWEEN && network_has_way(&w->network, ear); count++) {
    ear = round_face(&w->network, ear);
    if (w->links[dart_junction(ear)])
      return dart_junction(ear);
  }
  return 0;
}

void face_cross(walk *w, face f) {
  for (dart p = f.ear; f.corridors--; p = round_face(&w->network, p))
    walk_change(w, p);
}

bool grower_init(grower *g, walk *w) {
  size_t junctions = (size_t)w->network.junctions + 1;
  g->walk = w;
  g->noise = 0;
  g->smallest_first = false;
  g->queue.next = budget_alloc(w->budget, junctions * SIDES, sizeof *g->queue.next);
  g->queued = budget_zalloc(w->budget, junctions, 1);
  buckets_clear(&g->queue);
  return g->queue.next && g->queued;
}

void grower_free(grower *g, budget *b) {
  budget_free(b, g->queue.next);
  budget_free(b, g->queued);
}

void grower_vary(grower *g) {
  static const int32_t noises[] = {0, 1, 1, 8};
  g->noise = noises[walk_draw(g->walk, sizeof noises / sizeof *noises)];
}

static void offer(grower *g, int32_t j) {
  walk *w = g->walk;
  unsigned sides = w->links[j] ? walk_unlinked(w, j) & ~(unsigned)g->queued[j] : 0;
  for (; sides; sides &= sides - 1) {
    face f = face_beside(w, dart_at(j, sides_first(sides)));
    int32_t claim = f.gain * g->direction;
    if (claim > 0) {
      g->queued[j] |= (uint8_t)dart_bit(f.ear);
      claim += g->noise ? walk_draw(w, claim / g->noise + 2) : 0;
      buckets_put(&g->queue, f.ear, g->smallest_first ? claim : BUCKET_KEYS - claim);
    }
  }
}

void grower_begin(grower *g, int32_t goal) {
  walk *w = g->walk;
  g->direction = goal < w->length ? -1 : 1;
  for (int32_t j = 1; j <= w->network.junctions && budget_spend(w->budget, w->links[j] || j % 8 == 0); j++)
    offer(g, j);
}

bool grower_cross(grower *g, int32_t goal) {
  walk *w = g->walk;
  while (!buckets_are_empty(&g->queue) && budget_spend(w->budget, 6)) {
    face f = face_beside(w, buckets_take(&g->queue));
    g->queued[dart_junction(f.ear)] ^= (uint8_t)dart_bit(f.ear);
    if (f.gain * g->direction <= 0 || (goal - w->length - f.gain) * g->direction < 0 ||
        !walk_has_room(w, f.corridors))
      continue;
    face_cross(w, f);
    for (int32_t i = w->changes - f.corridors; i < w->changes && budget_spend(w->budget, 2); i++)
      offer(g, dart_junction(w->journal[i]));
    return true;
  }
  return false;
}

void grower_fill_nearby(grower *g) {
  walk *w = g->walk;
  g->direction = 1;
  for (int32_t i = 0; i < w->changes && budget_spend(w->budget, 2); i++) {
    int32_t j = dart_junction(w->journal[i]);
    for (unsigned sides = walk_unlinked(w, j); sides; sides &= sides - 1) {
      int32_t next = network_neighbour(&w->network, dart_at(j, sides_first(sides)));
      if (!w->links[next] || !w->links[j])
        offer(g, w->links[j] ? j : next);
    }
  }
  while (grower_cross(g, INT32_MAX / 2))
    continue;
}
