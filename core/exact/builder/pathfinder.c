/* Searches over the places that the loose end can be brought to. They read the links as they stand, not as
 * the earlier moves of a path would leave them, and they ignore whether a move closes a loop. That makes them
 * plain searches of the grid, at the price that a path which crosses itself may not work out. */
#include "core/exact/builder/pathfinder.h"

/* Stands for a move at the cells that a search must not enter, such as its first. */
enum { BARRED = 1 };

/* Copies of what the inner loops need, which the compiler can then keep in registers. */
typedef struct {
  pathfinder pathfinder;
  walk walk;
  gap gap;
  int32_t visits;
} search;

bool pathfinder_init(pathfinder *p, const walk *w, rng *random) {
  size_t cells = (size_t)w->region->cells;
  *p = (pathfinder){.walk = w, .random = random};
  p->queue = budget_alloc(w->budget, cells + 1, sizeof *p->queue);
  p->arrival = budget_zalloc(w->budget, (size_t)w->region->size, sizeof *p->arrival);
  p->moves = budget_alloc(w->budget, cells, sizeof *p->moves);
  return p->queue && p->arrival && p->moves;
}

void pathfinder_free(pathfinder *p, budget *b) {
  budget_free(b, p->queue);
  budget_free(b, p->arrival);
  budget_free(b, p->moves);
}

/* Queues a cell unless it has been visited. It has no branch, because none could be predicted. */
static inline void visit(search *s, int32_t cell, move m, uint32_t cost) {
  move earlier = s->pathfinder.arrival[cell];
  s->pathfinder.queue[s->visits] = (queued_cell){cell, cost};
  s->pathfinder.arrival[cell] = (move)(earlier | m * !earlier);
  s->visits += !earlier;
}

static inline search begin(const pathfinder *p, const gap *g) {
  search s = {.pathfinder = *p, .walk = *p->walk, .gap = *g};
  visit(&s, g->loose, BARRED, 0);
  return s;
}

/* Writes the path that leads to `goal`, clears the marks, and gives the number of moves. */
static inline int32_t finish(const search *s, int32_t goal) {
  int32_t count = 0;
  for (int32_t cell = goal; cell != s->gap.loose;) {
    move m = s->pathfinder.moves[count++] = s->pathfinder.arrival[cell];
    cell -= s->walk.step[move_side(m)];
    if (move_kind_of(m) == MOVE_SWAP)
      cell -= s->walk.step[move_released(m)];
  }
  for (int32_t i = 0; i < s->visits; i++)
    s->pathfinder.arrival[s->pathfinder.queue[i].cell] = 0;
  return count;
}

/* Queues the takes and swaps from one place, going round from the side `turn`. Gives a free cell that it has
 * come upon, or 0. */
static inline int32_t visit_links(search *s, queued_cell from, int turn) {
  const walk *w = &s->walk;
  int32_t free_cell = 0;
  for (unsigned sides = w->ways[from.cell] & ~w->links[from.cell]; sides;) {
    int side = sides_first_from(sides, turn);
    sides ^= side_bit(side);
    int32_t next = from.cell + w->step[side];
    unsigned links = gap_breakable(&s->gap, w, next);
    if (next == s->gap.anchor) {
      visit(s, next, move_of(MOVE_TAKE, side, 0), from.cost + 1);
    } else if (links) {
      int first = sides_first(links), last = sides_last(links);
      visit(s, next + w->step[first], move_of(MOVE_SWAP, side, first), from.cost + 1);
      visit(s, next + w->step[last], move_of(MOVE_SWAP, side, last), from.cost + 1);
    } else if (!w->links[next] && next != s->gap.loose) {
      visit(s, next, move_of(MOVE_TAKE, side, 0), from.cost + 1);
      free_cell = next;
    }
  }
  return free_cell;
}

static inline void visit_drop(search *s, queued_cell from, uint32_t drop_cost) {
  move m = s->pathfinder.arrival[from.cell];
  unsigned links = gap_breakable(&s->gap, &s->walk, from.cell);
  if (move_kind_of(m) == MOVE_SWAP)
    links &= ~side_bit(side_opposite(move_released(m)));
  else if (move_kind_of(m) == MOVE_DROP)
    links &= ~side_bit(side_opposite(move_side(m)));
  if (links) {
    int side = sides_first(links);
    visit(s, from.cell + s->walk.step[side], move_of(MOVE_DROP, side, 0), from.cost + drop_cost);
  }
}

/* A side for each visit from one random number, so that searches break their ties in different ways. */
static inline int turn_at(uint64_t turns, int32_t index) {
  return (int)(turns >> index % 32 * 2 & 3);
}

int32_t pathfinder_gain(pathfinder *p, const gap *g, int32_t reach) {
  search s = begin(p, g);
  uint64_t turns = rng_next(p->random);
  int32_t free_cell = 0;
  p->arrival[g->anchor] = BARRED;
  for (int32_t i = 0; !free_cell && i < s.visits && i < reach && budget_spend(s.walk.budget, 4); i++)
    free_cell = visit_links(&s, p->queue[i], turn_at(turns, i));
  p->arrival[g->anchor] = 0;
  return finish(&s, free_cell ? free_cell : g->loose);
}

/* Dijkstra's search with no heap: the queue is in order of cost, and has one cursor for each price of move.
 */
int32_t pathfinder_closing(pathfinder *p, const gap *g, int32_t reach, uint32_t drop_cost) {
  search s = begin(p, g);
  const queued_cell *queue = p->queue;
  uint64_t turns = rng_next(p->random);
  int32_t linked = 0, dropped = 0;
  while (!s.pathfinder.arrival[g->anchor] && dropped < s.visits && s.visits < reach &&
         budget_spend(s.walk.budget, 4)) {
    if (linked < s.visits && queue[linked].cost - queue[dropped].cost < drop_cost) {
      visit_links(&s, queue[linked], turn_at(turns, linked));
      linked++;
    } else {
      visit_drop(&s, queue[dropped++], drop_cost);
    }
  }
  return finish(&s, p->arrival[g->anchor] ? g->anchor : g->loose);
}

/* A random depth-first search, whose deep branches are long walks. */
int32_t pathfinder_detour(pathfinder *p, const gap *g, int32_t reach) {
  search s = begin(p, g);
  const walk *w = p->walk;
  int32_t cell = g->loose, depth = 0, best = cell, best_depth = 0;
  while (s.visits < reach && budget_spend(w->budget, 4)) {
    unsigned taken = 0, fresh = 0;
    for (int side = 0; side < SIDES; side++) {
      int32_t next = cell + w->step[side];
      taken |= w->links[next] || next == g->anchor ? side_bit(side) : 0;
      fresh |= p->arrival[next] ? 0 : side_bit(side);
    }
    fresh &= w->ways[cell] & ~taken;
    if (taken && depth > best_depth) {
      best = cell;
      best_depth = depth;
    }
    if (fresh) {
      int side = sides_first_from(fresh, rng_below(p->random, SIDES));
      cell += w->step[side];
      visit(&s, cell, move_of(MOVE_TAKE, side, 0), 0);
      depth++;
    } else if (depth--) {
      cell -= w->step[move_side(p->arrival[cell])];
    } else {
      break;
    }
  }
  return finish(&s, best);
}
