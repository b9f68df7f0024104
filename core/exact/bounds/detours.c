/* Rules out times a little above the shortest. Every step goes one level further from the start or one level
 * back, so a walk is the shortest length plus twice its steps back. Among blocks of 3 x 5, say, it can go
 * back 3, 5 or 6 steps in all, but not 4 or 7.
 *
 * The method forgets that a walk may not cross itself, and keeps only that it may not turn straight round.
 * What is left is a flood over the pairs of a cell and the side that it was entered by: one layer for each
 * number of steps back. Every real walk is among those flooded, so a layer that misses the exit has none. */
#include "core/exact/distance.h"
#include "core/exact/method.h"
#include "core/sides.h"

#include <string.h>

enum { SPARE_LAYERS = 4, FAR_OFF = 1 << 27 };

typedef struct {
  uint8_t *entered; /* for each cell, by which sides */
  int32_t *stack;   /* the cells that have a way out still to follow; a cell comes at most twice */
  int32_t count;
} layer;

typedef struct {
  knowledge *known;
  const region *region;
  budget *budget;
  int32_t *levels;
  layer present, next;
  int32_t steps_back;      /* in the present layer */
  int32_t smallest_detour; /* the fewest steps back, above 0, that reach the exit; 0 until one does */
  int32_t last_gap;        /* the last layer that did not */
} detours;

/* A cell entered by two sides can be left by all, so a third adds nothing. */
static void enter(layer *l, int32_t cell, int side) {
  unsigned before = l->entered[cell];
  if (sides_count(before) < 2 && !(before & side_bit(side))) {
    l->entered[cell] |= (uint8_t)side_bit(side);
    l->stack[l->count++] = cell;
  }
}

static void leave(detours *d, int32_t cell, unsigned entered) {
  for (int side = 0; side < SIDES; side++) {
    int32_t next = cell + side_step(side, d->region->stride);
    if (entered & ~side_bit(side) && d->levels[next] > 1)
      enter(d->levels[next] > d->levels[cell] ? &d->present : &d->next, next, side_opposite(side));
  }
}

/* False when the budget stops. */
static bool flood_layer(detours *d) {
  while (d->present.count > 0 && budget_spend(d->budget, 3)) {
    int32_t cell = d->present.stack[--d->present.count];
    if (cell != d->region->exit)
      leave(d, cell, d->present.entered[cell]);
  }
  return budget_spend(d->budget, (uint64_t)d->region->size / 64);
}

static void close_layer(detours *d) {
  int32_t time = d->known->maze->shortest + 2 * d->steps_back;
  if (!d->present.entered[d->region->exit]) {
    knowledge_rule_out(d->known, time);
    d->last_gap = 2 * d->steps_back % d->known->maze->period ? d->last_gap : d->steps_back;
  } else if (!d->smallest_detour) {
    d->smallest_detour = d->steps_back;
  }
  layer spent = d->present;
  memset(spent.entered, 0, (size_t)d->region->size);
  d->present = d->next;
  d->next = spent;
  d->steps_back++;
}

static method_outlook detours_turn(void *state, uint64_t work) {
  detours *d = state;
  const knowledge *known = d->known;
  (void)work;
  if (!flood_layer(d))
    return METHOD_FINISHED;
  close_layer(d);
  /* A detour can mostly be made again, so a run of layers as long as the smallest leaves no gap after it. */
  int32_t time = known->maze->shortest + 2 * d->steps_back;
  if (time > known->wanted.last ||
      (d->smallest_detour && d->steps_back - d->last_gap > d->smallest_detour + SPARE_LAYERS))
    return METHOD_FINISHED;
  return (int64_t)(known->wanted.first - time) * d->region->cells > FAR_OFF ? METHOD_STALLED : METHOD_GOING;
}

static void detours_finish(void *state) {
  detours *d = state;
  void *blocks[] = {d->levels, d->present.entered, d->present.stack, d->next.entered, d->next.stack};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(d->budget, blocks[i]);
  budget_free(d->budget, d);
}

static bool layer_init(layer *l, const region *r, budget *b) {
  l->entered = budget_zalloc(b, (size_t)r->size, 1);
  l->stack = budget_alloc(b, 2 * (size_t)r->cells, sizeof *l->stack);
  return l->entered && l->stack;
}

static void *detours_start(knowledge *known, budget *b) {
  const region *r = &known->maze->region;
  detours *d = budget_alloc(b, 1, sizeof *d);
  if (!d)
    return NULL;
  *d = (detours){.known = known, .region = r, .budget = b, .levels = distance_levels(r, r->start, b)};
  if (d->levels && layer_init(&d->present, r, b) && layer_init(&d->next, r, b)) {
    leave(d, r->start, (1U << SIDES) - 1);
    return d;
  }
  detours_finish(d);
  return NULL;
}

/* The builder finds most short walks sooner than this could rule one out. */
static uint64_t detours_delay(const knowledge *known) {
  const reduction *m = known->maze;
  bool is_short = known->wanted.first - m->shortest < (m->chain.bound - m->shortest) / 4;
  return known->goal != GOAL_LONGEST && is_short ? 32 * (uint64_t)m->region.cells + 25000 : METHOD_NEVER;
}

const method detours_method = {
    .name = "detours",
    .proof =
        "All routes of that length were followed, even ones that cross themselves, as long as they never "
        "turn straight back. None of them ends at the exit.",
    .delay = detours_delay,
    .start = detours_start,
    .turn = detours_turn,
    .finish = detours_finish};
