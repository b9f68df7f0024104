/* A set is too thin exactly when one of its nodes cannot send its demand as a flow to the sinks. The nodes
 * are tried from the most demanding down, and each then counts as a sink itself: a set that held it and
 * failed a later node would have failed it too. The flow is kept from one node to the next, which is a
 * neighbour where possible, so most searches are a few steps long. */
#include "core/lp/thin_sets.h"

/* Flows are in units of 1 / FULL. Demands are sorted only into LEVELS. */
enum { FULL = 64, LEAST_TOLERANCE = 3, LEVELS = 4 };
enum { NO_SINK = -1 };

/* One direction of a link that has some capacity. */
typedef struct {
  int32_t to, opposite;
  int32_t room; /* for more flow */
} arc;

typedef struct {
  int32_t first_arc; /* its arcs end where the next node's begin */
  int32_t seen;      /* the last search that came here */
  int32_t arc_in;    /* in that search */
  int16_t demand;
  bool is_sink;
} node;

typedef struct {
  const thin_sets_question *question;
  budget *budget;
  node *nodes;
  arc *arcs;
  int32_t *links; /* for each arc */
  int32_t *queue, *border;
  int32_t queued, search, tolerance;
  bool is_over;
} network;

static void lay_out(network *n) {
  const thin_sets_question *q = n->question;
  for (int32_t link = 0; link < q->link_count && budget_spend(n->budget, link % 2 == 0); link++)
    for (int end = 0; end < 2; end++)
      n->nodes[q->ends[link][end]].first_arc++;
  for (int32_t i = 0; i < q->node_count && budget_spend(n->budget, i % 2 == 0); i++) {
    n->nodes[i + 1].first_arc += n->nodes[i].first_arc;
    n->nodes[i].is_sink = q->demands[i] < 0;
    n->nodes[i].demand = (int16_t)(q->demands[i] * FULL);
  }
  for (int32_t link = 0; link < q->link_count && budget_spend(n->budget, 1); link++) {
    const int32_t *ends = q->ends[link];
    int32_t room = (int32_t)(q->capacities[link] * FULL + 0.5F);
    int32_t out = --n->nodes[ends[0]].first_arc, back = --n->nodes[ends[1]].first_arc;
    n->arcs[out] = (arc){ends[1], back, room};
    n->arcs[back] = (arc){ends[0], out, room};
    n->links[out] = n->links[back] = link;
  }
}

/* The nearest sink that more flow can reach. When there is none, the queue holds all that it can reach. A
 * node too far off to be in any set sought serves as a sink. */
static int32_t find_sink(network *n, int32_t from) {
  n->queued = 0;
  n->nodes[n->queue[n->queued++] = from].seen = ++n->search;
  for (int32_t head = 0; head < n->queued; head++) {
    if (head == n->question->reach || !budget_spend(n->budget, 3))
      return n->queue[head];
    const node *here = &n->nodes[n->queue[head]];
    for (int32_t a = here[0].first_arc; a < here[1].first_arc; a++) {
      node *next = &n->nodes[n->arcs[a].to];
      if (!n->arcs[a].room || next->seen == n->search)
        continue;
      next->arc_in = a;
      if (next->is_sink)
        return n->arcs[a].to;
      next->seen = n->search;
      n->queue[n->queued++] = n->arcs[a].to;
    }
  }
  return NO_SINK;
}

/* Sends up to `flow` along the path just found, and returns how much went. */
static int32_t send_flow(network *n, int32_t from, int32_t sink, int32_t flow) {
  for (int32_t at = sink; at != from;) {
    const arc *in = &n->arcs[n->nodes[at].arc_in];
    flow = in->room < flow ? in->room : flow;
    at = n->arcs[in->opposite].to;
  }
  for (int32_t at = sink; at != from;) {
    arc *in = &n->arcs[n->nodes[at].arc_in];
    in->room -= flow;
    n->arcs[in->opposite].room += flow;
    at = n->arcs[in->opposite].to;
  }
  return flow;
}

static void report_queue(network *n) {
  thin_set set = {.nodes = n->queue, .size = n->queued, .border = n->border};
  for (int32_t i = 0; i < n->queued; i++) {
    const node *here = &n->nodes[n->queue[i]];
    for (int32_t a = here[0].first_arc; a < here[1].first_arc; a++)
      if (n->nodes[n->arcs[a].to].seen != n->search)
        n->border[set.border_size++] = n->links[a];
    if (!budget_spend(n->budget, 2))
      return;
  }
  n->is_over = !n->question->found(n->question->context, &set);
}

static void drain(network *n, int32_t from) {
  int32_t sink = from;
  for (int32_t left = n->nodes[from].demand - n->tolerance; left > 0 && (sink = find_sink(n, from)) >= 0;)
    left -= send_flow(n, from, sink, left);
  if (sink == NO_SINK)
    report_queue(n);
  n->nodes[from].is_sink = true;
}

static bool is_source(const node *candidate, int least_demand) {
  return !candidate->is_sink && candidate->demand >= least_demand;
}

/* The neighbour that can send the most straight back, or -1. */
static int32_t next_source(const network *n, const node *last, int least_demand) {
  int32_t best = -1, most = FULL / 4;
  for (const arc *a = &n->arcs[last[0].first_arc]; a < &n->arcs[last[1].first_arc]; a++)
    if (is_source(&n->nodes[a->to], least_demand) && n->arcs[a->opposite].room > most) {
      most = n->arcs[a->opposite].room;
      best = a->to;
    }
  return best;
}

static void drain_all(network *n, int least_demand) {
  for (int32_t i = 0; i < n->question->node_count && budget_spend(n->budget, i % 4 == 0); i++) {
    if (!is_source(&n->nodes[i], least_demand))
      continue;
    for (int32_t from = i; from >= 0 && !n->is_over; from = next_source(n, &n->nodes[from], least_demand))
      drain(n, from);
  }
}

bool thin_sets_find(const thin_sets_question *question, budget *b) {
  size_t nodes = (size_t)question->node_count, links = (size_t)question->link_count;
  network n = {.question = question,
               .budget = b,
               .tolerance = LEAST_TOLERANCE + (int32_t)(question->tolerance * FULL),
               .nodes = budget_zalloc(b, nodes + 1, sizeof *n.nodes),
               .arcs = budget_alloc(b, 2 * links, sizeof *n.arcs),
               .links = budget_alloc(b, 2 * links, sizeof *n.links),
               .queue = budget_alloc(b, nodes, sizeof *n.queue),
               .border = budget_alloc(b, links, sizeof *n.border)};
  bool has_room = n.nodes && n.arcs && n.links && n.queue && n.border;
  if (has_room) {
    lay_out(&n);
    for (int level = LEVELS; level > 0; level--)
      drain_all(&n, (2 * level - 1) * FULL / LEVELS);
  }
  void *blocks[] = {n.nodes, n.arcs, n.links, n.queue, n.border};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(b, blocks[i]);
  return has_room;
}
