#include "core/exact/builder/network.h"

static unsigned open_sides(const region *r, int32_t cell) {
  const uint8_t *at = &r->open[cell];
  return sides_of(at[1], at[r->stride], at[-1], at[-r->stride]);
}

/* The side by which a corridor leaves the cell that it has entered going towards `side`. */
static int onward(const region *r, int32_t cell, int side) {
  return sides_first(open_sides(r, cell) & ~side_bit(side_opposite(side)));
}

static bool number_forks(network *n, int32_t *fork_at, budget *b) {
  const region *r = n->region;
  position at = {1, 0};
  for (int32_t cell = r->stride; cell < r->size - r->stride && budget_spend(b, 1); cell++) {
    unsigned ways = r->open[cell] * open_sides(r, cell);
    if (sides_count(ways) > 2 || cell == r->start || cell == r->exit) {
      fork_at[cell] = ++n->forks;
      n->ways[n->forks] = (uint8_t)ways;
      n->positions[n->forks] = at;
    }
    at = at.column + 1 < r->stride ? (position){at.row, at.column + 1} : (position){at.row + 1, 0};
  }
  n->start = fork_at[r->start];
  n->exit = fork_at[r->exit];
  if (b->stopped)
    return false;
  n->spacing = (int32_t)(SPACING_ONE * (int64_t)r->cells / n->forks);
  return true;
}

static void trace(network *n, const int32_t *fork_at, port from, budget *b) {
  const region *r = n->region;
  int side = port_side(from);
  int32_t cell = network_cell(n, port_fork(from)) + side_step(side, r->stride), steps = 1;
  for (; budget_spend(b, 1) && !fork_at[cell]; steps++) {
    side = onward(r, cell, side);
    cell += side_step(side, r->stride);
  }
  port far = port_at(fork_at[cell], side_opposite(side));
  n->corridors[from] = (corridor){far, steps};
  n->corridors[far] = (corridor){from, steps};
}

bool network_init(network *n, const reduction *m, budget *b) {
  size_t forks = (size_t)m->forks + 3;
  *n = (network){.region = &m->region};
  n->ways = budget_zalloc(b, forks, 1);
  n->positions = budget_alloc(b, forks, sizeof *n->positions);
  n->corridors = budget_zalloc(b, forks * SIDES, sizeof *n->corridors);
  int32_t *fork_at = budget_zalloc(b, (size_t)m->region.size, sizeof *fork_at);
  bool made = n->ways && n->positions && n->corridors && fork_at && number_forks(n, fork_at, b);
  for (port p = SIDES; made && port_fork(p) <= n->forks; p++) {
    if (n->ways[port_fork(p)] & port_bit(p) && !network_far(n, p))
      trace(n, fork_at, p, b);
    made = !b->stopped;
  }
  budget_free(b, fork_at);
  return made;
}

void network_free(network *n, budget *b) {
  budget_free(b, n->ways);
  budget_free(b, n->positions);
  budget_free(b, n->corridors);
}

void network_spell(const network *n, port p, char *moves) {
  int side = port_side(p);
  moves[0] = side_letter(side);
  for (int32_t i = 1, cell = 0; i < n->corridors[p].steps; i++) {
    cell = (cell ? cell : network_cell(n, port_fork(p))) + side_step(side, n->region->stride);
    side = onward(n->region, cell, side);
    moves[i] = side_letter(side);
  }
}
