/* A pocket is a stretch of free junctions, from two to a whole wing of the maze. It gets a few tries on its
 * own scale, so a sweep stays near linear and yet does not overlook a large part behind two doors. A hole is
 * one free junction, and a chord an unlinked corridor between two junctions of the walk. Most tries at those
 * only move the loss somewhere else, which is kept too: holes that wander meet, and two that meet are
 * covered.
 *
 * No one reach or price suits every maze, so they are drawn at random, with equal work on each scale. */
#include "core/exact/builder/sweeps.h"

#include <math.h>

enum {
  CHORD_REACH = 32,
  HOLE_REACH = 64,
  HOLE_SPACING_FACTOR = 4,
  POCKET_PRICE = 4,
  PRICE_OCTAVES = 7,
  LEAST_SIGHT = 8,
  SIGHT_OCTAVES = 3,
  LOSS_ODDS = 3, /* with heat, one try in so many may lose */
  SMALLEST_POCKET = 4,
  TRIES_PER_POCKET = 2,
  POCKET_REACH_FACTOR = 6,
  MOST_LAPS = 32 /* that are counted */
};

bool sweeper_init(sweeper *s, walk *w) {
  size_t junctions = (size_t)w->network.junctions + 1;
  s->seen = budget_zalloc(w->budget, junctions, 1);
  s->pocket = budget_alloc(w->budget, junctions, sizeof *s->pocket);
  return s->seen && s->pocket && rewirer_init(&s->rewirer, w);
}

void sweeper_free(sweeper *s, budget *b) {
  rewirer_free(&s->rewirer, b);
  budget_free(b, s->seen);
  budget_free(b, s->pocket);
}

void sweeper_skip_laps(sweeper *s, int32_t laps) {
  for (sweep_kind kind = 0; kind < SWEEP_KINDS; kind++)
    s->sweeps[kind].laps = laps < MOST_LAPS ? laps : MOST_LAPS;
}

/* Doubles `effort` again and again at even odds, and further with each lap, so cheap gains come first. */
static int32_t draw_effort(sweeper *s, sweep_kind kind, int32_t effort, int32_t most) {
  for (int32_t i = 0; i < 2 * s->sweeps[kind].laps && effort < most && walk_draw(s->rewirer.walk, 2); i++)
    effort *= 2;
  return effort;
}

/* The cycle may lose `hope` spacings, which filling in after it might make up. */
static void try_link(sweeper *s, sweep_kind kind, dart forced, int32_t reach, int32_t hope) {
  walk *w = s->rewirer.walk;
  int32_t slack = s->heat && !walk_draw(w, LOSS_ODDS) ? network_steps(&w->network, s->heat + hope) : 0;
  cycle_style style = {.enough = slack ? -slack : 1, .least = -slack - network_steps(&w->network, hope)};
  style.sight = s->blind ? 0 : LEAST_SIGHT << walk_draw(w, SIGHT_OCTAVES);
  style.reach = draw_effort(s, kind, reach, w->network.junctions);
  style.price = (kind == SWEEP_POCKETS ? POCKET_PRICE : (int32_t)sqrt(style.reach))
                << walk_draw(w, PRICE_OCTAVES);
  rewire(&s->rewirer, forced, style, slack);
}

/* Gives the junctions of the pocket around `first`, and draws some of the corridors from it to the walk. */
static int32_t flood(sweeper *s, int32_t first, dart doors[TRIES_PER_POCKET]) {
  walk *w = s->rewirer.walk;
  int32_t size = 1, door_count = 0;
  s->pocket[0] = first;
  s->seen[first] |= 1 << SWEEP_POCKETS;
  for (int32_t i = 0; i < size && budget_spend(w->budget, 6); i++) {
    for (unsigned sides = w->network.ways[s->pocket[i]]; sides; sides &= sides - 1) {
      dart p = dart_at(s->pocket[i], sides_first(sides));
      int32_t next = network_neighbour(&w->network, p);
      if (w->links[next]) {
        door_count++;
        for (int k = 0; k < TRIES_PER_POCKET; k++)
          doors[k] = walk_draw(w, door_count) ? doors[k] : network_far(&w->network, p);
      } else if (!(s->seen[next] & 1 << SWEEP_POCKETS)) {
        s->seen[next] |= 1 << SWEEP_POCKETS;
        s->pocket[size++] = next;
      }
    }
  }
  return size;
}

static void try_pocket(sweeper *s, int32_t j) {
  walk *w = s->rewirer.walk;
  dart doors[TRIES_PER_POCKET] = {0};
  int32_t size = w->links[j] ? 0 : flood(s, j, doors);
  for (int i = 0; i < TRIES_PER_POCKET && size >= SMALLEST_POCKET; i++)
    if (doors[i] && !w->links[network_neighbour(&w->network, doors[i])])
      try_link(s, SWEEP_POCKETS, walk_draw(w, 2) ? doors[i] : network_far(&w->network, doors[i]),
               size * POCKET_REACH_FACTOR, size);
}

/* One of the junction's unlinked corridors to the walk, or 0. */
static dart draw_corridor(walk *w, int32_t j) {
  unsigned sides = walk_unlinked(w, j);
  dart p = sides ? dart_at(j, sides_first_from(sides, walk_draw(w, SIDES))) : 0;
  return p && w->links[network_neighbour(&w->network, p)] ? p : 0;
}

static void try_hole(sweeper *s, int32_t j) {
  walk *w = s->rewirer.walk;
  dart p = w->links[j] ? 0 : draw_corridor(w, j);
  if (p)
    try_link(s, SWEEP_HOLES, p, HOLE_REACH + HOLE_SPACING_FACTOR * s->cells_per_hole, 1);
}

static void try_chord(sweeper *s, int32_t j) {
  walk *w = s->rewirer.walk;
  dart p = w->links[j] ? draw_corridor(w, j) : 0;
  if (p && w->network.corridors[p].steps > 1)
    try_link(s, SWEEP_CHORDS, p, CHORD_REACH, 1);
}

bool sweeper_advance(sweeper *s, sweep_kind kind) {
  static void (*const tries[SWEEP_KINDS])(sweeper *, int32_t) = {try_pocket, try_hole, try_chord};
  const walk *w = s->rewirer.walk;
  sweep *lap = &s->sweeps[kind];
  int32_t j = ++lap->cursor;
  if (budget_spend(w->budget, 1) && !(s->seen[j] >> kind & 1))
    tries[kind](s, j);
  if (j < w->network.junctions)
    return true;
  for (; j; j--)
    s->seen[j] &= (uint8_t) ~(1 << kind);
  *lap = (sweep){.laps = lap->laps + (lap->laps < MOST_LAPS)};
  return false;
}
