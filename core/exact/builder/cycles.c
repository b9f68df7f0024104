/* Making a link leaves a junction, the loose end, short of one. The loose end travels: it takes a free
 * junction; or it links to a junction of the walk, which lets go of a neighbour; or it drops its other link
 * and backs off. When it is home again, every junction has two links or none, so the links form a walk and
 * perhaps some loops. This is an augmenting path, as in matching. It can bring together two holes that lie
 * far apart, trade short corridors for long ones, or lead the walk through other doors.
 *
 * The search is best first, and prefers paths that are short, near home and have gained. The easiest gains
 * would come from small loops, which can seldom be kept. So before each move it looks a little way back along
 * the loose end's strand, and does not close that. */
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
  s->changed = budget_zalloc(w->budget, (size_t)junctions + 1, 1);
  return s->paths && s->queue.next && s->marks && s->changed;
}

void cycles_free(cycle_search *s, budget *b) {
  budget_free(b, s->paths);
  budget_free(b, s->queue.next);
  budget_free(b, s->marks);
  budget_free(b, s->changed);
}

static inline void toggle(cycle_search *s, dart p) {
  dart far = network_far(&s->walk->network, p);
  s->changed[dart_junction(p)] ^= (uint8_t)dart_bit(p);
  s->changed[dart_junction(far)] ^= (uint8_t)dart_bit(far);
}

/* Goes from the path in hand to another, by way of the last that both begin with. A parent has a lower index
 * than its children, and a move with no first corridor toggles the dart 0 twice. */
static void take_in_hand(cycle_search *s, int32_t index) {
  uint64_t moves = 0;
  for (int32_t a = s->in_hand, b = index; a != b; moves++) {
    const cycle_path *later = &s->paths[a > b ? a : b];
    toggle(s, later->first);
    toggle(s, later->last);
    b = a > b ? b : a;
    a = later->parent;
  }
  s->in_hand = index;
  budget_spend(s->walk->budget, moves);
}

static inline unsigned links_in_hand(const cycle_search *s, int32_t j) {
  return s->walk->links[j] ^ s->changed[j];
}

static inline bool is_goal(const cycle_search *s, int32_t j) {
  return s->home ? j == s->home : j != s->paths[ROOT].loose && walk_is_loose(s->walk, j);
}

static inline int64_t key_of(const cycle_search *s, const cycle_path *path) {
  const position *at = &s->walk->network.positions[path->loose];
  const position *home = &s->walk->network.positions[s->home ? s->home : path->loose];
  int64_t lack = s->style.enough - path->gain,
          away = abs(at->row - home->row) + abs(at->column - home->column);
  if (lack <= 0 && is_goal(s, path->loose))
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

static inline void extend(cycle_search *s, dart first, dart last, int32_t gain) {
  int32_t loose = network_neighbour(&s->walk->network, last);
  cycle_mark *mark = &s->marks[loose];
  if (is_goal(s, loose) ? gain < s->style.least : is_outdone(s, mark, gain))
    return;
  s->paths[s->count] = (cycle_path){s->in_hand, first, last, loose, gain, s->paths[s->in_hand].moves + 1};
  mark->best = s->count;
  buckets_put(&s->queue, s->count, key_of(s, &s->paths[s->count]));
  s->count++;
}

/* No path changes a corridor twice. */
static inline unsigned breakable(const cycle_search *s, int32_t j) {
  unsigned links = s->walk->links[j] & s->walk->network.ways[j] & ~(unsigned)s->changed[j];
  return j == dart_junction(s->style.kept) ? links & ~dart_bit(s->style.kept) : links;
}

/* If the link `p` would close a small loop, `back` is the side at its far junction that must be let go; else
 * 0. */
static inline void link_from(cycle_search *s, dart p, unsigned back) {
  const walk *w = s->walk;
  dart_end c = w->network.corridors[p];
  int32_t next = dart_junction(c.far), gain = s->paths[s->in_hand].gain + c.steps;
  if (is_goal(s, next)) {
    if (!back && (!s->home || !w->links[next]))
      extend(s, 0, p, gain);
    return;
  }
  if (!links_in_hand(s, next))
    extend(s, 0, p, gain);
  for (unsigned links = breakable(s, next) & (back ? back : ~0U); links; links &= links - 1) {
    dart released = dart_at(next, sides_first(links));
    extend(s, p, released, gain - w->network.corridors[released].steps);
  }
}

/* Goes along the strand from `j` as far as it can see, and notes the side by which it comes to each of the
 * junctions `sought`. */
static inline void look_along(const cycle_search *s, int32_t j, const int32_t sought[SIDES],
                              unsigned found[SIDES]) {
  unsigned onward = links_in_hand(s, j);
  int32_t steps = 0;
  for (; onward && steps < s->style.sight; steps++) {
    dart far = network_far(&s->walk->network, dart_at(j, sides_first(onward)));
    j = dart_junction(far);
    for (int side = 0; side < SIDES; side++)
      found[side] |= j == sought[side] ? dart_bit(far) : 0;
    onward = links_in_hand(s, j) & ~dart_bit(far);
    if (onward & (onward - 1))
      break;
  }
  budget_spend(s->walk->budget, (uint64_t)steps / 2);
}

static void branch(cycle_search *s) {
  walk *w = s->walk;
  cycle_path from = s->paths[s->in_hand];
  unsigned link = breakable(s, from.loose);
  if (link) {
    dart p = dart_at(from.loose, sides_first(link));
    extend(s, 0, p, from.gain - w->network.corridors[p].steps);
  }
  unsigned sides = walk_unlinked(w, from.loose) & ~(unsigned)s->changed[from.loose], back[SIDES] = {0};
  if (!sides)
    return;
  int32_t neighbours[SIDES];
  for (int side = 0; side < SIDES; side++)
    neighbours[side] = network_neighbour(&w->network, dart_at(from.loose, side));
  look_along(s, from.loose, neighbours, back);
  int turn = walk_draw(w, SIDES); /* so that searches break their ties in different ways */
  while (sides) {
    int side = sides_first_from(sides, turn);
    sides ^= side_bit(side);
    link_from(s, dart_at(from.loose, side), back[side]);
  }
}

/* Until the path is home, it is open which link the home junction will lose, so a loop there is seen only
 * now. */
static bool leaves_small_loop_at_home(const cycle_search *s) {
  unsigned found[SIDES] = {0};
  if (s->home)
    look_along(s, s->home, (const int32_t[SIDES]){s->home}, found);
  return found[0];
}

/* Gives a path that has reached its goal, or 0. */
static int32_t search(cycle_search *s) {
  int32_t reach = s->style.reach < s->capacity - MOST_BRANCHES ? s->style.reach : s->capacity - MOST_BRANCHES;
  while (!buckets_are_empty(&s->queue) && budget_spend(s->walk->budget, 2)) {
    int32_t index = buckets_take(&s->queue), loose = s->paths[index].loose;
    if (is_goal(s, loose)) {
      take_in_hand(s, index);
      if (!leaves_small_loop_at_home(s))
        return index;
    } else if (s->marks[loose].best == index && s->count < reach && budget_spend(s->walk->budget, 14)) {
      s->marks[loose].visits++;
      take_in_hand(s, index);
      branch(s);
    }
  }
  return 0;
}

static void begin_search(cycle_search *s, int32_t root, int32_t home, cycle_style style) {
  s->style = style;
  s->home = home;
  s->most_visits = style.reach <= NARROW_REACH ? NARROW_VISITS : 1;
  s->keys_per_move = FINEST_KEYS - (FINEST_KEYS - 1) * (int64_t)style.reach / (style.reach + BUCKET_KEYS / 2);
  s->paths[ROOT] = (cycle_path){.loose = root};
  s->in_hand = ROOT;
  s->count = ROOT + 1;
  buckets_clear(&s->queue);
}

static bool finish_search(cycle_search *s) {
  walk *w = s->walk;
  int32_t index = search(s);
  take_in_hand(s, ROOT);
  for (int32_t i = ROOT; i < s->count && budget_spend(w->budget, 1); i++)
    s->marks[s->paths[i].loose] = (cycle_mark){0};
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

bool cycles_change(cycle_search *s, dart forced, cycle_style style) {
  assert(!walk_linked(s->walk, forced));
  begin_search(s, dart_junction(forced), dart_junction(forced), style);
  link_from(s, forced, 0);
  return finish_search(s);
}

bool cycles_tie_up(cycle_search *s, int32_t loose, cycle_style style) {
  assert(walk_is_loose(s->walk, loose));
  begin_search(s, loose, 0, style);
  branch(s);
  return finish_search(s);
}
