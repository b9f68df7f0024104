/* The first draft of a plan: neighbouring parts are joined greedily, narrowest result first. Any tree gives
 * the same answers; a narrow one gives them sooner. */
#include "core/exact/frontier/plan.h"

/* Joins this narrow cost next to nothing, so annealing need not spend its time on them. */
enum { SETTLED_WIDTH = 3, WORK_PER_JUNCTION = 8, WORK_PER_PORT = 3 };

typedef struct {
  plan *plan;
  const graph *graph;
  int32_t *within; /* for each part, a larger one that holds it, or itself */
  uint8_t *shared; /* for each part, 0 but while its corridors to another are counted */
} draft;

static void add_ports_outside(plan *p, part *whole, const part *from, const part *other) {
  uint64_t mark = ++p->mark;
  for (int32_t i = 0; i < other->width; i++)
    p->marks[other->ports[i]] = mark;
  for (int32_t i = 0; i < from->width; i++) {
    whole->ports[whole->width] = from->ports[i];
    whole->width += p->marks[from->ports[i]] != mark;
  }
}

void plan_unite(plan *p, int32_t whole, int32_t first, int32_t second) {
  part *joined = &p->parts[whole];
  joined->halves[0] = first;
  joined->halves[1] = second;
  joined->width = 0;
  add_ports_outside(p, joined, &p->parts[first], &p->parts[second]);
  add_ports_outside(p, joined, &p->parts[second], &p->parts[first]);
}

static int32_t outermost(draft *d, int32_t index) {
  while (d->within[index] != index)
    index = d->within[index] = d->within[d->within[index]];
  return index;
}

static void join_parts(draft *d, int32_t first, int32_t second) {
  int32_t whole = d->plan->count++;
  plan_unite(d->plan, whole, first, second);
  d->within[first] = d->within[second] = d->within[whole] = whole;
}

/* The neighbour that makes the narrowest part with this one, if that fits in `width`; else NO_PART. */
static int32_t best_neighbour(draft *d, int32_t index, int32_t width) {
  const part *parts = d->plan->parts, *own = &parts[index];
  int32_t neighbours[PLAN_MAX_WIDTH], best = NO_PART;
  for (int32_t i = 0; i < own->width; i++) {
    const int32_t *ends = d->graph->corridors[own->ports[i]].ends;
    int32_t next = neighbours[i] = index ^ outermost(d, ends[0]) ^ outermost(d, ends[1]);
    int32_t joined = own->width + parts[next].width - 2 * ++d->shared[next];
    if (joined <= width) {
      best = next;
      width = joined - 1;
    }
  }
  for (int32_t i = 0; i < own->width; i++)
    d->shared[neighbours[i]] = 0;
  return best;
}

/* Joins all that fits in `width`. New parts come last, so they have their turn too. */
static void join_up_to(draft *d, int32_t width, budget *b) {
  for (int32_t i = 0; i < d->plan->count; i++) {
    if (d->within[i] != i)
      continue;
    int32_t next = best_neighbour(d, i, width);
    if (next != NO_PART)
      join_parts(d, i, next);
    if (!budget_spend(b, 1 + WORK_PER_PORT * (uint64_t)d->plan->parts[i].width))
      return;
  }
  budget_spend(b, (uint64_t)d->plan->count / 8);
}

static bool has_ports_left(const draft *d) {
  for (int32_t i = 0; i < d->plan->count; i++)
    if (d->within[i] == i && d->plan->parts[i].width > 0)
      return true;
  return false;
}

/* Pairs the blocks off, round after round, so that long sets of lengths are summed only a few times. */
static void join_blocks(draft *d) {
  int32_t unpaired = NO_PART;
  for (int32_t i = 0; i < d->plan->count; i++) {
    if (d->within[i] != i)
      continue;
    if (unpaired != NO_PART)
      join_parts(d, unpaired, i);
    unpaired = unpaired == NO_PART ? i : NO_PART;
  }
}

static bool begin_with_junctions(draft *d, const room_graph *g, budget *b) {
  for (int32_t i = 0; i < d->graph->junction_count; i++) {
    if (!budget_spend(b, WORK_PER_JUNCTION))
      return false;
    part *single = &d->plan->parts[i];
    single->halves[0] = single->halves[1] = NO_PART;
    single->width = rooms_ports(g, i, single->ports);
    d->within[i] = i;
  }
  d->plan->count = d->graph->junction_count;
  return true;
}

static bool join_everything(draft *d, const room_graph *g, budget *b) {
  if (!begin_with_junctions(d, g, b))
    return false;
  join_up_to(d, 2, b);
  join_up_to(d, SETTLED_WIDTH, b);
  d->plan->first_movable = d->plan->count;
  for (int32_t width = SETTLED_WIDTH + 1; has_ports_left(d); width++) {
    if (width > PLAN_MAX_WIDTH || b->stopped)
      return false;
    join_up_to(d, width, b);
  }
  d->plan->end_movable = d->plan->count;
  join_blocks(d);
  return true;
}

bool plan_draft(plan *p, const room_graph *g, budget *b) {
  size_t parts = 2 * (size_t)g->graph.junction_count;
  *p = (plan){.parts = budget_alloc(b, parts, sizeof *p->parts),
              .marks = budget_zalloc(b, (size_t)g->graph.corridor_count, sizeof *p->marks)};
  draft d = {.plan = p,
             .graph = &g->graph,
             .within = budget_alloc(b, parts, sizeof *d.within),
             .shared = budget_zalloc(b, parts, sizeof *d.shared)};
  bool done = p->parts && p->marks && d.within && d.shared && join_everything(&d, g, b);
  budget_free(b, d.within);
  budget_free(b, d.shared);
  if (!done)
    plan_free(p, b);
  return done;
}

int32_t plan_width(const plan *p) {
  int32_t width = 0;
  for (int32_t i = 0; i < p->count; i++)
    width = p->parts[i].width > width ? p->parts[i].width : width;
  return width;
}

void plan_free(plan *p, budget *b) {
  budget_free(b, p->parts);
  budget_free(b, p->marks);
  budget_free(b, p->before);
  *p = (plan){0};
}
