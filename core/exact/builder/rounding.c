/* In a regular maze the longest walks follow one pattern from wall to wall, and no small edit leads there
 * from another pattern. The program's solution shows it. So the corridors that it mostly uses are linked, the
 * loose ends that this leaves are tied up in pairs, and the loops are merged for as little as can be found.
 */
#include "core/exact/builder/rounding.h"

#include "core/exact/builder/steering.h"

/* Corridors are linked in bands of use, from the top down to a last one that is drawn at random. */
enum { USE_STEP = 32, LEAST_USE = 80, USE_RANGE = 80 };

/* The searches for another loose end. */
enum { FIRST_REACH = 32, REACH_GROWTH = 8, TYING_PRICE = 16, SPACINGS_HOPED_FOR = 4, SIGHT = 24 };

/* A merge may at first lose so many spacings. The loss and the reach double until one is found. */
enum { FIRST_LOSS = 16, REACH_PER_SPACING_LOST = 6, MOST_WAYS_OUT = 12, LOOPS_DRAWN = 4 };

static bool has_room(const walk *w, int32_t j) {
  return walk_is_loose(w, j) || (!w->links[j] && j != w->network.start && j != w->network.exit);
}

/* `groups` leads from each junction towards the one that stands for its strand. */
static int32_t group_of(int32_t *groups, int32_t j) {
  while (groups[j] != j)
    j = groups[j] = groups[groups[j]];
  return j;
}

static void unite(int32_t *groups, const network *n, dart p) {
  int32_t group = group_of(groups, dart_junction(p));
  groups[group] = group_of(groups, network_neighbour(n, p));
}

/* In a district the links outside it stay. */
static void unlink_all(walk *w, int32_t *groups) {
  const network *n = &w->network;
  for (int32_t j = 1; j <= n->junctions; j++)
    groups[j] = j;
  for (int32_t j = 1; j <= n->junctions && budget_spend(w->budget, 3); j++) {
    for (unsigned sides = w->links[j]; sides; sides &= sides - 1) {
      dart p = dart_at(j, sides_first(sides));
      if (network_has_way(n, p))
        walk_flip(w, p);
      else
        unite(groups, n, p);
    }
  }
}

/* Links each corridor with at least this use, unless that would give a junction too many links or close a
 * loop. */
static void link_from_use(walk *w, const uint8_t *uses, int32_t least, int32_t *groups) {
  const network *n = &w->network;
  for (int32_t j = 1; j <= n->junctions && budget_spend(w->budget, 3); j++) {
    for (unsigned sides = walk_unlinked(w, j); sides && has_room(w, j); sides &= sides - 1) {
      dart p = dart_at(j, sides_first(sides));
      int32_t next = network_neighbour(n, p);
      if (has_room(w, next) && steering_use(n, uses, p) >= least &&
          group_of(groups, j) != group_of(groups, next)) {
        unite(groups, n, p);
        walk_flip(w, p);
      }
    }
  }
}

static bool link_the_most_used(walk *w, const uint8_t *uses) {
  int32_t *groups = budget_alloc(w->budget, (size_t)w->network.junctions + 1, sizeof *groups);
  if (!groups)
    return false;
  unlink_all(w, groups);
  int32_t last = LEAST_USE + walk_draw(w, USE_RANGE);
  for (int32_t least = last + (UINT8_MAX - last) / USE_STEP * USE_STEP; least >= last; least -= USE_STEP)
    link_from_use(w, uses, least, groups);
  budget_free(w->budget, groups);
  return true;
}

/* Near ends are paired first, so that no long path takes an end that a short one needs. */
static bool tie_up_loose_ends(rewirer *r) {
  walk *w = r->walk;
  cycle_style style = {.enough = network_steps(&w->network, SPACINGS_HOPED_FOR),
                       .least = INT32_MIN,
                       .price = TYING_PRICE,
                       .sight = SIGHT};
  for (style.reach = FIRST_REACH;; style.reach *= REACH_GROWTH) {
    bool all_tied = true;
    if (style.reach > w->network.junctions)
      style.sight = 0;
    for (int32_t j = 1; j <= w->network.junctions && budget_spend(w->budget, 1); j++) {
      w->changes = 0;
      if (walk_is_loose(w, j) && !cycles_tie_up(&r->cycles, j, style))
        all_tied = false;
    }
    if (all_tied || style.reach > w->network.junctions)
      return all_tied && !w->budget->stopped;
  }
}

/* Puts back the links in `before`, and makes the change from those to the present ones again as one edit. */
static void redo_as_edit(walk *w, walk_copy before) {
  uint8_t *after = before.links;
  for (int32_t j = 1; j <= w->network.junctions; j++) {
    uint8_t old = before.links[j];
    after[j] = w->links[j];
    w->links[j] = old;
  }
  w->length = before.length;
  w->changes = 0;
  for (int32_t j = 1; j <= w->network.junctions; j++)
    for (unsigned sides; (sides = w->links[j] ^ after[j]);)
      walk_change(w, dart_at(j, sides_first(sides)));
  budget_spend(w->budget, 3 * (uint64_t)w->network.junctions);
}

/* The corridors from a loop to other strands, those that the program uses most first. */
typedef struct {
  int32_t count;
  dart darts[MOST_WAYS_OUT];
  int32_t uses[MOST_WAYS_OUT];
  face best_face; /* of those between the loop and another strand */
} ways_out;

static void consider(ways_out *best, rewirer *r, dart p, int32_t use) {
  const int32_t most = MOST_WAYS_OUT;
  if ((best->count == most && use <= best->uses[most - 1]) || !rewire_leads_away(r, p))
    return;
  int32_t place = best->count < most ? best->count++ : most - 1;
  for (; place > 0 && best->uses[place - 1] < use; place--) {
    best->darts[place] = best->darts[place - 1];
    best->uses[place] = best->uses[place - 1];
  }
  best->darts[place] = p;
  best->uses[place] = use;
}

static ways_out list_ways_out(rewirer *r, const uint8_t *uses, dart closing, int32_t noise) {
  walk *w = r->walk;
  ways_out best = {0};
  dart link = closing;
  do {
    int32_t j = dart_junction(link);
    for (unsigned sides = walk_unlinked(w, j); sides; sides &= sides - 1) {
      dart p = dart_at(j, sides_first(sides));
      consider(&best, r, p, steering_use(&w->network, uses, p) + walk_draw(w, noise));
      face f = face_between(w, p);
      if (f.corridors && (!best.best_face.corridors || f.gain > best.best_face.gain) &&
          rewire_leads_away(r, p))
        best.best_face = f;
    }
    link = walk_next(w, link);
  } while (link != closing && budget_spend(w->budget, 4));
  return best;
}

static int32_t loop_worth(const walk *w, dart closing) {
  int32_t worth = 0;
  dart link = closing;
  do {
    worth += w->network.corridors[link].steps;
    link = walk_next(w, link);
  } while (link != closing && budget_spend(w->budget, 1));
  return worth;
}

/* Tries a merge by each way out, and makes the best again from the same random choices. */
static bool merge_best(rewirer *r, const ways_out *ways, cycle_style style) {
  walk *w = r->walk;
  int32_t first = w->changes, length = w->length;
  dart best = 0;
  rng dice = w->random;
  cycle_style best_style = style;
  for (int32_t i = 0; i < ways->count; i++) {
    rng before = w->random;
    if (!rewire_merge(r, ways->darts[i], style))
      continue;
    if (w->length >= length)
      return true;
    best = ways->darts[i];
    best_style = style;
    dice = before;
    style.least = w->length - length + 1;
    rewire_take_back(r, first);
  }
  w->random = dice;
  return best && rewire_merge(r, best, best_style);
}

/* A loop that has just been merged is large, and to go round it again for each merge would take quadratic
 * time. */
static dart draw_small_loop(rewirer *r) {
  dart smallest = 0;
  int32_t least = INT32_MAX;
  for (int i = 0; i < LOOPS_DRAWN; i++) {
    dart closing = r->strands.loops[walk_draw(r->walk, r->strands.loop_count)];
    int32_t junctions = strands_size(&r->strands, dart_junction(closing));
    if (junctions < least) {
      smallest = closing;
      least = junctions;
    }
  }
  return smallest;
}

/* The program's loop cuts make it use some of the corridors that leave each loop, and those are where to
 * merge. */
static bool remove_loop(rewirer *r, const uint8_t *uses) {
  walk *w = r->walk;
  dart closing = draw_small_loop(r);
  int32_t worth = loop_worth(w, closing), junctions = strands_size(&r->strands, dart_junction(closing));
  cycle_style style = {.price = 1, .sight = SIGHT};
  for (int32_t spacings = FIRST_LOSS;; spacings *= 2) {
    ways_out ways = list_ways_out(r, uses, closing, spacings);
    int32_t loss = network_steps(&w->network, spacings);
    if (loss > worth)
      loss = worth;
    style.reach = REACH_PER_SPACING_LOST * spacings;
    bool by_face = ways.best_face.corridors && ways.best_face.gain >= -loss;
    style.least = by_face ? ways.best_face.gain + 1 : -loss;
    if (style.least <= 0 && merge_best(r, &ways, style))
      return true;
    if (by_face && rewire_merge_by_face(r, ways.best_face.ear, (cycle_style){.enough = -loss}))
      return true;
    if (loss == worth || spacings > 4 * junctions)
      return rewire_erase(r, closing, INT32_MIN);
  }
}

void rounding_lay(rewirer *r, const uint8_t *uses, uint8_t *scratch) {
  walk *w = r->walk;
  walk_copy before = {.links = scratch};
  walk_save(w, &before);
  if (!link_the_most_used(w, uses) || !tie_up_loose_ends(r)) {
    walk_restore(w, before);
    return;
  }
  redo_as_edit(w, before);
  strands_follow(&r->strands, 0);
  while (r->strands.loop_count && !w->budget->stopped)
    if (!remove_loop(r, uses))
      rewire_take_back(r, 0);
}
