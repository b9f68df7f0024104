/* Proofs by the checker's sweep. All that it needs is a good order of corridors, which is the frontier
 * method's plan. So each turn improves the plan a little, and then lets the checker try it, for longer than
 * the time before. One prover sweeps single junctions, which is exact. The other merges the rooms first,
 * which gives a bound where the maze is too wide for that. */
#include "core/exact/frontier/room_finder.h"
#include "core/plan/plan.h"
#include "core/proof/prover.h"

enum { MOST_PORTS = 24, LONGEST_ANNEAL = 1 << 26, FIRST_EFFORT_PER_JUNCTION = 1024 };

typedef struct {
  room_graph rooms;
  plan plan;
  uint64_t effort;
  bool with_lengths;
} sweep;

typedef struct {
  const obligation *obligation;
  budget *budget;
  const room_style *style; /* NULL for single junctions */
  bool has_plan;
  sweep sweep;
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
  const obligation *o = s->obligation;
  sweep *w = &s->sweep;
  w->rooms.graph = o->numbering.graph;
  if (s->style &&
      (!rooms_find(&w->rooms, &o->maze->region, *s->style, s->budget) || w->rooms.room_count == 0))
    return false;
  w->effort = FIRST_EFFORT_PER_JUNCTION * (uint64_t)w->rooms.graph.junction_count +
              64 * (uint64_t)o->maze->region.size;
  w->with_lengths = !s->style && obligation_is_short(o);
  return s->has_plan = plan_without_returns(&w->plan, &w->rooms.graph, s->budget);
}

static void drop_plan(sweeper *s) {
  plan_free(&s->sweep.plan, s->budget);
  rooms_free(&s->sweep.rooms, s->budget);
  s->has_plan = false;
}

static void write_join(const sweeper *s, const part *whole, draft *d) {
  const part *parts = s->sweep.plan.parts, *first = &parts[whole->halves[0]],
             *second = &parts[whole->halves[1]];
  for (int32_t i = 0; i < first->width; i++)
    for (int32_t n = 0; n < second->width; n++)
      if (first->ports[i] == second->ports[n])
        draft_write(d, " c%d", s->obligation->numbering.corridors[first->ports[i]]);
}

/* Each part comes after its halves: that is the reverse of an order in which each comes before them. */
static void write_joins(const sweeper *s, draft *d) {
  const plan *p = &s->sweep.plan;
  int32_t *order = budget_alloc(s->budget, (size_t)p->count, sizeof *order);
  d->is_cut_short |= !order;
  if (!order)
    return;
  int32_t count = 1;
  order[0] = p->count - 1;
  for (int32_t i = 0; i < count; i++)
    for (int half = 0; half < 2 && p->parts[order[i]].halves[half] != NO_PART; half++)
      order[count++] = p->parts[order[i]].halves[half];
  while (count-- > 0)
    if (p->parts[order[count]].halves[0] != NO_PART)
      write_join(s, &p->parts[order[count]], d);
  budget_free(s->budget, order);
}

static bool try_sweep(const sweeper *s, draft *d) {
  obligation_begin(s->obligation, d);
  if (s->obligation->pruning.size > 0 && !s->style)
    draft_append(d, &s->obligation->pruning);
  else
    draft_write(d, "sweep 0");
  draft_write(d, s->sweep.with_lengths ? " lengths" : " longest");
  write_joins(s, d);
  draft_write(d, "\n");
  obligation_end(s->obligation, d);
  return draft_try(d, s->sweep.effort);
}

static method_outlook sweep_on(sweeper *s, draft *d) {
  sweep *w = &s->sweep;
  if (!s->has_plan && !make_plan(s))
    return METHOD_FINISHED;
  uint64_t anneal_work = w->effort / 4 < LONGEST_ANNEAL ? w->effort / 4 : LONGEST_ANNEAL;
  if (plan_cost(&w->plan) > (double)anneal_work / 4 &&
      (!anneal_begin(&w->plan, anneal_work, s->budget) || !anneal_on(&w->plan, UINT64_MAX, s->budget)))
    return METHOD_FINISHED;
  bool is_hopeless = plan_width(&w->plan) > MOST_PORTS || plan_cost(&w->plan) > (double)CHECKER_MOST_WORK;
  if (!is_hopeless && (s->obligation->pruning.size || plan_cost(&w->plan) < (double)w->effort)) {
    if (try_sweep(s, d))
      return METHOD_CONCLUDED;
    if (d->verdict.outcome != CHECKER_TOO_SLOW) {
      bool may_be_a_gap = d->verdict.outcome == CHECKER_FAULT && !s->style && !w->with_lengths;
      w->with_lengths = true;
      return may_be_a_gap ? METHOD_CLOSING : METHOD_FINISHED;
    }
  }
  if (w->effort >= CHECKER_MOST_WORK || (is_hopeless && anneal_work == LONGEST_ANNEAL))
    return METHOD_FINISHED;
  w->effort *= 3;
  return is_hopeless ? METHOD_STALLED : METHOD_GOING;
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

static method_outlook sweep_turn(void *self, uint64_t work, draft *d) {
  (void)work;
  return sweep_on(self, d);
}

const prover sweep_prover = {sweep_delay, sweeper_start, sweep_turn, sweeper_finish};

static uint64_t rooms_delay(const obligation *o) {
  return o->maze->chain.count ? 64 * (uint64_t)o->maze->region.cells + 1000000 : PROVER_NEVER;
}

static method_outlook rooms_turn(void *self, uint64_t work, draft *d) {
  sweeper *s = self;
  (void)work;
  if (!s->style)
    s->style = room_styles;
  method_outlook outlook = sweep_on(s, d);
  if (outlook == METHOD_GOING || outlook == METHOD_CONCLUDED)
    return outlook;
  drop_plan(s);
  return ++s->style < room_styles + ROOM_STYLE_COUNT ? METHOD_GOING : METHOD_FINISHED;
}

const prover rooms_prover = {rooms_delay, sweeper_start, rooms_turn, sweeper_finish};
