/* A lower bound for any number of keys: the priced spanning tree of held_karp.h, over the start and the keys
 * that every walk picks up, with all doors open.
 *
 * No table of distances is needed (Mehlhorn, 1988). One search spreads from all the points at once, each
 * beginning as late as its price says, and the cheapest tree uses only links across the borders where two
 * meet.
 *
 * A dead end that holds such keys is counted exactly and cut off first: a walk goes in and out again, unless
 * it ends there. So in a maze without loops the bound is the shortest walk with all doors open. */
#include "core/keys/shortest/held_karp.h"
#include "core/keys/shortest/search.h"

#include <stdlib.h>
#include <string.h>

enum { NOBODY = INT32_MAX, CELL_WORK = 4, PATIENCE = 6 };

typedef struct {
  int32_t cell;
  int32_t
      to_goal;   /* for a walk whose last point this is; negative where it saves the way out of a dead end */
  int32_t group; /* a point that the tree has joined it to, or itself */
  int32_t cheapest_link;
} point;

typedef struct {
  int64_t cost;
  int32_t ends[2];
} tree_link;

typedef struct {
  keys_search *search;
  char *cells;
  int32_t *owner; /* for each cell, the point that gets there first */
  int64_t *arrival;
  int32_t *queue;
  int64_t dead_end_steps;
  point *points; /* the first is the start */
  priced_point *prices;
  tree_link *departures; /* by rising cost: each point's price, with the point as both ends */
  int32_t count;
  tree_link *links;
  size_t link_count, link_room;
  price_ascent ascent;
} tree_bound;

/* Leaves in `owner` the `to_goal` of each cell that a walk must come to. */
static void cut_dead_ends(tree_bound *t) {
  const keys_bfs *bfs = t->search->bfs;
  for (int32_t first = 0; first < bfs->size && budget_spend(bfs->budget, 1); first++)
    for (int32_t cell = first; cell != bfs->start && t->cells[cell] != CELL_WALL && !bfs_is_end(bfs, cell);) {
      unsigned ways = bfs_ways(t->cells, cell, bfs->stride);
      if (sides_count(ways) != 1 || !budget_spend(bfs->budget, 2))
        break;
      int32_t next = cell + side_step(sides_first(ways), bfs->stride), to_goal = t->owner[cell];
      t->dead_end_steps += to_goal == NOBODY ? 0 : 2;
      if (to_goal != NOBODY && to_goal - 1 < t->owner[next])
        t->owner[next] = to_goal - 1;
      t->owner[cell] = NOBODY;
      t->cells[cell] = CELL_WALL;
      cell = next;
    }
}

static bool add_link(tree_bound *t, int64_t cost, int32_t a, int32_t b) {
  tree_link *last = t->link_count ? &t->links[t->link_count - 1] : NULL;
  if (last && last->ends[0] == a && last->ends[1] == b && last->cost <= cost)
    return true;
  if (!BUDGET_RESERVE(t->search->budget, t->links, t->link_room, t->link_count + 1))
    return false;
  t->links[t->link_count++] = (tree_link){cost, {a, b}};
  return true;
}

/* Merges runs of growing length, since qsort cannot be stopped. The links are spare room. */
static bool sort_departures(tree_bound *t) {
  size_t count = (size_t)t->count;
  if (!BUDGET_RESERVE(t->search->budget, t->links, t->link_room, count))
    return false;
  for (int32_t i = 0; i < t->count && budget_spend(t->search->budget, 2); i++)
    t->departures[i] = (tree_link){t->prices[i].price, {i, i}};
  for (size_t run = 1; run < count; run *= 2) {
    for (size_t to = 0, a = 0, a_end = 0, b = 0, b_end = 0; to < count; to++) {
      if (to == b_end) {
        a = to;
        b = a_end = a + run < count ? a + run : count;
        b_end = b + run < count ? b + run : count;
      }
      bool first = b == b_end || (a < a_end && t->departures[a].cost <= t->departures[b].cost);
      t->links[to] = t->departures[first ? a++ : b++];
      if (!budget_spend(t->search->budget, 1))
        return false;
    }
    memcpy(t->departures, t->links, count * sizeof *t->links);
  }
  return true;
}

static bool clear_owners(tree_bound *t) {
  for (int32_t cell = 0; cell < t->search->bfs->size; cell++) {
    t->owner[cell] = NOBODY;
    if (cell % 1024 == 0 && !budget_spend(t->search->budget, 256))
      return false;
  }
  return true;
}

/* A point gets to a cell. It takes the cell if it is the first, and is linked to the owner otherwise. */
static bool arrive(tree_bound *t, int32_t who, int32_t cell, int64_t time, int32_t *tail) {
  int32_t owner = t->owner[cell];
  if (owner != NOBODY)
    return owner == who || add_link(t, time + t->arrival[cell], who, owner);
  t->owner[cell] = who;
  t->arrival[cell] = time;
  t->queue[(*tail)++] = cell;
  return true;
}

static bool find_links(tree_bound *t) {
  int32_t stride = t->search->bfs->stride, head = 0, tail = 0, departed = 0;
  bool going = sort_departures(t) && clear_owners(t);
  t->link_count = 0;
  while (going && (head < tail || departed < t->count)) {
    going = budget_spend(t->search->budget, CELL_WORK);
    const tree_link *due = &t->departures[departed];
    if (departed < t->count && (head == tail || due->cost <= t->arrival[t->queue[head]] + COST_OF_STEP)) {
      going &= arrive(t, due->ends[0], t->points[due->ends[0]].cell, due->cost, &tail);
      departed++;
      continue;
    }
    int32_t cell = t->queue[head++], who = t->owner[cell];
    for (int side = 0; side < SIDES; side++) {
      int32_t next = cell + side_step(side, stride);
      if (t->cells[next] != CELL_WALL && t->owner[next] > who) /* the other would make the same link */
        going &= arrive(t, who, next, t->arrival[cell] + COST_OF_STEP, &tail);
    }
  }
  return going;
}

static int32_t group_of(tree_bound *t, int32_t i) {
  while (t->points[i].group != i)
    i = t->points[i].group = t->points[t->points[i].group].group;
  return i;
}

/* A round of Boruvka's method: each group takes its cheapest link out. Gives their cost. */
static int64_t join_groups(tree_bound *t) {
  size_t kept = 0;
  for (size_t i = 0; i < t->link_count && budget_spend(t->search->budget, 2); i++) {
    tree_link link = t->links[i];
    int32_t groups[] = {group_of(t, link.ends[0]), group_of(t, link.ends[1])};
    if (groups[0] == groups[1])
      continue;
    for (int end = 0; end < 2; end++) {
      int32_t *cheapest = &t->points[groups[end]].cheapest_link;
      if (*cheapest < 0 || link.cost < t->links[*cheapest].cost)
        *cheapest = (int32_t)kept;
    }
    t->links[kept++] = link;
  }
  t->link_count = kept;
  int64_t cost = 0;
  for (point *p = t->points; p < t->points + t->count && budget_spend(t->search->budget, 1); p++) {
    const tree_link *link = p->cheapest_link >= 0 ? &t->links[p->cheapest_link] : NULL;
    p->cheapest_link = -1;
    if (link && group_of(t, link->ends[0]) != group_of(t, link->ends[1])) {
      t->points[group_of(t, link->ends[0])].group = group_of(t, link->ends[1]);
      t->prices[link->ends[0]].surplus++;
      t->prices[link->ends[1]].surplus++;
      cost += link->cost;
    }
  }
  return cost;
}

static bool try_prices(tree_bound *t) {
  if (!find_links(t))
    return false;
  int64_t cost = t->dead_end_steps * COST_OF_STEP, end_cost = INT64_MAX;
  int32_t last = 0;
  for (int32_t i = 0; i < t->count && budget_spend(t->search->budget, 4); i++) {
    t->points[i].group = i;
    t->points[i].cheapest_link = -1;
    t->prices[i].surplus = i == 0 ? -1 : -2;
    cost += t->prices[i].surplus * t->prices[i].price;
    int64_t to_goal = (int64_t)t->points[i].to_goal * COST_OF_STEP + t->prices[i].price;
    if (i > 0 && to_goal < end_cost) {
      end_cost = to_goal;
      last = i;
    }
  }
  t->prices[last].surplus++;
  while (t->link_count && !t->search->budget->stopped)
    cost += join_groups(t);
  if (t->search->budget->stopped)
    return false;
  keys_search_raise_bound(t->search, steps_for_cost(cost + end_cost));
  return held_karp_adjust(&t->ascent, t->prices, t->count, cost + end_cost, t->search->best->steps);
}

static bool take_turn(void *state, uint64_t until) {
  tree_bound *t = state;
  while (t->search->budget->work < until)
    if (!try_prices(t))
      return false;
  return true;
}

static bool begin(void *state, keys_search *search) {
  tree_bound *t = state;
  budget *b = search->budget;
  size_t size = (size_t)search->bfs->size, most = (size_t)search->key_count + 1;
  *t = (tree_bound){.search = search,
                    .cells = budget_alloc(b, size, 1),
                    .owner = budget_alloc(b, size, sizeof *t->owner),
                    .arrival = budget_alloc(b, size, sizeof *t->arrival),
                    .queue = budget_alloc(b, size, sizeof *t->queue),
                    .points = budget_alloc(b, most, sizeof *t->points),
                    .prices = budget_zalloc(b, most, sizeof *t->prices),
                    .departures = budget_alloc(b, most, sizeof *t->departures),
                    .ascent = {.budget = b, .patience = PATIENCE}};
  if (!t->cells || !t->owner || !t->arrival || !t->queue || !t->points || !t->prices || !t->departures ||
      !clear_owners(t))
    return false;
  memcpy(t->cells, search->bfs->cells, size);
  for (const useful_key *key = search->keys; key < search->keys + search->key_count && budget_spend(b, 1);
       key++)
    if (keys_search_requires(search, key))
      t->owner[key->cell] = key->to_goal;
  cut_dead_ends(t);
  t->points[t->count++] = (point){.cell = search->bfs->start};
  for (int32_t cell = 0; cell < search->bfs->size && budget_spend(b, 1); cell++)
    if (t->owner[cell] != NOBODY)
      t->points[t->count++] = (point){.cell = cell, .to_goal = t->owner[cell]};
  return t->count > 1 && !b->stopped;
}

static void finish(void *state) {
  tree_bound *t = state;
  void *blocks[] = {t->cells, t->owner, t->arrival, t->queue, t->points, t->prices, t->departures, t->links};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(t->search->budget, blocks[i]);
}

const keys_method spanning_tree_method = {"spanning tree", sizeof(tree_bound), 24, begin, take_turn, finish};
