/* Each way names its doors, so a change is checked by one pass over the stops that it moves: the keys held
 * before and after them stay the same. A way that now meets a shut door is searched for again, no further
 * than the change can afford. */
#include "core/keys/shortest/local/tour.h"

#include <assert.h>
#include <string.h>

enum { STOPS_A_STEP = 3 };

bool tour_open(key_tour *tour, keys_search *search) {
  budget *b = search->budget;
  size_t points = (size_t)search->known->key_count + 2;
  *tour = (key_tour){.search = search,
                     .stops = budget_alloc(b, points, sizeof *tour->stops),
                     .kept = budget_alloc(b, points, sizeof *tour->kept),
                     .scratch = budget_alloc(b, points, sizeof *tour->scratch),
                     .place = budget_alloc(b, points, sizeof *tour->place)};
  return tour->stops && tour->kept && tour->scratch && tour->place;
}

void tour_close(key_tour *tour) {
  void *blocks[] = {tour->stops, tour->kept, tour->scratch, tour->place};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(tour->search->budget, blocks[i]);
}

int32_t tour_point_at(const key_tour *tour, int32_t cell) {
  const keys_search *search = tour->search;
  if (cell == search->bfs->start)
    return tour_start(tour);
  int32_t point =
      bfs_key(search->bfs, cell) ? keys_knowledge_key_at(search->known, cell, search->budget) : -1;
  return point >= 0 && tour->place[point] >= 0 ? point : -1;
}

static walk_cell place_of(const key_tour *tour, int32_t point) {
  const keys_search *search = tour->search;
  return point == tour_start(tour) ? bfs_place(search->bfs, search->bfs->start)
                                   : search->known->keys[point].place;
}

leg tour_glance(const key_tour *tour, int32_t from, int32_t to) {
  const keys_knowledge *known = tour->search->known;
  if (from == tour_goal(tour))
    return tour_glance(tour, to, from);
  if (to != tour_goal(tour))
    return (leg){way_without_walls(place_of(tour, from), place_of(tour, to)), NOT_FOUND};
  if (known->ends_anywhere)
    return (leg){0, 0};
  if (from == tour_start(tour))
    return (leg){0, NOT_FOUND};
  return (leg){known->keys[from].to_goal, known->every_key ? 0 : NOT_FOUND};
}

/* Copies a piece, which is now reached by `way`. Gives the end of the copy. */
static tour_stop *copy_piece(const key_tour *tour, tour_stop *to, tour_piece piece, leg way) {
  if (piece.from <= piece.to) {
    int32_t count = piece.to - piece.from + 1;
    memcpy(to, &tour->stops[piece.from], (size_t)count * sizeof *to);
    to->way = way;
    return to + count;
  }
  for (int32_t place = piece.from; place >= piece.to; place--, to++) {
    *to = tour->stops[place];
    to->way = way;
    way = tour->stops[place].way;
  }
  return to;
}

/* Works out what is open after each of these stops, from what is open before and after them all. */
static void open_doors(const key_tour *tour, tour_stop *stops, int32_t count, letter_set before,
                       letter_set after) {
  if (tour->search->bfs->grid->unlock == UNLOCK_ANY) {
    for (int32_t i = 0; i < count; i++)
      stops[i].open = before |= stops[i].letter;
    return;
  }
  for (int32_t i = count - 1; i >= 0; i--) {
    stops[i].open = after;
    after &= before | ~stops[i].letter;
  }
}

static leg find_way(key_tour *tour, const tour_stop *from, const tour_stop *to, int32_t limit) {
  int32_t from_cell = tour_cell(tour, from->point), to_cell = tour_cell(tour, to->point);
  if (to_cell != ANY_END) {
    leg way = way_straight(tour->search->bfs, from_cell, to_cell, from->open);
    if (way.doors != NOT_FOUND)
      return way;
  }
  return ways_find(&tour->search->ways, from_cell, to_cell, from->open, limit);
}

/* Finds a way to each of these stops whose own has one of `doors` shut. Gives the steps that are still spare,
 * or less than 0. */
static int32_t mend_ways(key_tour *tour, const tour_stop *before, tour_stop *stops, int32_t count,
                         letter_set doors, int32_t spare) {
  for (tour_stop *stop = stops; stop < stops + count && spare >= 0; before = stop++) {
    if (!(stop->way.doors & doors & ~before->open))
      continue;
    spare += stop->way.steps;
    stop->way = find_way(tour, before, stop, spare);
    spare -= stop->way.steps;
  }
  return spare;
}

static void write_stops(key_tour *tour, int32_t first, const tour_stop *stops, int32_t count) {
  memcpy(&tour->stops[first], stops, (size_t)count * sizeof *stops);
  for (int32_t i = 0; i < count; i++)
    tour->place[stops[i].point] = first + i;
  budget_spend(tour->search->budget, (uint64_t)count / STOPS_A_STEP);
}

static void note_change(key_tour *tour, int32_t first, int32_t last) {
  if (first < tour->first_changed)
    tour->first_changed = first;
  if (last > tour->last_changed)
    tour->last_changed = last;
}

bool tour_try(key_tour *tour, const tour_change *change, int32_t slack) {
  assert(0 <= change->before && change->before < change->last && change->last < tour->count - 1);
  const tour_stop *before = &tour->stops[change->before], *last = &tour->stops[change->last];
  int32_t spare = slack + last[1].way.steps - change->ways[change->piece_count].steps;
  tour_stop *end = tour->scratch;
  for (int32_t i = 0; i < change->piece_count; i++) {
    tour_piece piece = change->pieces[i];
    spare += tour->stops[piece.from < piece.to ? piece.from : piece.to].way.steps - change->ways[i].steps;
    end = copy_piece(tour, end, piece, change->ways[i]);
  }
  int32_t count = change->last - change->before;
  assert(end == tour->scratch + count);
  *end = last[1];
  end->way = change->ways[change->piece_count];
  if (before->open != last->open) {
    open_doors(tour, tour->scratch, count, before->open, last->open);
    spare =
        mend_ways(tour, before, tour->scratch, count + 1, EVERY_LETTER, spare); /* the likeliest to fail */
  }
  spare = mend_ways(tour, before, tour->scratch, count + 1, EVERY_LETTER | NOT_FOUND, spare);
  if (!budget_spend(tour->search->budget, 4 + (uint64_t)count / STOPS_A_STEP) || spare < 0)
    return false;
  write_stops(tour, change->before + 1, tour->scratch, count + 1);
  note_change(tour, change->before + 1, change->last + 1);
  tour->steps += slack - spare;
  return true;
}

static int32_t changed_count(const key_tour *tour) {
  return tour->last_changed < 0 ? 0 : tour->last_changed - tour->first_changed + 1;
}

static void forget_changes(key_tour *tour) {
  tour->first_changed = tour->count - 1;
  tour->last_changed = -1;
}

void tour_keep(key_tour *tour) {
  size_t count = (size_t)changed_count(tour);
  memcpy(&tour->kept[tour->first_changed], &tour->stops[tour->first_changed], count * sizeof *tour->kept);
  budget_spend(tour->search->budget, count / (4 * STOPS_A_STEP));
  tour->kept_steps = tour->steps;
  forget_changes(tour);
}

void tour_undo(key_tour *tour) {
  write_stops(tour, tour->first_changed, &tour->kept[tour->first_changed], changed_count(tour));
  tour->steps = tour->kept_steps;
  forget_changes(tour);
}

static void append(key_tour *tour, tour_stop stop) {
  tour->place[stop.point] = tour->count;
  tour->stops[tour->count++] = stop;
}

bool tour_load(key_tour *tour) {
  const keys_search *search = tour->search;
  const keys_knowledge *known = search->known;
  const keys_walk *walk = known->best;
  int32_t held[CELL_LETTERS] = {0}, step = 0;
  letter_set open = 0, doors = 0, wanted = walk->entered | known->necessary;
  memset(tour->place, -1, ((size_t)known->key_count + 2) * sizeof *tour->place);
  tour->count = 0;
  tour->steps = walk->steps;
  append(tour, (tour_stop){.point = tour_start(tour)});
  for (const key_pickup *key = walk->pickups; key < walk->pickups + walk->pickup_count; key++) {
    int letter = cell_letter(key->key);
    doors |= key->doors;
    if (!(wanted & letter_bit(letter)) || (known->one_a_letter && held[letter]))
      continue;
    int32_t point = keys_knowledge_key_at(known, key->cell, search->budget);
    if (point < 0 || search->budget->stopped)
      return false;
    if (++held[letter] == bfs_keys_to_open(search->bfs, letter))
      open |= letter_bit(letter);
    append(tour, (tour_stop){point, {key->step - step, doors}, letter_bit(letter), open});
    step = key->step;
    doors = 0;
  }
  append(tour, (tour_stop){tour_goal(tour), {walk->steps - step, doors | walk->doors_after_keys}, 0, open});
  tour->first_changed = 0;
  tour->last_changed = tour->count - 1;
  tour_keep(tour);
  return true;
}

bool tour_offer(key_tour *tour) {
  int32_t *cells = (int32_t *)tour->scratch;
  for (int32_t i = 1; i < tour->count - 1; i++)
    cells[i - 1] = tour_cell(tour, tour->stops[i].point);
  return keys_search_offer(tour->search, cells, tour->count - 2);
}
