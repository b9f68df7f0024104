/* The ways between stops come from a list of each key's nearest, or else from a search that goes no further
 * than the change could afford. Each way names its doors, so a change is checked by one pass over the stops
 * that it moves: the keys held before and after them stay the same. */
#include "core/keys/shortest/tour.h"

#include <assert.h>
#include <string.h>

static int32_t start_point(const key_tour *tour) {
  return tour->search->key_count;
}

static int32_t goal_point(const key_tour *tour) {
  return tour->search->key_count + 1;
}

static int32_t cell_of(const key_tour *tour, int32_t point) {
  if (point == goal_point(tour))
    return ANY_TREASURE;
  return point == start_point(tour) ? tour->search->bfs->start : tour->search->keys[point].cell;
}

bool tour_open(key_tour *tour, keys_search *search) {
  budget *b = search->budget;
  size_t points = (size_t)search->key_count + 2;
  *tour = (key_tour){.search = search,
                     .stops = budget_alloc(b, points, sizeof *tour->stops),
                     .scratch = budget_alloc(b, points, sizeof *tour->scratch),
                     .place = budget_alloc(b, points, sizeof *tour->place),
                     .near = budget_zalloc(b, points, sizeof *tour->near)};
  return tour->stops && tour->scratch && tour->place && tour->near;
}

void tour_close(key_tour *tour) {
  void *blocks[] = {tour->stops, tour->scratch, tour->place, tour->near};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(tour->search->budget, blocks[i]);
}

const neighbourhood *tour_neighbours(key_tour *tour, int32_t point) {
  neighbourhood *near = &tour->near[point];
  if (near->count)
    return near;
  keys_bfs *bfs = tour->search->bfs;
  letter_set met = 0;
  bfs_begin(bfs, cell_of(tour, point), tour->stops[tour->count - 1].open);
  for (int32_t cell; near->count < NEAR_KEYS &&
                     near->count < tour->count - 3 + (point == start_point(tour)) &&
                     (cell = bfs_next(bfs)) >= 0;) {
    int32_t other = bfs_key(bfs, cell) ? keys_search_key_at(tour->search, cell) : -1;
    met |= bfs_door(bfs, cell);
    if (other >= 0 && other != point && tour->place[other] >= 0) {
      near->points[near->count] = other;
      near->ways[near->count++] = way_of_search(bfs, cell, met);
    }
  }
  return near;
}

/* The way with every door open if that is at hand, or else a lower bound with NOT_FOUND for its doors. */
static leg glance(key_tour *tour, int32_t from, int32_t to) {
  const keys_search *search = tour->search;
  if (to == goal_point(tour))
    return (leg){from == start_point(tour) ? 0 : search->keys[from].to_goal,
                 search->ends_anywhere ? 0 : NOT_FOUND};
  const neighbourhood *near = tour_neighbours(tour, from);
  for (int32_t i = 0; i < near->count; i++)
    if (near->points[i] == to)
      return near->ways[i];
  int32_t straight = way_without_walls(search->bfs, cell_of(tour, from), cell_of(tour, to));
  int32_t radius = near->count ? near->ways[near->count - 1].steps : 0;
  return (leg){straight > radius ? straight : radius, NOT_FOUND};
}

static letter_set letter_of(const key_tour *tour, const tour_stop *stop) {
  return letter_bit(tour->search->keys[stop->point].letter);
}

/* Works out what is open after each of these stops, from what is open before and after them all. False if a
 * way then goes through a shut door. */
static bool open_doors(const key_tour *tour, tour_stop *stops, int32_t count, letter_set before,
                       letter_set after) {
  bool any = tour->search->bfs->grid->unlock == UNLOCK_ANY;
  for (int32_t i = count - 1; !any && i >= 0; i--) {
    stops[i].open = after;
    after &= before | ~letter_of(tour, &stops[i]);
  }
  for (int32_t i = 0; i < count; before = stops[i++].open) {
    if (stops[i].way.doors & ~before)
      return false;
    if (any)
      stops[i].open = before | letter_of(tour, &stops[i]);
  }
  return true;
}

/* Copies the stops after `from` up to `last`, which are now reached by `way`. Gives the end of the copy. */
static tour_stop *copy_part(const key_tour *tour, tour_stop *to, int32_t from, int32_t last, bool reverse,
                            leg way) {
  for (int32_t i = 0; i < last - from; i++) {
    const tour_stop *stop = &tour->stops[reverse ? last - i : from + 1 + i];
    *to++ = (tour_stop){stop->point, i == 0 ? way : reverse ? stop[1].way : stop->way, 0};
  }
  return to;
}

static bool rearrange(key_tour *tour, tour_change c, const leg ways[3]) {
  int32_t count = c.last - c.first;
  budget_spend(tour->search->budget, (uint64_t)count);
  tour_stop *first_part = copy_part(tour, tour->scratch, c.middle, c.last, c.reverse_second, ways[0]);
  copy_part(tour, first_part, c.first, c.middle, c.reverse_first, ways[1]);
  if (!open_doors(tour, tour->scratch, count, tour->stops[c.first].open, tour->stops[c.last].open))
    return false;
  for (int32_t i = 0; i < count; i++) {
    tour->stops[c.first + 1 + i] = tour->scratch[i];
    tour->place[tour->scratch[i].point] = c.first + 1 + i;
  }
  tour->stops[c.last + 1].way = ways[2];
  return true;
}

void tour_try(key_tour *tour, tour_change c, int32_t slack) {
  assert(0 <= c.first && c.first < c.middle && c.middle <= c.last && c.last < tour->count - 1);
  const tour_stop *s = tour->stops;
  int skipped = c.middle == c.last; /* the way into a second part that is empty */
  const int32_t from[] = {c.first,
                          skipped            ? c.first
                          : c.reverse_second ? c.middle + 1
                                             : c.last,
                          c.reverse_first ? c.first + 1 : c.middle};
  const int32_t to[] = {c.reverse_second ? c.last : c.middle + 1, c.reverse_first ? c.middle : c.first + 1,
                        c.last + 1};
  /* The middle way lies near the end that the shorter part moves to. A wrong guess is caught later. */
  bool forward = c.middle - c.first < c.last - c.middle;
  const letter_set open[] = {s[c.first].open, s[forward ? c.last : c.first].open, s[c.last].open};
  int32_t spare =
      slack + s[c.first + 1].way.steps + s[c.last + 1].way.steps + (skipped ? 0 : s[c.middle + 1].way.steps);
  leg ways[3] = {{0}};
  for (int i = skipped; i < 3 && spare >= 0; i++) {
    ways[i] = glance(tour, s[from[i]].point, s[to[i]].point);
    spare -= ways[i].steps;
  }
  for (int i = skipped; i < 3 && spare >= 0; i++)
    if (ways[i].doors & ~open[i]) {
      spare += ways[i].steps;
      ways[i] = ways_find(&tour->search->ways, cell_of(tour, s[from[i]].point), cell_of(tour, s[to[i]].point),
                          open[i], spare);
      spare -= ways[i].steps;
    }
  if (spare >= 0 && !tour->search->budget->stopped && rearrange(tour, c, ways))
    tour->steps += slack - spare;
}

bool tour_load(key_tour *tour) {
  const keys_search *search = tour->search;
  const keys_walk *walk = search->best;
  int32_t held[CELL_LETTERS] = {0}, step = 0;
  letter_set open = 0, doors = 0, wanted = search->every_key ? EVERY_LETTER : walk->entered;
  memset(tour->place, -1, ((size_t)search->key_count + 2) * sizeof *tour->place);
  tour->count = 0;
  tour->steps = walk->steps;
  tour->place[start_point(tour)] = 0;
  tour->stops[tour->count++] = (tour_stop){.point = start_point(tour)};
  for (int32_t i = 0; i < walk->pickup_count; i++) {
    const key_pickup *key = &walk->pickups[i];
    int letter = cell_letter(key->key);
    doors |= key->doors;
    if (!(wanted & letter_bit(letter)) || (search->one_a_letter && held[letter]))
      continue;
    int32_t point = keys_search_key_at(search, key->cell);
    if (point < 0 || search->budget->stopped)
      return false;
    open |= ++held[letter] == bfs_keys_to_open(search->bfs, letter) ? letter_bit(letter) : 0;
    tour->place[point] = tour->count;
    tour->stops[tour->count++] = (tour_stop){point, {key->step - step, doors}, open};
    step = key->step;
    doors = 0;
  }
  tour->stops[tour->count++] =
      (tour_stop){goal_point(tour), {walk->steps - step, doors | walk->doors_after_keys}, open};
  return true;
}

bool tour_offer(key_tour *tour) {
  int32_t *cells = (int32_t *)tour->scratch;
  for (int32_t i = 1; i < tour->count - 1; i++)
    cells[i - 1] = cell_of(tour, tour->stops[i].point);
  return keys_search_offer(tour->search, cells, tour->count - 2);
}
