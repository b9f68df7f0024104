/* A bound on the relaxation for any number of stops: the priced spanning tree of held_karp.h.
 *
 * No table of distances is needed (Mehlhorn, 1988). A sweep spreads from all the points at once, each
 * beginning as late as its price says, and the cheapest tree uses only links across the borders where two
 * meet. A sweep costs as much as many trees, so between sweeps the prices are improved on the links found so
 * far. Such a tree may lack a cheaper link, so only one that follows a sweep counts as a bound. */
#include "core/keys/shortest/held_karp.h"
#include "core/keys/shortest/relaxed/relaxation.h"

#include <string.h>

enum { NOBODY = INT32_MAX, NO_LINK = -1, CELL_WORK = 4, PATIENCE = 12, TREE_WORK_A_SWEEP = 2 };

/* Each is one part in so many of the bound: how much higher the prices aim, and how much a tree may cost too
 * much before sweeps come more often. */
enum { AIM_SHARE = 32, ERROR_SHARE = 200 };

typedef struct {
  int32_t cell, finish; /* as a stop's */
  int32_t first_link;   /* of those to later points */
  int32_t group;        /* a point that the tree has joined it to, or itself */
  int32_t cheapest_link;
} point;

typedef struct {
  int32_t to, steps;
  int32_t next; /* of the same point */
} known_link;

typedef struct {
  int64_t cost;
  int32_t ends[2];
} tree_link;

typedef struct {
  keys_search *search;
  relaxation relaxed;
  int32_t *owner; /* for each cell, the point that gets there first */
  int64_t *arrival;
  int32_t *queue;
  point *points; /* the start, and then the stops that have keys */
  priced_point *prices;
  tree_link *departures; /* by rising cost: each point's price, with the point as both ends */
  int32_t count;
  known_link *known;
  size_t known_count, known_room;
  tree_link *links; /* that may still join two groups */
  size_t link_count, link_room;
  price_ascent ascent;
  bool has_settled;   /* the prices will not move again */
  uint64_t tree_work; /* of the last tree */
  uint64_t trees_a_sweep, trees_to_sweep;
} tree_bound;

static bool add_link(tree_bound *t, int64_t cost, int32_t a, int32_t b) {
  int32_t steps = (int32_t)((cost - t->prices[a].price - t->prices[b].price) / COST_OF_STEP);
  int32_t *first = &t->points[a < b ? a : b].first_link, to = a < b ? b : a, link = *first;
  while (link != NO_LINK && t->known[link].to != to && budget_spend(t->search->budget, 1))
    link = t->known[link].next;
  if (t->search->budget->stopped)
    return false;
  if (link != NO_LINK) {
    if (steps < t->known[link].steps)
      t->known[link].steps = steps;
    return true;
  }
  if (!BUDGET_RESERVE(t->search->budget, t->known, t->known_room, t->known_count + 1))
    return false;
  t->known[t->known_count] = (known_link){to, steps, *first};
  *first = (int32_t)t->known_count++;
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

static bool sweep(tree_bound *t) {
  int32_t stride = t->search->bfs->stride, head = 0, tail = 0, departed = 0;
  bool going = sort_departures(t) && clear_owners(t);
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
      if (t->relaxed.cells[next] != GRAPH_WALL &&
          t->owner[next] > who) /* the other would make the same link */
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

/* The cost of the cheapest tree and finish, less the prices that a chain pays. It sets each point's surplus.
 * There must be room for all the known links. */
static int64_t grow_tree(tree_bound *t) {
  int64_t cost = t->relaxed.fixed_steps * COST_OF_STEP, finish_cost = INT64_MAX;
  int32_t last = 0;
  t->link_count = 0;
  for (int32_t i = 0; i < t->count && budget_spend(t->search->budget, 6); i++) {
    point *p = &t->points[i];
    int64_t price = t->prices[i].price;
    p->group = i;
    p->cheapest_link = -1;
    t->prices[i].surplus = i == 0 ? -1 : -2;
    cost += t->prices[i].surplus * price;
    if (i > 0 && (int64_t)p->finish * COST_OF_STEP + price < finish_cost) {
      finish_cost = (int64_t)p->finish * COST_OF_STEP + price;
      last = i;
    }
    for (int32_t link = p->first_link; link != NO_LINK; link = t->known[link].next) {
      known_link k = t->known[link];
      t->links[t->link_count++] =
          (tree_link){(int64_t)k.steps * COST_OF_STEP + price + t->prices[k.to].price, {i, k.to}};
    }
  }
  t->prices[last].surplus++;
  while (t->link_count && !t->search->budget->stopped)
    cost += join_groups(t);
  return t->search->budget->stopped ? 0 : cost + finish_cost;
}

/* While sweeps still find cheaper trees than the known links gave, they come more often. */
static bool sweep_and_prove(tree_bound *t, int64_t *cost) {
  budget *b = t->search->budget;
  uint64_t began = b->work;
  if (!sweep(t) || !BUDGET_RESERVE(b, t->links, t->link_room, t->known_count))
    return false;
  int64_t proved = grow_tree(t), error = *cost - proved;
  keys_search_raise_bound(t->search, steps_for_cost(proved));
  if (error > proved / ERROR_SHARE)
    t->trees_a_sweep = (t->trees_a_sweep + 1) / 2;
  else if (t->trees_a_sweep * t->tree_work < TREE_WORK_A_SWEEP * (b->work - began))
    t->trees_a_sweep *= 2;
  if (error > 0)
    t->ascent.best -= error;
  t->trees_to_sweep = t->trees_a_sweep;
  *cost = proved;
  return !b->stopped;
}

/* False when there is no more to gain. */
static bool try_prices(tree_bound *t) {
  budget *b = t->search->budget;
  uint64_t began = b->work;
  int64_t cost = grow_tree(t);
  t->tree_work = b->work - began;
  bool sweeps = t->trees_to_sweep-- == 0 || t->has_settled || steps_for_cost(cost) >= t->search->steps;
  if ((sweeps && !sweep_and_prove(t, &cost)) || b->stopped || t->has_settled)
    return false;
  /* Aiming at a walk that is still far off would scatter the prices. */
  int64_t aim = steps_for_cost(cost > t->ascent.best ? cost : t->ascent.best);
  aim += aim / AIM_SHARE + 1;
  t->has_settled = !held_karp_adjust(&t->ascent, t->prices, t->count, cost,
                                     aim < t->search->steps ? (int32_t)aim : t->search->steps);
  return true;
}

static method_outlook take_turn(void *state, uint64_t until) {
  tree_bound *t = state;
  while (t->search->budget->work < until)
    if (!try_prices(t))
      return METHOD_FINISHED;
  return t->search->known->key_count > FEW_KEYS ? METHOD_GOING : METHOD_STALLED;
}

static bool begin(void *state, keys_search *search) {
  tree_bound *t = state;
  budget *b = search->budget;
  t->search = search;
  if (!relaxation_open(&t->relaxed, search))
    return false;
  size_t size = (size_t)search->bfs->size, most = (size_t)t->relaxed.stop_count + 1;
  t->owner = budget_alloc(b, size, sizeof *t->owner);
  t->arrival = budget_alloc(b, size, sizeof *t->arrival);
  t->queue = budget_alloc(b, size, sizeof *t->queue);
  t->points = budget_alloc(b, most, sizeof *t->points);
  t->prices = budget_zalloc(b, most, sizeof *t->prices);
  t->departures = budget_alloc(b, most, sizeof *t->departures);
  t->trees_a_sweep = 1;
  t->ascent = (price_ascent){.budget = b, .patience = PATIENCE};
  if (!t->owner || !t->arrival || !t->queue || !t->points || !t->prices || !t->departures)
    return false;
  t->points[t->count++] = (point){search->bfs->start, NO_WAY, .first_link = NO_LINK};
  for (const relaxed_stop *stop = t->relaxed.stops; stop < t->relaxed.stops + t->relaxed.stop_count; stop++)
    if (stop->first_key != NO_KEY && budget_spend(b, 1))
      t->points[t->count++] = (point){stop->cell, stop->finish, .first_link = NO_LINK};
  return !b->stopped;
}

static void finish(void *state) {
  tree_bound *t = state;
  relaxation_close(&t->relaxed);
  void *blocks[] = {t->owner, t->arrival, t->queue, t->points, t->prices, t->departures, t->known, t->links};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(t->search->budget, blocks[i]);
}

static uint64_t delay(const keys_knowledge *known) {
  return keys_search_delay(known, 16);
}

const keys_method spanning_tree_method = {"spanning tree", sizeof(tree_bound), delay,
                                          begin,           take_turn,          finish};
