#include "core/keys/shortest/local/neighbours.h"

#include <string.h>

static size_t point_count(const neighbours *n) {
  return (size_t)tour_goal(n->tour) + 1;
}

bool neighbours_open(neighbours *n, key_tour *tour) {
  *n = (neighbours){.tour = tour};
  n->of = budget_zalloc(tour->search->budget, point_count(n), sizeof *n->of);
  n->sightings = budget_zalloc(tour->search->budget, point_count(n), sizeof *n->sightings);
  return n->of && n->sightings;
}

void neighbours_close(neighbours *n) {
  budget_free(n->tour->search->budget, n->of);
  budget_free(n->tour->search->budget, n->sightings);
}

void neighbours_forget(neighbours *n) {
  for (size_t point = 0; point < point_count(n) && budget_spend(n->tour->search->budget, 1); point++)
    n->of[point].count = n->sightings[point].centre = 0;
}

static letter_set all_doors(const key_tour *tour) {
  return tour->stops[tour->count - 1].open;
}

static void begin_search(const key_tour *tour, int32_t point) {
  bfs_begin(tour->search->bfs, tour_cell(tour, point), all_doors(tour));
}

const neighbourhood *neighbours_of(neighbours *n, int32_t point) {
  const key_tour *tour = n->tour;
  neighbourhood *near = &n->of[point];
  if (near->count || point == tour_goal(tour))
    return near;
  keys_bfs *bfs = tour->search->bfs;
  letter_set met = 0;
  begin_search(tour, point);
  for (int32_t cell;
       near->count < MOST_NEIGHBOURS && near->count < tour->count - 2 && (cell = bfs_next(bfs)) >= 0;) {
    int32_t other = tour_point_at(tour, cell);
    met |= bfs_door(bfs, cell);
    if (other >= 0 && other != point)
      near->nearest[near->count++] = (neighbour){other, way_of_search(bfs, cell, met)};
  }
  return near;
}

void neighbours_centre(neighbours *n, int32_t point) {
  const neighbourhood *near = neighbours_of(n, point);
  for (int32_t i = 0; i < near->count; i++)
    n->sightings[near->nearest[i].point] = (sighting){point + 1, near->nearest[i].way};
  n->centre = point;
  n->radius = near->count ? near->nearest[near->count - 1].way.steps : 0;
  n->search_number = 0;
  budget_spend(n->tour->search->budget, MOST_NEIGHBOURS / 4);
}

static bool is_sighted(const neighbours *n, int32_t point) {
  return n->sightings[point].centre == n->centre + 1;
}

static bool is_last_leg(const neighbours *n, int32_t point) {
  return point == tour_goal(n->tour) || n->centre == tour_goal(n->tour);
}

leg neighbours_glance(const neighbours *n, int32_t point) {
  if (is_sighted(n, point))
    return n->sightings[point].way;
  leg way = tour_glance(n->tour, n->centre, point);
  if (way.steps < n->radius && !is_last_leg(n, point))
    way.steps = n->radius;
  return way;
}

/* Tracing the doors of every way would take longer than the search, so that is left for a way that is used.
 */
leg neighbours_measure(neighbours *n, int32_t point, int32_t limit) {
  keys_bfs *bfs = n->tour->search->bfs;
  if (is_sighted(n, point) || is_last_leg(n, point))
    return neighbours_glance(n, point);
  leg straight =
      way_straight(bfs, tour_cell(n->tour, n->centre), tour_cell(n->tour, point), all_doors(n->tour));
  if (straight.doors != NOT_FOUND)
    return straight;
  if (n->search_number != bfs->search_number) {
    begin_search(n->tour, n->centre);
    n->search_number = bfs->search_number;
    n->doors_met = 0;
  }
  while (!is_sighted(n, point) && n->radius <= limit) {
    int32_t cell = bfs_next(bfs), other = cell < 0 ? -1 : tour_point_at(n->tour, cell);
    if (cell < 0) {
      n->radius = NO_WAY;
      break;
    }
    n->doors_met |= bfs_door(bfs, cell);
    if (bfs->steps > n->radius)
      n->radius = bfs->steps;
    if (other >= 0 && !is_sighted(n, other))
      n->sightings[other] = (sighting){n->centre + 1, {bfs->steps, n->doors_met ? NOT_FOUND : 0}};
  }
  return neighbours_glance(n, point);
}
