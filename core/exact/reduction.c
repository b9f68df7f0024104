#include "core/exact/reduction.h"

#include "core/exact/distance.h"
#include "core/exact/period.h"

static bool measure(reduction *m, budget *b) {
  const region *r = &m->region;
  if (!r->open[r->exit])
    return true;
  int32_t *levels = distance_levels(r, r->start, b);
  if (!levels)
    return false;
  m->shortest = levels[r->exit] - 1;
  m->period = period_of(r, levels, b);
  m->junctions = graph_count_junctions(region_floor(r), b);
  m->shortest_moves = budget_alloc(b, (size_t)m->shortest, 1);
  if (m->shortest_moves)
    distance_moves(r, levels, m->shortest_moves);
  budget_free(b, levels);
  return m->shortest_moves && !b->stopped;
}

static bool reduce_region(reduction *m, budget *b) {
  m->floor_cells = m->region.cells;
  m->shortest = -1;
  if (chain_find(&m->chain, &m->region, b) && measure(m, b))
    return true;
  reduction_free(m, b);
  return false;
}

bool reduce(reduction *m, const maze *grid, budget *b) {
  *m = (reduction){0};
  return region_from_grid(&m->region, grid, b) && reduce_region(m, b);
}

bool reduce_further(reduction *near, const reduction *m, int32_t time, budget *b) {
  *near = (reduction){0};
  return distance_narrow(&near->region, &m->region, time, b) && reduce_region(near, b);
}

void reduction_free(reduction *m, budget *b) {
  budget_free(b, m->shortest_moves);
  m->shortest_moves = NULL;
  chain_free(&m->chain, b);
  region_free(&m->region, b);
}
