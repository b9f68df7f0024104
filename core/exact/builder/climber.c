/* The search goes in rounds. A round leads away from the best walk: it grows a new one, shakes the old by
 * edits that may lose, or steers either by the linear program. It polishes the result by sweeps that allow no
 * loss, and crosses it with the best walk. So it gets out of local optima, and the best walk never gets
 * worse.
 *
 * Which sweep pays depends on the maze, so each has work in proportion to what it has lately gained by it. */
#include "core/exact/builder/climber.h"

#include "core/exact/builder/crossover.h"
#include "core/exact/builder/steering.h"
#include "core/exact/builder/sweeps.h"

enum {
  SLICE_WORK = 4096,
  LEAST_SHARE = 16, /* a sweep that gains nothing has one part in so many of the best one's work */
  FRUITLESS_BEFORE_NEW_WALK = 2,
  STEERED_PERCENT = 70,
  GAP_SHARE = 64 /* a gain counts if it closes one part in so many of the gap to the bound */
};

/* Work for each junction. */
enum { MEMORY_WORK = 20, POLISHING_WORK = 500, STEERING_WORK = 250 };

/* The first walk is grown again while it is below so many percent of the bound. */
static const int32_t worth_another_try[] = {94, 75, 75, 65, 65, 65};

typedef struct {
  double gain, work; /* lately */
  double clock;      /* the sweep whose clock is furthest behind goes next */
} account;

typedef enum { PHASE_STARTING, PHASE_GROWING, PHASE_SHAKING, PHASE_SWEEPING } phase;

struct climber {
  const knowledge *known;
  walk walk;
  walk_copy best; /* of the earlier rounds */
  sweeper sweeper;
  steering steering;
  uint8_t *scratch; /* a byte for each junction */
  phase phase;
  sweep_kind shaking;
  account accounts[SWEEP_KINDS];
  size_t tries; /* at the first walk */
  bool first_round;
  int32_t fruitless;     /* rounds since the last that gained */
  uint64_t swept;        /* work in this spell of sweeping */
  int32_t length_before; /* that spell */
};

climber *climber_new(const network *n, const knowledge *known, budget *b) {
  climber *c = budget_zalloc(b, 1, sizeof *c);
  if (!c)
    return NULL;
  c->known = known;
  c->first_round = true;
  c->best.links = budget_alloc(b, (size_t)n->junctions + 1, 1);
  c->scratch = budget_alloc(b, (size_t)n->junctions + 1, 1);
  if (walk_init(&c->walk, n, b) && c->best.links && c->scratch && sweeper_init(&c->sweeper, &c->walk))
    return c;
  climber_free(c);
  return NULL;
}

void climber_free(climber *c) {
  if (!c)
    return;
  budget *b = c->walk.budget;
  sweeper_free(&c->sweeper, b);
  walk_free(&c->walk, b);
  budget_free(b, c->steering.biased);
  budget_free(b, c->best.links);
  budget_free(b, c->scratch);
  budget_free(b, c);
}

walk_copy climber_record(const climber *c) {
  return !c->steering.plain && c->walk.length > c->best.length ? walk_as_copy(&c->walk) : c->best;
}

static void begin_growing(climber *c) {
  grower_begin(&c->sweeper.rewirer.grower, INT32_MAX);
  c->phase = PHASE_GROWING;
}

static void begin_sweeping(climber *c) {
  c->sweeper.heat = 0;
  c->swept = 0;
  c->length_before = c->walk.length;
  c->phase = PHASE_SWEEPING;
}

static void begin_shaking(climber *c) {
  c->sweeper.heat = 2 << walk_draw(&c->walk, 2);
  c->shaking = SWEEP_POCKETS;
  for (sweep_kind kind = 0; kind < SWEEP_KINDS; kind++)
    c->sweeper.sweeps[kind].cursor = 0;
  c->phase = PHASE_SHAKING;
}

static void begin_round(climber *c) {
  walk *w = &c->walk;
  bool new_walk = walk_draw(w, c->fruitless + 1) >= FRUITLESS_BEFORE_NEW_WALK && walk_draw(w, 2);
  c->first_round = false;
  grower_vary(&c->sweeper.rewirer.grower);
  if (new_walk)
    walk_read(w, c->known->maze->shortest_moves);
  bool steered = c->known->hints.uses && walk_draw(w, 100) < STEERED_PERCENT &&
                 steering_begin(&c->steering, w, c->known);
  if (new_walk)
    begin_growing(c);
  else if (steered)
    begin_sweeping(c);
  else
    begin_shaking(c);
}

static bool has_gained(const climber *c, int32_t before) {
  return c->walk.length - before > (c->known->bound - before) / GAP_SHARE;
}

/* Some patches of the best walk may not fit this one. If that leaves it behind, the two change roles. */
static void cross_with_best(climber *c) {
  walk *w = &c->walk;
  rewirer *r = &c->sweeper.rewirer;
  int32_t before = c->best.length;
  if (c->best.length)
    crossover(r, c->best, c->scratch);
  if (w->length < c->best.length) {
    walk_copy behind = walk_as_copy(w);
    w->links = c->best.links;
    w->length = c->best.length;
    c->best = behind;
    strands_load(&r->strands);
    crossover(r, behind, c->scratch);
  }
  walk_save(w, &c->best);
  c->fruitless = has_gained(c, before) ? 0 : c->fruitless + 1;
}

/* The greedy walk is the better start on open floor, and growth from a shortest walk nearly everywhere else.
 * That may by bad luck shut itself out of much of the maze. */
static bool try_another_first_walk(climber *c) {
  walk *w = &c->walk;
  if (w->length > c->best.length)
    walk_save(w, &c->best);
  if (c->tries == sizeof worth_another_try / sizeof *worth_another_try ||
      c->best.length >= (int64_t)c->known->maze->chain.bound * worth_another_try[c->tries] / 100) {
    walk_restore(w, c->best);
    c->sweeper.rewirer.grower.noise = 0;
    return false;
  }
  c->sweeper.rewirer.grower.noise = c->tries++ > 0;
  walk_read(w, c->known->maze->shortest_moves);
  begin_growing(c);
  return true;
}

static void grow(climber *c) {
  c->walk.changes = 0;
  if (grower_cross(&c->sweeper.rewirer.grower, INT32_MAX / 2) ||
      (c->first_round && try_another_first_walk(c)))
    return;
  strands_load(&c->sweeper.rewirer.strands);
  begin_sweeping(c);
}

static void shake(climber *c) {
  if (!sweeper_advance(&c->sweeper, c->shaking) && ++c->shaking == SWEEP_WINDOWS)
    begin_sweeping(c);
}

static void book(climber *c, account *a, int32_t gain, double work) {
  double memory = (double)MEMORY_WORK * c->walk.network.junctions + 50 * SLICE_WORK, top = 0;
  a->gain = a->gain * memory / (memory + work) + gain;
  a->work = a->work * memory / (memory + work) + work;
  for (const account *other = c->accounts; other < c->accounts + SWEEP_KINDS; other++)
    top = other->gain > top * other->work ? other->gain / other->work : top;
  a->clock += work / (1.0 / LEAST_SHARE + (top > 0 ? a->gain / a->work / top : 1));
}

static void sweep_a_slice(climber *c) {
  walk *w = &c->walk;
  sweep_kind kind = 0;
  for (sweep_kind other = 1; other < SWEEP_KINDS; other++)
    kind = c->accounts[other].clock < c->accounts[kind].clock ? other : kind;
  uint64_t began = w->budget->work;
  int32_t length = w->length, cells = w->network.region->cells;
  c->sweeper.cells_per_hole = cells / (cells - climber_record(c).length);
  while (sweeper_advance(&c->sweeper, kind) && w->budget->work - began < SLICE_WORK && !w->budget->stopped)
    continue;
  book(c, &c->accounts[kind], w->length - length, (double)(w->budget->work - began));
  c->swept += w->budget->work - began;
}

static bool has_swept_enough(const climber *c) {
  return c->swept >
         (c->steering.plain ? STEERING_WORK : POLISHING_WORK) * (uint64_t)c->walk.network.junctions;
}

/* Polishing goes on while it gains, unless a steered round could do better. */
static void end_sweeping(climber *c) {
  if (c->steering.plain) {
    steering_end(&c->steering, &c->walk);
    begin_sweeping(c);
  } else if (has_gained(c, c->length_before) && !c->known->hints.uses) {
    begin_sweeping(c);
  } else {
    cross_with_best(c);
    if (!c->walk.budget->stopped)
      begin_round(c);
  }
}

/* Takes up a longer walk that another method has found, and crosses it with the best one. */
static void adopt(climber *c) {
  if (c->walk.length > c->best.length)
    walk_save(&c->walk, &c->best);
  walk_read(&c->walk, c->known->moves);
  strands_load(&c->sweeper.rewirer.strands);
  cross_with_best(c);
  begin_sweeping(c);
}

void climber_advance(climber *c) {
  if (c->phase == PHASE_STARTING) {
    walk_read(&c->walk, c->known->moves);
    begin_growing(c);
  } else if (c->phase == PHASE_GROWING) {
    grow(c);
  } else if (!c->steering.plain && c->known->longest > climber_record(c).length) {
    adopt(c);
  } else if (c->phase == PHASE_SHAKING) {
    shake(c);
  } else if (has_swept_enough(c)) {
    end_sweeping(c);
  } else {
    sweep_a_slice(c);
  }
}
