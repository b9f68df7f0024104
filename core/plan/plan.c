/* A first plan: neighbouring parts are joined greedily, narrowest result first. Any tree gives
 * the same answers; a narrow one gives them sooner. */
#include "core/plan/plan.h"

#include <assert.h>

/* Joins this narrow cost next to nothing, so annealing need not spend its time on them. */
enum { SETTLED_WIDTH = 3, WORK_PER_JUNCTION = 8, WORK_PER_PORT = 3 };

typedef struct {
  plan *plan;
  const graph *graph;
  int32_t *within; /* for each part, a larger one that holds it, or itself */
  uint8_t *shared; /* for each part, 0 but while its corridors to another are counted */
} clustering;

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
  assert(joined->width <= PLAN_MAX_WIDTH);
}

static int32_t outermost(clustering *c, int32_t index) {
  while (c->within[index] != index)
    index = c->within[index] = c->within[c->within[index]];
  return index;
}

static void join_parts(clustering *c, int32_t first, int32_t second) {
  int32_t whole = c->plan->count++;
  plan_unite(c->plan, whole, first, second);
  c->within[first] = c->within[second] = c->within[whole] = whole;
}

/* The neighbour that makes the narrowest part with this one, if that fits in `width`; else NO_PART. */
static int32_t best_neighbour(clustering *c, int32_t index, int32_t width) {
  const part *parts = c->plan->parts, *own = &parts[index];
  int32_t neighbours[PLAN_MAX_WIDTH], best = NO_PART;
  for (int32_t i = 0; i < own->width; i++) {
    const int32_t *ends = c->graph->corridors[own->ports[i]].ends;
    int32_t next = neighbours[i] = index ^ outermost(c, ends[0]) ^ outermost(c, ends[1]);
    int32_t joined = own->width + parts[next].width - 2 * ++c->shared[next];
    if (joined <= width) {
      best = next;
      width = joined - 1;
    }
  }
  for (int32_t i = 0; i < own->width; i++)
    c->shared[neighbours[i]] = 0;
  return best;
}

/* Joins all that fits in `width`. New parts come last, so they have their turn too. */
static void join_up_to(clustering *c, int32_t width, budget *b) {
  for (int32_t i = 0; i < c->plan->count; i++) {
    if (c->within[i] != i)
      continue;
    int32_t next = best_neighbour(c, i, width);
    if (next != NO_PART)
      join_parts(c, i, next);
    if (!budget_spend(b, 1 + WORK_PER_PORT * (uint64_t)c->plan->parts[i].width))
      return;
  }
  budget_spend(b, (uint64_t)c->plan->count / 8);
}

static bool has_ports_left(const clustering *c) {
  for (int32_t i = 0; i < c->plan->count; i++)
    if (c->within[i] == i && c->plan->parts[i].width > 0)
      return true;
  return false;
}

/* Pairs the blocks off, round after round, so that long sets of lengths are summed only a few times. */
static void join_blocks(clustering *c) {
  int32_t unpaired = NO_PART;
  for (int32_t i = 0; i < c->plan->count; i++) {
    if (c->within[i] != i)
      continue;
    if (unpaired != NO_PART)
      join_parts(c, unpaired, i);
    unpaired = unpaired == NO_PART ? i : NO_PART;
  }
}

static bool begin_with_junctions(clustering *c, budget *b) {
  for (int32_t i = 0; i < c->graph->junction_count; i++) {
    if (!budget_spend(b, WORK_PER_JUNCTION))
      return false;
    part *single = &c->plan->parts[i];
    single->halves[0] = single->halves[1] = NO_PART;
    single->width = 0;
    c->within[i] = i;
  }
  c->plan->count = c->graph->junction_count;
  for (int32_t i = 0; i < c->graph->corridor_count && budget_spend(b, 1); i++) {
    const int32_t *ends = c->graph->corridors[i].ends;
    for (int end = 0; end < 2 && ends[0] != ends[1]; end++) {
      part *single = &c->plan->parts[ends[end]];
      assert(single->width < PLAN_MAX_WIDTH);
      single->ports[single->width++] = i;
    }
  }
  return !b->stopped;
}

static bool join_everything(clustering *c, budget *b) {
  if (!begin_with_junctions(c, b))
    return false;
  join_up_to(c, 2, b);
  join_up_to(c, SETTLED_WIDTH, b);
  c->plan->first_movable = c->plan->count;
  for (int32_t width = SETTLED_WIDTH + 1; has_ports_left(c); width++) {
    if (width > PLAN_MAX_WIDTH || b->stopped)
      return false;
    join_up_to(c, width, b);
  }
  c->plan->end_movable = c->plan->count;
  join_blocks(c);
  assert(c->plan->count == 2 * c->graph->junction_count - 1);
  return true;
}

bool plan_cluster(plan *p, const graph *g, budget *b) {
  size_t parts = 2 * (size_t)g->junction_count;
  *p = (plan){.parts = budget_alloc(b, parts, sizeof *p->parts),
              .marks = budget_zalloc(b, (size_t)g->corridor_count, sizeof *p->marks)};
  clustering c = {.plan = p,
                  .graph = g,
                  .within = budget_alloc(b, parts, sizeof *c.within),
                  .shared = budget_zalloc(b, parts, sizeof *c.shared)};
  bool done = p->parts && p->marks && c.within && c.shared && join_everything(&c, b);
  budget_free(b, c.within);
  budget_free(b, c.shared);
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
