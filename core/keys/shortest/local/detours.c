/* Doors can send a walk a long way back, past keys that it could take for next to nothing. An exchange sees
 * only those near the two ends. So a search from each end measures the detour over every key. */
#include "core/keys/shortest/local/detours.h"

/* Begins a search from one end of the way, through the doors that are open on it. */
static void search_from(const key_tour *tour, int32_t place, int32_t end) {
  keys_bfs *bfs = tour->search->bfs;
  bfs_begin(bfs, tour_cell(tour, tour->stops[end].point), tour->stops[place - 1].open);
  bfs->limit = tour->stops[place].way.steps;
}

/* The steps that the tour is sure to save if it leaves out the stop at this place. */
static int32_t saving(const key_tour *tour, int32_t place) {
  const tour_stop *stop = &tour->stops[place];
  if (place == tour->count - 2)
    return 0;
  leg past = way_straight(tour->search->bfs, tour_cell(tour, stop[-1].point), tour_cell(tour, stop[1].point),
                          stop[-1].open);
  return past.doors == NOT_FOUND ? 0 : stop->way.steps + stop[1].way.steps - past.steps;
}

/* A key whose doors are open on the way was most likely needed before it. */
static bool may_move(const key_tour *tour, int32_t from, int32_t place) {
  if (from > place)
    return true;
  bool is_needed = tour->search->bfs->grid->unlock == UNLOCK_ALL
                       ? tour->stops[from].letter & tour->stops[place - 1].open
                       : tour->stops[from].open != tour->stops[from - 1].open;
  return 0 < from && from < place - 1 && !is_needed;
}

static bool move_stop(key_tour *tour, int32_t from, int32_t place, int32_t steps_there, int32_t steps_on) {
  leg there = {steps_there, NOT_FOUND}, on = {steps_on, NOT_FOUND};
  leg past = tour_glance(tour, tour->stops[from - 1].point, tour->stops[from + 1].point);
  tour_change earlier = {place - 1, from, 2, {{from, from}, {place, from - 1}}, {there, on, past}};
  tour_change later = {from - 1, place - 1, 2, {{from + 1, place - 1}, {from, from}}, {past, there, on}};
  return tour_try(tour, from > place ? &earlier : &later, -1);
}

bool detour_take(key_tour *tour, int32_t place, int32_t *steps, int32_t touched[DETOUR_TOUCHES]) {
  keys_bfs *bfs = tour->search->bfs;
  int32_t direct = tour->stops[place].way.steps, best = -1, most_gain = 0, steps_on = 0;
  for (int32_t point = 0; point <= tour_goal(tour); point++)
    steps[point] = NO_WAY;
  budget_spend(bfs->budget, (uint64_t)tour_goal(tour) / 16);
  search_from(tour, place, place - 1);
  for (int32_t cell, point; (cell = bfs_next(bfs)) >= 0;)
    if ((point = tour_point_at(tour, cell)) >= 0)
      steps[point] = bfs->steps;
  search_from(tour, place, place);
  for (int32_t cell, point; (cell = bfs_next(bfs)) >= 0;) {
    if ((point = tour_point_at(tour, cell)) < 0 || tour->place[point] == 0 ||
        !may_move(tour, tour->place[point], place))
      continue;
    const tour_stop *stop = &tour->stops[tour->place[point]];
    int32_t detour = steps[point] + bfs->steps - direct;
    int32_t gain =
        detour < stop->way.steps + stop[1].way.steps ? saving(tour, tour->place[point]) - 2 * detour : 0;
    if (gain > most_gain) {
      most_gain = gain;
      best = point;
      steps_on = bfs->steps;
    }
  }
  if (best < 0)
    return false;
  int32_t from = tour->place[best];
  const int32_t places[DETOUR_TOUCHES] = {place - 1, place, from - 1, from, from + 1};
  for (int i = 0; i < DETOUR_TOUCHES; i++)
    touched[i] = tour->stops[places[i]].point;
  return move_stop(tour, from, place, steps[best], steps_on);
}
