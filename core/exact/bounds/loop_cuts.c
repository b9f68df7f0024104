/* A walk that visits a junction in a set with no end in it must enter the set and leave it. So the uses on
 * the set's border add up to at least those at the junction.
 *
 * Taking uses as capacities, such a cut is broken exactly when a junction cannot send its own uses as a flow
 * to the ends. The junctions are tried from the most visited down, and each then counts as an end itself: a
 * set that held it and failed a later junction would have failed it too. The flow is kept from one junction
 * to the next, which is a neighbour where possible, so most searches are a few steps long. */
#include "core/exact/bounds/loop_cuts.h"

/* Capacities are uses in units of 1 / FULL. */
enum { FULL = 64, TOLERANCE = 3, LEVELS = 4 };
enum { ROOM_JUNCTIONS_A_DOOR = 4, MOST_AVERAGED = 1 << 16 };

typedef struct {
  int32_t next[SIDES];
  int32_t seen;           /* the last search that came here */
  uint8_t room[SIDES];    /* for more flow */
  uint8_t side_in[SIDES]; /* by which each corridor comes to the next junction */
  uint8_t side_back;      /* in that search */
  uint8_t demand;
  bool is_sink;
} node;

typedef struct {
  lp *lp;
  node *nodes;
  int32_t *queue;
  int32_t queued, search, reach;
} network;

enum { NO_SINK = -1, OUT_OF_REACH = -2 };

static void lay_out(network *n) {
  const graph *g = n->lp->graph;
  for (int32_t j = 0; j < g->junction_count && lp_spend(n->lp, 6); j++) {
    node *here = &n->nodes[j];
    float visit = lp_visit(n->lp, j);
    *here = (node){.demand = (uint8_t)(2 * FULL * (visit < 1 ? visit : 1)),
                   .is_sink = junction_is_end(&g->junctions[j])};
    for (int side = 0; side < SIDES; side++) {
      int32_t c = g->junctions[j].corridors[side];
      if (c == NO_CORRIDOR)
        continue;
      here->next[side] = graph_across(g, c, j);
      here->side_in[side] = (uint8_t)junction_side_of(&g->junctions[here->next[side]], c);
      here->room[side] = (uint8_t)(lp_use(n->lp, c) * FULL + 0.5F);
    }
  }
}

/* The nearest sink that more flow can reach. When there is none, the queue holds all that it can reach. */
static int32_t find_sink(network *n, int32_t from) {
  n->queued = 0;
  n->nodes[n->queue[n->queued++] = from].seen = ++n->search;
  for (int32_t head = 0; head < n->queued; head++) {
    if (head == n->reach || !budget_spend(n->lp->budget, 3))
      return OUT_OF_REACH;
    const node *here = &n->nodes[n->queue[head]];
    for (int side = 0; side < SIDES; side++) {
      node *next = &n->nodes[here->next[side]];
      if (!here->room[side] || next->seen == n->search)
        continue;
      next->side_back = here->side_in[side];
      if (next->is_sink)
        return here->next[side];
      next->seen = n->search;
      n->queue[n->queued++] = here->next[side];
    }
  }
  return NO_SINK;
}

/* Sends up to `flow` along the path just found, and returns how much went. */
static int send_flow(network *n, const node *from, node *sink, int flow) {
  for (const node *at = sink; at != from; at = &n->nodes[at->next[at->side_back]]) {
    int room = n->nodes[at->next[at->side_back]].room[at->side_in[at->side_back]];
    flow = room < flow ? room : flow;
  }
  for (node *at = sink; at != from; at = &n->nodes[at->next[at->side_back]]) {
    n->nodes[at->next[at->side_back]].room[at->side_in[at->side_back]] -= (uint8_t)flow;
    at->room[at->side_back] += (uint8_t)flow;
  }
  return flow;
}

static bool leaves_set(const network *n, int32_t c, int32_t j) {
  return n->nodes[graph_across(n->lp->graph, c, j)].seen != n->search;
}

/* For the set in the queue. In a large room with few doors, a cut for one junction would only move the fault
 * to the next, so there the cut is the sum of those for all its much-visited junctions. */
static void add_cut(network *n) {
  lp *p = n->lp;
  float crossing = 0;
  int32_t doors = 0, averaged = 0;
  for (int32_t i = 0; i < n->queued && lp_spend(p, 4); i++)
    FOR_EACH_CORRIDOR (c, p->graph, n->queue[i])
      if (leaves_set(n, c, n->queue[i])) {
        crossing += lp_use(p, c);
        doors++;
      }
  float much = (lp_visit(p, n->queue[0]) + crossing / 2) / 2;
  int32_t candidates = n->queued > ROOM_JUNCTIONS_A_DOOR * doors ? n->queued : 1;
  for (int32_t i = 0; i < candidates && averaged < MOST_AVERAGED && lp_spend(p, 4); i++)
    if (i == 0 || lp_visit(p, n->queue[i]) >= much) {
      lp_add_junction(p, n->queue[i]);
      averaged++;
    }
  for (int32_t i = 0; i < n->queued && lp_spend(p, 2); i++)
    FOR_EACH_CORRIDOR (c, p->graph, n->queue[i])
      if (leaves_set(n, c, n->queue[i]))
        lp_add_term(p, c, -averaged);
  lp_end_cut(p, 0);
}

static void drain(network *n, int32_t from) {
  node *source = &n->nodes[from];
  int32_t sink = from;
  for (int left = source->demand - TOLERANCE; left > 0 && (sink = find_sink(n, from)) >= 0;)
    left -= send_flow(n, source, &n->nodes[sink], left);
  if (sink == NO_SINK)
    add_cut(n);
  source->is_sink = true;
}

/* The neighbour that can send the most straight back, or -1. */
static int32_t next_source(const network *n, const node *last, int least_demand) {
  int32_t best = -1;
  for (int side = 0, most = FULL / 4; side < SIDES; side++) {
    const node *next = &n->nodes[last->next[side]];
    if (!next->is_sink && next->demand >= least_demand && next->room[last->side_in[side]] > most) {
      most = next->room[last->side_in[side]];
      best = last->next[side];
    }
  }
  return best;
}

void loop_cuts_add(lp *p, int32_t reach) {
  int32_t count = p->graph->junction_count;
  network n = {.lp = p,
               .nodes = budget_alloc(p->budget, (size_t)count, sizeof *n.nodes),
               .queue = budget_alloc(p->budget, (size_t)count, sizeof *n.queue),
               .reach = reach};
  p->out_of_memory |= !n.nodes || !n.queue;
  lay_out(&n);
  /* Nested sets can have long borders in common, which would swell the program. */
  size_t most_terms = p->term_count + 2 * (size_t)p->graph->corridor_count;
  for (int level = LEVELS; level > 0; level--) {
    int least = (2 * level - 1) * FULL / LEVELS;
    for (int32_t j = 0; j < count && p->term_count < most_terms && lp_spend(p, 1); j++)
      for (int32_t from = j; from >= 0 && !n.nodes[from].is_sink && n.nodes[from].demand >= least;) {
        drain(&n, from);
        from = p->term_count < most_terms ? next_source(&n, &n.nodes[from], least) : -1;
      }
  }
  budget_free(p->budget, n.nodes);
  budget_free(p->budget, n.queue);
}
