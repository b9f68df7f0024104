/* Dynamic programming over the frontier between a piece of the maze and the rest.
 *
 * A walk shows the rest of the maze only which corridors it leaves a piece by, and how those are linked
 * inside. So one state, with a set of lengths, stands for all walks that look alike there. Pieces are joined
 * in pairs, along a tree (plan.c), up to the blocks; and the blocks' sets are then summed by the same join.
 * The table of the whole holds exactly the lengths that some walk has, which proves both YES and NO.
 *
 * What makes it fast is never to build most states. Cheap bounds (bounds.c) say how much the rest of the maze
 * could add, and a state that would still fall short is dropped. Each exact table tightens the bounds for all
 * the others, so the tree is gone over again and again with a growing effort:
 *
 *   - a proving pass keeps only the tables that it can finish;
 *   - a guessing pass finishes every table by keeping just its best states. It finds a walk far sooner
 *     where many tie, but proves no NO, so it is taken back afterwards. */
#include "core/exact/frontier/frontier.h"

#include "core/exact/frontier/pass.h"
#include "core/exact/frontier/trace.h"

#include <assert.h>

enum {
  FIRST_ANNEAL_PER_PART = 256,
  LONGEST_ANNEAL = 1 << 30, /* a plan that is still too wide after this will stay so */
  FIRST_EFFORT = 1024,
  EFFORT_GROWTH = 4,
  NO_LIMIT = -IMPOSSIBLE / 2,
};

/* Amounts of work: about a tenth of a second, a second, and five minutes. */
static const double AT_HAND = 0x1p24, FAR_OFF = 0x1p27, OUT_OF_SIGHT = 0x1p36;

typedef enum { STAGE_CLUSTER, STAGE_ANNEAL, STAGE_BOUND, STAGE_PROVE, STAGE_GUESS } stage;

struct frontier {
  const reduction *whole;
  const reduction *maze; /* `whole`, or `near` */
  const graph *whole_graph;
  reduction near;
  graph near_graph;
  budget *budget;
  frontier_mode mode;
  maze_range wanted;
  int32_t ceiling, bound;
  stage next;
  room_graph graph;
  plan plan;
  double plan_cost;
  uint64_t anneal_work;
  pass pass;
  uint64_t effort;
  bool *traced; /* for each corridor, whether the walk takes it */
};

frontier *frontier_new(const reduction *m, const graph *g, frontier_mode mode, budget *b) {
  assert(mode.longest_only || !mode.rooms);
  frontier *f = budget_alloc(b, 1, sizeof *f);
  if (f)
    *f = (frontier){
        .whole = m, .whole_graph = g, .budget = b, .mode = mode, .wanted = {1, 0}, .bound = m->chain.bound};
  return f;
}

static void drop_plan(frontier *f) {
  pass_free(&f->pass, f->budget);
  plan_free(&f->plan, f->budget);
  rooms_free(&f->graph, f->budget);
  graph_free(&f->near_graph, f->budget);
  reduction_free(&f->near, f->budget);
  f->next = STAGE_CLUSTER;
}

void frontier_free(frontier *f) {
  if (!f)
    return;
  drop_plan(f);
  budget_free(f->budget, f->traced);
  budget_free(f->budget, f);
}

/* Whether the lengths up to `most` need only the cells near a shortest walk. */
static bool is_short(const frontier *f, int32_t most) {
  const reduction *m = f->whole;
  return most - m->shortest < (m->chain.bound - m->shortest) / 4;
}

void frontier_ask(frontier *f, maze_range wanted) {
  assert(wanted.first >= f->whole->shortest);
  if (f->mode.longest_only)
    wanted.last = NO_LIMIT;
  if (wanted.first < f->wanted.first || wanted.last > f->wanted.last) {
    if (f->maze == &f->near || is_short(f, wanted.last))
      drop_plan(f);
    pass_reset(&f->pass, f->budget);
    f->next = f->next < STAGE_BOUND ? f->next : STAGE_BOUND;
    f->ceiling = f->bound;
  }
  f->wanted = wanted;
}

static frontier_status going_if(bool alive) {
  return alive ? FRONTIER_BUSY : FRONTIER_STUCK;
}

/* Planning goes on until it has cost about as much as a pass over the plan would, or less if it has stopped
 * gaining. */
static frontier_status choose_after_planning(frontier *f) {
  bool fits = plan_width(&f->plan) <= PIECE_MAX_WIDTH;
  double before = f->plan_cost;
  f->plan_cost = plan_cost(&f->plan);
  double patience = f->next == STAGE_ANNEAL && f->plan_cost > before * 7 / 8 ? 8 : 1;
  f->next = fits && f->plan_cost <= patience * (double)f->anneal_work ? STAGE_BOUND : STAGE_ANNEAL;
  if (f->next == STAGE_ANNEAL)
    return going_if((fits || f->anneal_work < LONGEST_ANNEAL) &&
                    anneal_begin(&f->plan, f->anneal_work, f->budget));
  bool laid_out = pass_init(&f->pass, &f->plan, &f->graph.graph, f->budget);
  plan_free(&f->plan, f->budget);
  return going_if(laid_out);
}

static frontier_status cluster(frontier *f, uint64_t work) {
  (void)work;
  f->maze = f->whole;
  f->graph.graph = *f->whole_graph;
  if (is_short(f, f->wanted.last)) {
    f->maze = &f->near;
    if (!reduce_further(&f->near, f->whole, f->wanted.last, f->budget) ||
        !graph_contract(&f->near_graph, &f->near, f->budget))
      return FRONTIER_STUCK;
    f->graph.graph = f->near_graph;
  }
  if (f->maze->chain.count == 0) {
    f->ceiling = f->maze->chain.bridges;
    return FRONTIER_COMPLETE;
  }
  if ((f->mode.rooms && !rooms_find(&f->graph, &f->maze->region, *f->mode.rooms, f->budget)) ||
      !plan_cluster(&f->plan, &f->graph.graph, f->budget))
    return FRONTIER_STUCK;
  f->anneal_work = FIRST_ANNEAL_PER_PART * (uint64_t)f->graph.graph.junction_count;
  return choose_after_planning(f);
}

static frontier_status anneal(frontier *f, uint64_t work) {
  if (!anneal_on(&f->plan, work, f->budget))
    return going_if(!f->budget->stopped);
  f->anneal_work *= 2;
  return choose_after_planning(f);
}

/* After the first bounds, or a proving pass. */
static frontier_status note_proof(frontier *f) {
  int32_t longest = f->pass.pieces->inside[0] + f->maze->chain.bridges;
  f->ceiling = longest < f->ceiling ? longest : f->ceiling;
  return f->pass.pieces->table.runs || f->ceiling < f->wanted.first ? FRONTIER_COMPLETE : FRONTIER_GOING;
}

static frontier_status bound(frontier *f, uint64_t work) {
  if (!pass_bound(&f->pass, &f->graph, work, f->budget))
    return FRONTIER_STUCK;
  if (f->pass.unbounded)
    return FRONTIER_BUSY;
  f->next = STAGE_PROVE;
  f->effort = FIRST_EFFORT;
  frontier_status status = note_proof(f);
  if (f->maze == f->whole)
    f->bound = f->ceiling;
  return status;
}

static frontier_status go_on_pass(frontier *f, uint64_t work) {
  int32_t bridges = f->maze->chain.bridges;
  bool guessing = f->next == STAGE_GUESS;
  join_terms terms = {.least = f->wanted.first - bridges,
                      .most = f->wanted.last - bridges,
                      .period = f->maze->period,
                      .effort = guessing ? f->effort / 2 : f->effort,
                      .guessing = guessing,
                      .longest_only = f->mode.longest_only};
  if (!pass_on(&f->pass, terms, work, f->budget))
    return FRONTIER_STUCK;
  if (f->pass.at)
    return FRONTIER_BUSY;
  f->next = guessing ? STAGE_PROVE : STAGE_GUESS;
  f->effort *= guessing ? EFFORT_GROWTH : 1;
  return guessing ? FRONTIER_GOING : note_proof(f);
}

frontier_status frontier_step(frontier *f, uint64_t work) {
  static frontier_status (*const stages[])(frontier *, uint64_t) = {cluster, anneal, bound, go_on_pass,
                                                                    go_on_pass};
  return stages[f->next](f, work);
}

method_outlook frontier_outlook(const frontier *f) {
  double ahead = f->plan_cost + (f->next > STAGE_BOUND ? (double)f->effort : 0);
  if (f->next == STAGE_ANNEAL && ahead > OUT_OF_SIGHT)
    return METHOD_RESIGNED;
  return ahead > FAR_OFF ? METHOD_STALLED : ahead > AT_HAND ? METHOD_GOING : METHOD_CLOSING;
}

static const table *table_of_whole(const frontier *f) {
  return f->pass.pieces && piece_is_crossed(f->pass.pieces, 0) ? &f->pass.pieces->table : NULL;
}

bool frontier_found(const frontier *f, int32_t length) {
  const table *whole = table_of_whole(f);
  length -= f->maze->chain.bridges;
  return whole ? lengths_has(table_lengths(whole, whole->states), length)
               : length == 0 && !f->maze->chain.count;
}

int32_t frontier_longest(const frontier *f) {
  const table *whole = table_of_whole(f);
  return whole || !f->maze->chain.count ? f->maze->chain.bridges + (whole ? whole->states->longest : 0) : -1;
}

int32_t frontier_ceiling(const frontier *f) {
  return f->ceiling;
}

int32_t frontier_bound(const frontier *f) {
  return f->bound;
}

bool frontier_trace(frontier *f, int32_t length) {
  const chain *c = &f->maze->chain;
  assert(!f->mode.rooms && frontier_found(f, length));
  budget_free(f->budget, f->traced);
  f->traced = budget_zalloc(f->budget, (size_t)f->graph.graph.corridor_count, sizeof *f->traced);
  return f->traced && (c->count == 0 || trace_corridors(f->pass.pieces, f->pass.count, length - c->bridges,
                                                        f->traced, f->budget));
}

void frontier_moves(const frontier *f, char *moves) {
  graph_moves(&f->graph.graph, f->maze, f->traced, moves, f->budget);
}
