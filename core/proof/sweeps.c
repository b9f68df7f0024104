/* Proofs by the checker's sweep. All that it needs is a good order of corridors, which is the frontier
 * method's plan. So each turn improves the plan a little, and then lets the checker try it, for longer than
 * the time before. One prover sweeps single junctions, which is exact. The other merges the rooms first,
 * which gives a bound where the maze is too wide for that. */
#include "core/exact/frontier/room_finder.h"
#include "core/plan/plan.h"
#include "core/proof/prover.h"

enum { LONGEST_ANNEAL = 1 << 26, EFFORT_PER_JUNCTION = 1024, EFFORT_PER_CELL = 64, EFFORT_GROWTH = 3 };

typedef struct {
  const obligation *obligation;
  budget *budget;
  const room_style *style; /* NULL for single junctions */
  bool has_plan;
  room_graph rooms;
  plan plan;
  uint64_t effort; /* of the next try */
  bool with_lengths;
} sweeper;

/* The checker's sweep has no return corridors, so they become loops, which are no ports. */
static bool plan_without_returns(plan *p, const graph *g, budget *b) {
  graph copy = *g;
  copy.corridors = budget_alloc(b, (size_t)g->corridor_count, sizeof *copy.corridors);
  for (int32_t c = 0; copy.corridors && c < g->corridor_count; c++) {
    copy.corridors[c] = g->corridors[c];
    if (g->corridors[c].steps == 0)
      copy.corridors[c].ends[1] = g->corridors[c].ends[0];
  }
  bool is_planned = copy.corridors && plan_cluster(p, &copy, b);
  budget_free(b, copy.corridors);
  return is_planned;
}

static bool make_plan(sweeper *s) {
  const region *r = &s->obligation->maze->region;
  s->rooms.graph = s->obligation->numbering.graph;
  if (s->style && !rooms_find(&s->rooms, r, *s->style, s->budget))
    return false;
  s->effort =
      EFFORT_PER_JUNCTION * (uint64_t)s->rooms.graph.junction_count + EFFORT_PER_CELL * (uint64_t)r->size;
  s->with_lengths = !s->style && obligation_is_short(s->obligation);
  s->has_plan = plan_without_returns(&s->plan, &s->rooms.graph, s->budget);
  return s->has_plan;
}

static void drop_plan(sweeper *s) {
  plan_free(&s->plan, s->budget);
  rooms_free(&s->rooms, s->budget);
  s->has_plan = false;
}

/* Lists the parts that have halves, each before its own halves, and returns their number. */
static int32_t list_joins(const plan *p, int32_t *joins) {
  int32_t count = 0;
  if (p->parts[p->count - 1].halves[0] != NO_PART)
    joins[count++] = p->count - 1;
  for (int32_t i = 0; i < count; i++)
    for (int half = 0; half < 2; half++)
      if (p->parts[p->parts[joins[i]].halves[half]].halves[0] != NO_PART)
        joins[count++] = p->parts[joins[i]].halves[half];
  return count;
}

/* The checker joins only what touches. So where a half is in several pieces, they come in one by one, and
 * meanwhile the corridors between the halves are ports too. */
static int32_t most_ports(const plan *p, const int32_t *joins, int32_t count, bool *is_apart) {
  int32_t most = plan_width(p);
  while (count-- > 0) {
    const part *whole = &p->parts[joins[count]];
    int32_t shared = (p->parts[whole->halves[0]].width + p->parts[whole->halves[1]].width - whole->width) / 2;
    bool has_loose_half = is_apart[whole->halves[0]] || is_apart[whole->halves[1]];
    is_apart[joins[count]] = has_loose_half || shared == 0;
    if (has_loose_half && whole->width + shared > most)
      most = whole->width + shared;
  }
  return most < CHECKER_MOST_PORTS ? most : CHECKER_MOST_PORTS;
}

static void write_join(const sweeper *s, const part *whole, draft *d) {
  const part *first = &s->plan.parts[whole->halves[0]], *second = &s->plan.parts[whole->halves[1]];
  for (int32_t i = 0; i < first->width; i++)
    for (int32_t n = 0; n < second->width; n++)
      if (first->ports[i] == second->ports[n])
        draft_write(d, " c%d", s->obligation->numbering.corridors[first->ports[i]]);
}

static void write_plan(const sweeper *s, draft *d) {
  const plan *p = &s->plan;
  int32_t *joins = budget_alloc(s->budget, (size_t)p->count, sizeof *joins);
  bool *is_apart = budget_zalloc(s->budget, (size_t)p->count, sizeof *is_apart);
  if (joins && is_apart) {
    int32_t count = list_joins(p, joins);
    draft_write(d, " %s %d", s->with_lengths ? "lengths" : "longest", most_ports(p, joins, count, is_apart));
    while (count-- > 0)
      write_join(s, &p->parts[joins[count]], d);
  } else {
    d->is_cut_short = true;
  }
  budget_free(s->budget, joins);
  budget_free(s->budget, is_apart);
}

/* Prices say little of a room. */
static bool is_pruned(const sweeper *s) {
  return s->obligation->pruning.size > 0 && !s->style;
}

static bool try_sweep(const sweeper *s, draft *d) {
  obligation_begin(s->obligation, d);
  if (is_pruned(s))
    draft_append(d, &s->obligation->pruning);
  else
    draft_write(d, "sweep 0");
  write_plan(s, d);
  draft_write(d, "\n");
  obligation_end(s->obligation, d);
  return draft_try(d, s->effort);
}

static method_outlook sweep_turn(void *self, uint64_t work, draft *d) {
  sweeper *s = self;
  (void)work;
  if (!s->has_plan && !make_plan(s))
    return METHOD_FINISHED;
  uint64_t anneal_work = s->effort / 4 < LONGEST_ANNEAL ? s->effort / 4 : LONGEST_ANNEAL;
  if (plan_cost(&s->plan) > (double)anneal_work / 256 &&
      (!anneal_begin(&s->plan, anneal_work, s->budget) || !anneal_on(&s->plan, UINT64_MAX, s->budget)))
    return METHOD_FINISHED;
  bool is_too_wide = plan_width(&s->plan) > CHECKER_MOST_PORTS;
  if (!is_too_wide && plan_cost(&s->plan) < (double)s->effort) {
    if (try_sweep(s, d))
      return METHOD_CONCLUDED;
    /* A longer walk may leave the claim true, if its time lies in a gap. */
    if (d->verdict.outcome == CHECKER_FAULT && !s->style && !s->with_lengths) {
      s->with_lengths = true;
      return METHOD_CLOSING;
    }
    if (d->verdict.outcome != CHECKER_TOO_SLOW)
      return METHOD_FINISHED;
  }
  if (s->effort >= CHECKER_MOST_WORK || (is_too_wide && anneal_work == LONGEST_ANNEAL))
    return METHOD_FINISHED;
  s->effort *= EFFORT_GROWTH;
  return 64 * plan_cost(&s->plan) > (double)CHECKER_MOST_WORK ? METHOD_STALLED : METHOD_GOING;
}

/* A style that stalls makes way for the next. */
static method_outlook rooms_turn(void *self, uint64_t work, draft *d) {
  sweeper *s = self;
  if (!s->style)
    s->style = room_styles;
  method_outlook outlook = sweep_turn(s, work, d);
  if (outlook == METHOD_GOING || outlook == METHOD_CONCLUDED)
    return outlook;
  drop_plan(s);
  return ++s->style < room_styles + ROOM_STYLE_COUNT ? METHOD_GOING : METHOD_FINISHED;
}

static void *sweeper_start(const obligation *o, budget *b) {
  sweeper *s = budget_alloc(b, 1, sizeof *s);
  if (s)
    *s = (sweeper){.obligation = o, .budget = b};
  return s;
}

static void sweeper_finish(void *self) {
  sweeper *s = self;
  drop_plan(s);
  budget_free(s->budget, s);
}

static uint64_t sweep_delay(const obligation *o) {
  return o->maze->chain.count ? 256 * (uint64_t)o->numbering.graph.junction_count : PROVER_NEVER;
}

static uint64_t rooms_delay(const obligation *o) {
  return o->maze->chain.count ? 64 * (uint64_t)o->maze->region.cells + 1000000 : PROVER_NEVER;
}

const prover sweep_prover = {sweep_delay, sweeper_start, sweep_turn, sweeper_finish};
const prover rooms_prover = {rooms_delay, sweeper_start, rooms_turn, sweeper_finish};
