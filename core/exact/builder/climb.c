/* A climb leads away from the best walk: it grows a new one, shakes the old by edits that may lose, steers it
 * by the linear program, or rounds the program's solution. It polishes the result by sweeps that allow no
 * loss, and crosses it with the best walk. So it gets out of local optima, and the best walk never gets
 * worse.
 *
 * Which sweep pays depends on the maze, so each has more work the more it has lately gained. */
#include "core/exact/builder/climb.h"

#include "core/exact/builder/crossover.h"
#include "core/exact/builder/rounding.h"

#include <string.h>

enum { SLICE_WORK = 4096, SLICES_REMEMBERED = 50 };

/* Work for each junction. */
enum { MEMORY_WORK = 20, POLISHING_WORK = 250 };

enum { STEERING_PERCENT = 40 }; /* of the polishing */

bool climb_init(climb *c, const network *n, budget *b) {
  memset(c, 0, sizeof *c);
  c->polishing = POLISHING_WORK;
  c->best.links = budget_alloc(b, (size_t)n->junctions + 1, 1);
  c->scratch = budget_alloc(b, (size_t)n->junctions + 1, 1);
  return walk_init(&c->walk, n, b) && c->best.links && c->scratch && sweeper_init(&c->sweeper, &c->walk);
}

void climb_free(climb *c) {
  budget *b = c->walk.budget;
  sweeper_free(&c->sweeper, b);
  walk_free(&c->walk, b);
  budget_free(b, c->steering.biased);
  budget_free(b, c->best.links);
  budget_free(b, c->scratch);
}

walk_copy climb_record(const climb *c) {
  return !c->steering.plain && c->walk.length > c->best.length ? walk_as_copy(&c->walk) : c->best;
}

static void enter(climb *c, climb_phase phase) {
  c->phase = phase;
  c->swept = 0;
  c->sweeper.heat = 0;
}

void climb_resume(climb *c, walk_copy copy) {
  walk_restore(&c->walk, copy);
  strands_load(&c->sweeper.rewirer.strands);
  enter(c, CLIMB_OVER);
}

void climb_grow(climb *c, const uint8_t *uses) {
  if (uses)
    steering_begin(&c->steering, &c->walk, uses);
  enter(c, CLIMB_GROWING);
  grower_begin(&c->sweeper.rewirer.grower, INT32_MAX);
}

static void begin_shaking(climb *c) {
  enter(c, CLIMB_SHAKING);
  c->sweeper.heat = 2 << walk_draw(&c->walk, 2);
  c->shaking = SWEEP_POCKETS;
  c->sweeper.blind = false;
  for (sweep_kind kind = 0; kind < SWEEP_KINDS; kind++)
    c->sweeper.sweeps[kind].cursor = 0;
}

void climb_begin(climb *c, climb_kind kind, const uint8_t *uses) {
  walk_save(&c->walk, &c->best);
  if (kind != CLIMB_PLAIN)
    grower_vary(&c->sweeper.rewirer.grower);
  if (kind == CLIMB_PLAIN)
    enter(c, CLIMB_POLISHING);
  else if (kind != CLIMB_SHAKEN && steering_begin(&c->steering, &c->walk, uses))
    enter(c, CLIMB_STEERING);
  else
    begin_shaking(c);
  if (kind == CLIMB_ROUNDED && c->phase == CLIMB_STEERING)
    rounding_lay(&c->sweeper.rewirer, uses, c->scratch);
}

/* Some patches of the best walk may not fit this one. If that leaves it behind, the two change roles. */
void climb_end(climb *c) {
  walk *w = &c->walk;
  rewirer *r = &c->sweeper.rewirer;
  assert(climb_may_end(c));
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
  enter(c, CLIMB_OVER);
}

void climb_sweep(climb *c) {
  walk *w = &c->walk;
  int index = account_next(c->accounts, (1U << SWEEP_ACCOUNTS) - 1);
  sweep_kind kind = (sweep_kind)(index % SWEEP_KINDS);
  c->sweeper.blind = index >= SWEEP_KINDS;
  uint64_t began = w->budget->work;
  int32_t length = w->length;
  while (sweeper_advance(&c->sweeper, kind) && w->budget->work - began < SLICE_WORK && !w->budget->stopped)
    continue;
  uint64_t work = w->budget->work - began;
  uint64_t memory = MEMORY_WORK * (uint64_t)w->network.junctions + (uint64_t)SLICES_REMEMBERED * SLICE_WORK;
  account_book(c->accounts, SWEEP_ACCOUNTS, index, w->length - length, work, memory);
  c->swept += work;
}

static bool has_swept(const climb *c, uint64_t work_per_junction) {
  return c->swept > work_per_junction * (uint64_t)c->walk.network.junctions;
}

void climb_advance(climb *c) {
  switch (c->phase) {
  case CLIMB_GROWING:
    c->walk.changes = 0;
    if (!grower_cross(&c->sweeper.rewirer.grower, INT32_MAX / 2)) {
      strands_load(&c->sweeper.rewirer.strands);
      enter(c, c->steering.plain ? CLIMB_STEERING : CLIMB_POLISHING);
    }
    break;
  case CLIMB_SHAKING:
    if (!sweeper_advance(&c->sweeper, c->shaking) && ++c->shaking == SWEEP_KINDS)
      enter(c, CLIMB_POLISHING);
    break;
  case CLIMB_STEERING:
    climb_sweep(c);
    if (has_swept(c, c->polishing * STEERING_PERCENT / 100)) {
      steering_end(&c->steering, &c->walk);
      enter(c, CLIMB_POLISHING);
    }
    break;
  case CLIMB_POLISHING:
    if (has_swept(c, c->polishing))
      climb_end(c);
    else
      climb_sweep(c);
    break;
  case CLIMB_OVER:
    break;
  }
}
