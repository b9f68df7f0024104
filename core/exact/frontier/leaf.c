/* A junction's table is exact: a walk passes it by two of its corridors, or not at all.
 *
 * A room's table only bounds the truth. Every step inside a room joins a black cell to a white one, and a
 * cell has room for two steps, of which a door in use takes one. So the colour with less room left bounds the
 * steps, however the doors are paired. With the doors set round a circle, only pairings whose stretches do
 * not cross are listed. Two that cross can be swapped for two that do not in a way that keeps the walk in one
 * piece. So for every real walk the tables hold one that is at least as long. */
#include "core/exact/frontier/leaf.h"

enum { WORK_PER_PAIR = 4 };

/* The states of one crossing. */
typedef struct {
  piece *piece;
  table_maker *maker;
  budget *budget;
  uint32_t crossing;
  int32_t steps;
  const door *ends[ROOM_MAX_DOORS]; /* the doors in use, in the order of the ports */
} leaf_crossing;

static bool add_state(const leaf_crossing *c, pairing links) {
  return table_add(c->maker, c->crossing, links, lengths_only(c->steps), c->budget);
}

static bool between(const door *d, const door *first, const door *second) {
  return (first < d) != (second < d);
}

static bool stretches_cross(const door *a, const door *b, const door *c, const door *d) {
  return between(c, a, b) != between(d, a, b);
}

/* Adds every way of pairing the `open` ends. All ends below the first open one are paired in `links`. */
static bool add_pairings(const leaf_crossing *c, uint32_t open, pairing links) {
  if (!open)
    return add_state(c, links);
  int32_t from = bits_lowest(open);
  for (uint32_t rest = open & (open - 1); rest; rest &= rest - 1) {
    int32_t to = bits_lowest(rest);
    bool crosses = false;
    for (int32_t end = 0; end < from; end++)
      crosses |=
          stretches_cross(c->ends[from], c->ends[to], c->ends[end], c->ends[pairing_other_end(links, end)]);
    if (!budget_spend(c->budget, WORK_PER_PAIR) ||
        (!crosses && !add_pairings(c, open ^ (1U << from | 1U << to), links | pairing_of(from, to))))
      return false;
  }
  return true;
}

/* The most steps inside a room, or a negative number. Lists the doors in use. */
static int32_t steps_in_room(leaf_crossing *c, const room *r) {
  int32_t capacity[] = {r->capacity[0], r->capacity[1]}, count = 0;
  for (uint32_t ports = crossing_ports(c->crossing); ports; ports &= ports - 1) {
    const door *d = r->doors;
    while (d->corridor != c->piece->ports[bits_lowest(ports)])
      d++;
    capacity[d->colour]--;
    c->ends[count++] = d;
  }
  if (count == 0 && !c->piece->holds_end)
    return 0;
  return capacity[0] < capacity[1] ? capacity[0] : capacity[1];
}

/* The ports that every walk uses: the return corridor, if it is one. */
static uint32_t forced_ports(const piece *p, const graph *g) {
  for (int32_t i = 0; i < p->width; i++)
    if (p->ports[i] == g->junctions[p->part].corridors[RETURN_WAY])
      return 1U << i;
  return 0;
}

/* A corridor's steps are counted at its first end only. */
static int32_t steps_in_corridors(const piece *p, const graph *g, uint32_t ports) {
  int32_t steps = 0;
  for (; ports; ports &= ports - 1) {
    const corridor *c = &g->corridors[p->ports[bits_lowest(ports)]];
    steps += c->ends[0] == p->part ? c->steps : 0;
  }
  return steps;
}

bool leaf_tabulate(piece *p, const room_graph *g, table_maker *maker, arena *a, budget *b) {
  p->inside = arena_take(a, NULL, piece_crossings(p), sizeof *p->inside, b);
  if (!p->inside || !table_begin(maker, piece_crossings(p), b))
    return false;
  uint32_t forced = forced_ports(p, &g->graph);
  leaf_crossing c = {.piece = p, .maker = maker, .budget = b};
  for (; c.crossing < piece_crossings(p); c.crossing++) {
    uint32_t ports = crossing_ports(c.crossing);
    int32_t ends = bits_count(ports);
    int32_t inner = p->part < g->room_count ? steps_in_room(&c, &g->rooms[p->part]) : ends <= 2 ? 0 : -1;
    bool possible = inner >= 0 && (ports & forced) == forced;
    c.steps = p->inside[c.crossing] = possible ? inner + steps_in_corridors(p, &g->graph, ports) : IMPOSSIBLE;
    if (possible && !add_pairings(&c, (1U << ends) - 1, 0))
      return false;
  }
  return table_keep(maker, &p->table, a, b);
}
