/* Making a link leaves a junction, the loose end, short of one. The loose end travels: it takes a free
 * junction; or it links to a junction of the walk, which lets go of a neighbour; or it drops its other link
 * and backs off. When it is home again, every junction has two links or none, so the links form a walk and
 * perhaps some loops. This is an augmenting path, as in matching. It can bring together two holes that lie
 * far apart, trade short corridors for long ones, or lead the walk through other doors.
 *
 * The search is best first, and prefers paths that are short, near home and have gained. No path touches a
 * junction twice, so what it reckons with the links as they stand is what it will gain. */
#include "core/exact/builder/cycles.h"

#include <stdlib.h>

enum { ROOT = 1, MOST_PATHS = 1 << 20, MOST_BRANCHES = 8 };

/* A path's key is in moves: so many for each spacing from home, and so many off for each spacing of gain
 * beyond enough. */
enum { FIRST_KEY = 256, DISTANCE_PRICE = 2, SURPLUS_PRICE = 3 };

/* A wide search makes its keys coarser, by up to this factor, so that they stay within the queue's range. */
enum { FINEST_KEYS = 16 };

/* A better path to a junction is followed too, but a wide search would spend itself on those. */
enum { NARROW_REACH = 300, NARROW_VISITS = 3 };

bool cycles_init(cycle_search *s, walk *w) {
  int32_t junctions = w->network.junctions;
  s->walk = w;
  s->per_spacing = 65536 * SPACING_ONE / w->network.spacing + 1;
  s->capacity = (junctions < MOST_PATHS / 4 ? 4 * junctions : MOST_PATHS) + 2 * MOST_BRANCHES;
  s->paths = budget_alloc(w->budget, (size_t)s->capacity, sizeof *s->paths);
  s->queue.next = budget_alloc(w->budget, (size_t)s->capacity, sizeof *s->queue.next);
  s->marks = budget_zalloc(w->budget, (size_t)junctions + 1, sizeof *s->marks);
  return s->paths && s->queue.next && s->marks;
}

void cycles_free(cycle_search *s, budget *b) {
  budget_free(b, s->paths);
  budget_free(b, s->queue.next);
  budget_free(b, s->marks);
}

static inline bool touches(const cycle_search *s, int32_t index, int32_t j) {
  int32_t first_path = s->marks[j].first_path;
  for (; first_path && index >= first_path; index = s->paths[index].parent) {
    s->walk->budget->work++;
    if (s->paths[index].loose == j || dart_junction(s->paths[index].last) == j)
      return true;
  }
  return false;
}

static inline void mark_touched(cycle_search *s, int32_t j) {
  if (!s->marks[j].first_path)
    s->marks[j].first_path = s->count;
}

static inline int64_t key_of(const cycle_search *s, const cycle_path *path) {
  const position *at = &s->walk->network.positions[path->loose];
  const position *home = &s->walk->network.positions[s->paths[ROOT].loose];
  int64_t lack = s->style.enough - path->gain,
          away = abs(at->row - home->row) + abs(at->column - home->column);
  if (!away && lack <= 0)
    return 0;
  int64_t cost = away * DISTANCE_PRICE + lack * (lack > 0 ? s->style.price : SURPLUS_PRICE);
  return FIRST_KEY +
         (path->moves * INT64_C(65536) + cost * s->per_spacing) * s->keys_per_move / (65536 * FINEST_KEYS);
}

/* The first path that has gained enough may always cross the ground of those that had not. */
static inline bool is_outdone(const cycle_search *s, const cycle_mark *mark, int32_t gain) {
  if (!mark->best)
    return false;
  int32_t best = s->paths[mark->best].gain;
  return best >= gain ||
         (mark->visits >= s->most_visits && (gain < s->style.enough || best >= s->style.enough));
}

static inline void extend(cycle_search *s, int32_t parent, dart first, dart last, int32_t gain) {
  int32_t loose = network_neighbour(&s->walk->network, last);
  cycle_mark *mark = &s->marks[loose];
  if (loose == s->paths[ROOT].loose ? gain < s->style.least
                                    : is_outdone(s, mark, gain) || touches(s, parent, loose))
    return;
  if (first && touches(s, parent, dart_junction(last)))
    return;
  s->paths[s->count] = (cycle_path){parent, first, last, loose, gain, s->paths[parent].moves + 1};
  mark->best = s->count;
  mark_touched(s, loose);
  mark_touched(s, dart_junction(last));
  buckets_put(&s->queue, s->count, key_of(s, &s->paths[s->count]));
  s->count++;
}

static inline unsigned breakable(const cycle_search *s, int32_t j) {
  unsigned links = s->walk->links[j];
  return j == dart_junction(s->style.kept) ? links & ~dart_bit(s->style.kept) : links;
}

static inline void link_from(cycle_search *s, int32_t index, dart p) {
  const walk *w = s->walk;
  dart_end c = w->network.corridors[p];
  int32_t next = dart_junction(c.far), gain = s->paths[index].gain + c.steps;
  if (!w->links[next])
    extend(s, index, 0, p, gain);
  for (unsigned links = breakable(s, next); links; links &= links - 1) {
    dart released = dart_at(next, sides_first(links));
    extend(s, index, p, released, gain - w->network.corridors[released].steps);
  }
}

static void branch(cycle_search *s, int32_t index) {
  walk *w = s->walk;
  cycle_path from = s->paths[index];
  unsigned others = ~dart_bit(network_far(&w->network, from.last)), link = breakable(s, from.loose) & others;
  if (link) {
    dart p = dart_at(from.loose, sides_first(link));
    extend(s, index, 0, p, from.gain - w->network.corridors[p].steps);
  }
  int turn = walk_draw(w, SIDES); /* so that searches break their ties in different ways */
  for (unsigned sides = walk_unlinked(w, from.loose) & others; sides;) {
    int side = sides_first_from(sides, turn);
    sides ^= side_bit(side);
    link_from(s, index, dart_at(from.loose, side));
  }
}

/* Gives a path that has come home, or 0. */
static int32_t search(cycle_search *s) {
  int32_t reach = s->style.reach < s->capacity - MOST_BRANCHES ? s->style.reach : s->capacity - MOST_BRANCHES;
  while (!buckets_are_empty(&s->queue) && budget_spend(s->walk->budget, 2)) {
    int32_t index = buckets_take(&s->queue), loose = s->paths[index].loose;
    if (loose == s->paths[ROOT].loose)
      return index;
    if (s->marks[loose].best == index && s->count < reach && budget_spend(s->walk->budget, 16)) {
      s->marks[loose].visits++;
      branch(s, index);
    }
  }
  return 0;
}

bool cycles_change(cycle_search *s, dart forced, cycle_style style) {
  walk *w = s->walk;
  assert(!walk_linked(w, forced));
  s->style = style;
  s->most_visits = style.reach <= NARROW_REACH ? NARROW_VISITS : 1;
  s->keys_per_move = FINEST_KEYS - (FINEST_KEYS - 1) * (int64_t)style.reach / (style.reach + BUCKET_KEYS / 2);
  s->paths[ROOT] = (cycle_path){.loose = dart_junction(forced)};
  s->marks[dart_junction(forced)].first_path = ROOT;
  s->count = ROOT + 1;
  buckets_clear(&s->queue);
  link_from(s, ROOT, forced);
  int32_t index = search(s);
  for (int32_t i = ROOT; i < s->count && budget_spend(w->budget, 1); i++)
    s->marks[s->paths[i].loose] = s->marks[dart_junction(s->paths[i].last)] = (cycle_mark){0};
  if (!index || !walk_has_room(w, 2 * s->paths[index].moves))
    return false;
  for (; index != ROOT; index = s->paths[index].parent) {
    walk_change(w, s->paths[index].last);
    if (s->paths[index].first)
      walk_change(w, s->paths[index].first);
    budget_spend(w->budget, 2);
  }
  return true;
}
