/* Every step goes one level further from the start or one level back, so a walk is the shortest length plus
 * twice its steps back. Among blocks of 3 x 5, say, it can go back 3, 5 or 6 steps in all, but not 4 or 7.
 *
 * The method forgets that a walk may not cross itself, and keeps only that it may not turn straight round.
 * What is left is a flood over the pairs of a cell and the side that it was entered by: one layer for each
 * number of steps back. Every real walk is among those flooded, so a layer that misses the exit has none.
 *
 * That serves for times a little above the shortest. For all others, the steps back are counted modulo some
 * number, so that the layers form a ring and the flood soon ends. It finds the period of a regular maze even
 * when an end in the middle of a corridor hides that from period.c. */
#include "core/exact/distance.h"
#include "core/exact/method.h"
#include "core/exact/period.h"
#include "core/sides.h"

#include <string.h>

enum { SPARE_LAYERS = 4, FAR_OFF = 1 << 27, MOST_RING_BYTES_A_CELL = 8 };

typedef struct {
  uint8_t *entered; /* for each open cell, by which sides */
  int32_t *stack;   /* the cells that have a way out still to follow; a cell comes at most twice */
  int32_t count;
} layer;

typedef struct {
  knowledge *known;
  const region *region;
  budget *budget;
  int32_t *levels;
  int32_t *places; /* of the open cells, in a layer */
  uint8_t *ring;   /* the layers' marks */
  int32_t modulus; /* or 0, and then the ring has two layers, which are wiped in turn */
  layer present, next;
  int32_t steps_back;      /* in the present layer */
  int32_t smallest_detour; /* the fewest steps back, above 0, that reach the exit; 0 until one does */
  int32_t last_gap;        /* the last layer that did not */
} detours;

static uint8_t *marks_of(const detours *d, int32_t steps_back) {
  int32_t layers = d->modulus ? d->modulus : 2;
  return &d->ring[(size_t)(steps_back % layers) * (size_t)d->region->cells];
}

static bool reaches_exit(const detours *d, int32_t steps_back) {
  return marks_of(d, steps_back)[d->places[d->region->exit]];
}

static int32_t time_of(const detours *d, int32_t steps_back) {
  return d->known->maze->shortest + 2 * steps_back;
}

/* A cell entered by two sides can be left by all, so a third adds nothing. */
static void enter(const detours *d, layer *l, int32_t cell, int side) {
  uint8_t *entered = &l->entered[d->places[cell]];
  if (sides_count(*entered) < 2 && !(*entered & side_bit(side))) {
    *entered |= (uint8_t)side_bit(side);
    l->stack[l->count++] = cell;
  }
}

static void leave(detours *d, int32_t cell, unsigned entered) {
  for (int side = 0; side < SIDES; side++) {
    int32_t next = cell + side_step(side, d->region->stride);
    if (entered & ~side_bit(side) && d->levels[next] > 1)
      enter(d, d->levels[next] > d->levels[cell] ? &d->present : &d->next, next, side_opposite(side));
  }
}

/* The ring must be blank. */
static void begin_flood(detours *d, int32_t modulus) {
  d->modulus = modulus;
  d->steps_back = d->present.count = d->next.count = 0;
  d->present.entered = marks_of(d, 0);
  d->next.entered = marks_of(d, 1);
  leave(d, d->region->start, (1U << SIDES) - 1);
}

/* False when the budget stops. */
static bool flood_layer(detours *d) {
  while (d->present.count > 0 && budget_spend(d->budget, 3)) {
    int32_t cell = d->present.stack[--d->present.count];
    if (cell != d->region->exit)
      leave(d, cell, d->present.entered[d->places[cell]]);
  }
  return budget_spend(d->budget, 4);
}

static void turn_to_next_layer(detours *d) {
  layer spent = d->present;
  d->present = d->next;
  d->next = spent;
  d->next.entered = marks_of(d, ++d->steps_back + 1);
}

static bool wants_short_times(const knowledge *known) {
  const reduction *m = known->maze;
  return known->goal != GOAL_LONGEST &&
         known->wanted.first - m->shortest < (m->chain.bound - m->shortest) / 4;
}

static method_outlook flood_ring(detours *d, uint64_t work) {
  knowledge *known = d->known;
  for (uint64_t began = d->budget->work; d->present.count > 0; turn_to_next_layer(d))
    if (d->budget->work - began > work || !flood_layer(d))
      return METHOD_GOING;
  for (int32_t time = known->wanted.last; time >= known->wanted.first && budget_spend(d->budget, 8);
       time -= known->maze->period)
    if (!reaches_exit(d, (time - known->maze->shortest) / 2))
      knowledge_rule_out(known, time);
  if (range_is_empty(known->wanted) || !wants_short_times(known))
    return METHOD_FINISHED;
  memset(d->ring, 0, 2 * (size_t)d->region->cells);
  begin_flood(d, 0);
  return METHOD_GOING;
}

static method_outlook flood_one_layer(detours *d) {
  knowledge *known = d->known;
  if (!flood_layer(d) || !budget_spend(d->budget, (uint64_t)d->region->cells / 64))
    return METHOD_FINISHED;
  if (!reaches_exit(d, d->steps_back)) {
    knowledge_rule_out(known, time_of(d, d->steps_back));
    if (2 * d->steps_back % known->maze->period == 0)
      d->last_gap = d->steps_back;
  } else if (!d->smallest_detour) {
    d->smallest_detour = d->steps_back;
  }
  memset(d->present.entered, 0, (size_t)d->region->cells);
  turn_to_next_layer(d);
  /* A detour can mostly be made again, so a run of layers as long as the smallest leaves no gap after it. */
  int32_t time = time_of(d, d->steps_back);
  if (time > known->wanted.last ||
      (d->smallest_detour && d->steps_back - d->last_gap > d->smallest_detour + SPARE_LAYERS))
    return METHOD_FINISHED;
  return (int64_t)(known->wanted.first - time) * d->region->cells > FAR_OFF ? METHOD_STALLED : METHOD_GOING;
}

static method_outlook detours_turn(void *self, uint64_t work) {
  detours *d = self;
  return d->modulus ? flood_ring(d, work) : flood_one_layer(d);
}

static void detours_finish(void *self) {
  detours *d = self;
  void *blocks[] = {d->levels, d->places, d->ring, d->present.stack, d->next.stack};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(d->budget, blocks[i]);
  budget_free(d->budget, d);
}

/* 0 if a ring would show nothing new, or be too large. */
static int32_t choose_modulus(const knowledge *known, budget *b) {
  const region *r = &known->maze->region;
  int32_t modulus = period_likely_modulus(known->full_graph, b);
  bool fits = (int64_t)modulus * r->cells <= (int64_t)MOST_RING_BYTES_A_CELL * r->size;
  return 2 * modulus > known->maze->period && fits ? modulus : 0;
}

static void *detours_start(knowledge *known, budget *b) {
  const region *r = &known->maze->region;
  int32_t modulus = choose_modulus(known, b);
  detours *d = modulus || wants_short_times(known) ? budget_alloc(b, 1, sizeof *d) : NULL;
  if (!d)
    return NULL;
  size_t cells = (size_t)r->cells;
  *d = (detours){.known = known,
                 .region = r,
                 .budget = b,
                 .levels = distance_levels(r, r->start, b),
                 .places = budget_alloc(b, (size_t)r->size, sizeof *d->places),
                 .ring = budget_zalloc(b, cells, modulus ? (size_t)modulus : 2),
                 .present.stack = budget_alloc(b, 2 * cells, sizeof *d->present.stack),
                 .next.stack = budget_alloc(b, 2 * cells, sizeof *d->next.stack)};
  if (!d->levels || !d->places || !d->ring || !d->present.stack || !d->next.stack) {
    detours_finish(d);
    return NULL;
  }
  for (int32_t cell = 0, place = 0; cell < r->size; cell++) {
    d->places[cell] = place;
    place += r->open[cell] != 0;
  }
  budget_spend(b, (uint64_t)r->size / 8);
  begin_flood(d, modulus);
  return d;
}

/* The builder finds most walks sooner than this could rule one out. A ring needs corridors. */
static uint64_t detours_delay(const knowledge *known) {
  const reduction *m = known->maze;
  bool may_help = wants_short_times(known) || m->junctions <= m->region.cells / 2;
  return may_help ? 32 * (uint64_t)m->region.cells + 25000 : METHOD_NEVER;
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
