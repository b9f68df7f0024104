/* Linking a free cell to the walk leaves two cells short of a link. One of them, the loose end, travels: it
 * takes free cells, crosses covered ground by swapping one link for another, which costs no cell, and backs
 * off where it must, until it meets the other. Every cell then has its two links again, or none, so the links
 * form a walk and perhaps some loops. This is an augmenting path, as in matching, and it can bring together
 * two free cells that lie far apart, or lead the walk through other doors. */
#include "core/exact/builder/rewire.h"

#include "core/exact/builder/bumps.h"
#include "core/exact/builder/loops.h"

enum { MOST_CLOSING_PATHS = 6 };

/* Whether the moves before it have left `m` possible. */
static bool can_move(const walk *w, const gap *g, move m) {
  edge e = {g->loose, move_side(m)};
  int32_t next = walk_across(w, e);
  if (move_kind_of(m) == MOVE_DROP)
    return gap_breakable(g, w, e.cell) & side_bit(e.side);
  if (walk_linked(w, e))
    return false;
  if (move_kind_of(m) == MOVE_TAKE)
    return !w->links[next] || next == g->anchor;
  return gap_breakable(g, w, next) & side_bit(move_released(m));
}

static void cross(walk *w, gap *g, int side) {
  walk_change(w, (edge){g->loose, side});
  g->loose += w->step[side];
}

/* Makes the moves of the path, as far as they are possible. False if there were none. */
static bool follow(walk *w, gap *g, const pathfinder *p, int32_t moves) {
  for (int32_t i = moves - 1; i >= 0 && walk_has_room(w, 2) && budget_spend(w->budget, 3); i--) {
    move m = p->moves[i];
    if (!can_move(w, g, m))
      break;
    cross(w, g, move_side(m));
    if (move_kind_of(m) == MOVE_SWAP)
      cross(w, g, move_released(m));
  }
  return moves > 0;
}

/* Gives the cell that will lack a link once `cell` has taken the forced one. */
static int32_t make_way(walk *w, int32_t cell, rng *random) {
  unsigned links = w->links[cell];
  if (!links)
    return cell;
  edge e = {cell, rng_below(random, 2) ? sides_first(links) : sides_last(links)};
  walk_change(w, e);
  return walk_across(w, e);
}

static gap open_gap(walk *w, edge forced, rng *random) {
  gap g = {.forced = {forced, walk_reversed(w, forced)}};
  g.anchor = make_way(w, forced.cell, random);
  g.loose = make_way(w, walk_across(w, forced), random);
  walk_change(w, forced);
  return g;
}

static bool close_gap(walk *w, gap *g, pathfinder *p, rewire_style style) {
  if (style.detour_reach)
    follow(w, g, p, pathfinder_detour(p, g, style.detour_reach));
  for (int32_t i = 0; i < style.gains; i++)
    if (!follow(w, g, p, pathfinder_gain(p, g, style.gain_reach)))
      break;
  for (int i = 0; i < MOST_CLOSING_PATHS && g->loose != g->anchor; i++)
    if (!follow(w, g, p, pathfinder_closing(p, g, style.closing_reach, style.drop_cost)))
      break;
  return g->loose == g->anchor;
}

bool rewire(walk *w, strands *s, pathfinder *p, edge forced, rewire_style style) {
  int32_t miss = walk_miss(w) + style.slack;
  w->changes = 0;
  gap g = open_gap(w, forced, p->random);
  if (!close_gap(w, &g, p, style)) {
    walk_revert(w);
    return false;
  }
  bumps_nearby(w, style.closing_reach);
  return loops_resolve(w, s, miss, style.closing_reach);
}
