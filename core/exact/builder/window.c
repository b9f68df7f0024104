/* The walk outside a window is a set of arcs, each from one member to another. With the arcs as edges that
 * must be used, the walks that agree with this one outside are the single cycles of a small graph. Its
 * members are put in order along the band, so that few edges lead from the earlier ones to the later. */
#include "core/exact/builder/window.h"

#include "core/bits.h"

#include <stdlib.h>

/* A key to sort by, with an item in its low bits. */
enum { ITEMS = 1 << 12 };

static int by_key(const void *a, const void *b) {
  int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
  return (first > second) - (first < second);
}

static int16_t item_of(int64_t key) {
  return (int16_t)(key & (ITEMS - 1));
}

static void enrol(window *x, int32_t j) {
  x->members[x->count++] = (window_member){.junction = j, .linked = x->strands->walk->links[j]};
  x->place[j] = (int16_t)x->count;
}

/* Gives each member a key that says how far along the band it is. */
static void gather(window *x, int32_t centre, int32_t width, int32_t junctions, int64_t *keys) {
  walk *w = x->strands->walk;
  const network *n = &w->network;
  int32_t down = walk_draw(w, 2), forwards = 2 * walk_draw(w, 2) - 1;
  x->count = 0;
  enrol(x, centre);
  keys[0] = 0;
  for (int32_t i = 0; i < x->count; i++) {
    int32_t j = x->members[i].junction;
    for (unsigned sides = n->ways[j]; sides && x->count < junctions; sides &= sides - 1) {
      int32_t next = network_neighbour(n, dart_at(j, sides_first(sides)));
      int64_t rows = n->positions[next].row - n->positions[centre].row;
      int64_t columns = n->positions[next].column - n->positions[centre].column;
      int64_t along = (down ? rows : columns) * forwards, across = (down ? columns : rows) + width / 2;
      if (!x->place[next] && across >= 0 && across < width) {
        keys[x->count] = (along * width + across - width / 2) * ITEMS + x->count;
        enrol(x, next);
      }
    }
  }
}

static void add_edge(window *x, int from, int to) {
  x->members[from / PRONGS].partner[from % PRONGS] = (int16_t)to;
  x->members[from / PRONGS].edges |= (uint8_t)(1 << from % PRONGS);
}

/* Adds a member's corridors, and lists the ends of its arcs by where they come in the walk. */
static int64_t *add_corridors(window *x, int32_t index, int64_t *ends) {
  const walk *w = x->strands->walk;
  window_member *m = &x->members[index];
  if (m->junction == w->network.start || m->junction == w->network.exit) {
    m->arcs = 1 << PRONG_ROUND;
    m->linked |= m->arcs;
    *ends++ = (strands_rank(x->strands, m->junction) ? INT32_MAX : INT64_C(-1)) * ITEMS + index * PRONGS +
              PRONG_ROUND;
  }
  for (unsigned sides = w->network.ways[m->junction] | w->links[m->junction]; sides; sides &= sides - 1) {
    dart p = dart_at(m->junction, sides_first(sides)), far = network_far(&w->network, p);
    int prong = index * PRONGS + dart_side(p);
    if (x->place[dart_junction(far)] && network_has_way(&w->network, p)) {
      add_edge(x, prong, (x->place[dart_junction(far)] - 1) * PRONGS + dart_side(far));
    } else if (walk_linked(w, p)) {
      m->arcs |= (uint8_t)dart_bit(p);
      int64_t rank = strands_rank(x->strands, m->junction);
      *ends++ = (3 * rank + strands_rank(x->strands, dart_junction(far))) * ITEMS + prong;
    }
  }
  return ends;
}

/* False if the walk uses no corridor of the window. */
static bool add_edges(window *x) {
  int64_t ends[2 * WINDOW_MOST_JUNCTIONS], *last = ends;
  for (int32_t i = 0; i < x->count; i++)
    last = add_corridors(x, i, last);
  size_t count = (size_t)(last - ends);
  qsort(ends, count, sizeof *ends, by_key);
  for (size_t i = 1; i < count; i += 2) {
    int leaving = item_of(ends[i]), returning = item_of(ends[(i + 1) % count]);
    add_edge(x, leaving, returning);
    add_edge(x, returning, leaving);
  }
  return count > 2 || (count && item_of(ends[0]) / PRONGS != item_of(ends[1]) / PRONGS);
}

/* What taking a member next would add to the edges between earlier and later. A corridor, which may be used
 * or not, counts double. */
static int32_t widening(const window_member *m) {
  unsigned later = m->edges & ~(unsigned)m->earlier;
  return bits_count(later | (later & ~(unsigned)m->arcs) << PRONGS) -
         bits_count(m->earlier | (m->earlier & ~(unsigned)m->arcs) << PRONGS);
}

/* Puts a member next in the order, and after it all that then follow at no cost. False if slots run out. */
static bool put_next(window *x, window_member *first, uint32_t *vacant) {
  int32_t i = x->ordered;
  x->order[x->ordered++] = first;
  first->ordered = true;
  for (; i < x->ordered; i++) {
    window_member *m = x->order[i];
    for (unsigned prongs = m->earlier; prongs; prongs &= prongs - 1)
      *vacant |= 1U << m->slot[bits_lowest(prongs)];
    for (unsigned prongs = m->edges & ~(unsigned)m->earlier; prongs; prongs &= prongs - 1) {
      if (!*vacant)
        return false;
      int prong = bits_lowest(prongs), far = m->partner[prong];
      window_member *next = &x->members[far / PRONGS];
      m->slot[prong] = next->slot[far % PRONGS] = (uint8_t)bits_lowest(*vacant);
      *vacant &= *vacant - 1;
      next->earlier |= (uint8_t)(1 << far % PRONGS);
      if (!next->ordered && widening(next) <= 0) {
        x->order[x->ordered++] = next;
        next->ordered = true;
      }
    }
  }
  return true;
}

bool window_cut(window *x, int32_t centre, int32_t width, int32_t junctions) {
  int64_t keys[WINDOW_MOST_JUNCTIONS];
  assert(junctions <= WINDOW_MOST_JUNCTIONS && !x->strands->loop_count);
  gather(x, centre, width, junctions, keys);
  bool usable = add_edges(x);
  qsort(keys, (size_t)x->count, sizeof *keys, by_key);
  uint32_t vacant = UINT32_MAX;
  x->ordered = 0;
  for (int32_t i = 0; i < x->count; i++) {
    window_member *m = &x->members[item_of(keys[i])];
    usable = usable && (m->ordered || put_next(x, m, &vacant));
    x->place[m->junction] = 0;
  }
  return budget_spend(x->strands->walk->budget, 30 * (uint64_t)x->count) && usable;
}
