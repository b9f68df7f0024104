/* One try at a longer walk, on the whole maze or on a district of it. */
#ifndef CORE_EXACT_BUILDER_CLIMB_H
#define CORE_EXACT_BUILDER_CLIMB_H

#include "core/exact/builder/account.h"
#include "core/exact/builder/steering.h"
#include "core/exact/builder/sweeps.h"

/* Each kind of sweep has one account with sight, and one blind. */
enum { SWEEP_ACCOUNTS = 2 * SWEEP_KINDS };

typedef enum { CLIMB_ROUNDED, CLIMB_STEERED, CLIMB_SHAKEN, CLIMB_PLAIN, CLIMB_KINDS } climb_kind;

typedef enum { CLIMB_OVER, CLIMB_GROWING, CLIMB_SHAKING, CLIMB_STEERING, CLIMB_POLISHING } climb_phase;

typedef struct {
  walk walk;
  walk_copy best; /* as the walk was when the climb began */
  sweeper sweeper;
  steering steering;
  uint8_t *scratch; /* a byte for each junction */
  account accounts[SWEEP_ACCOUNTS];
  climb_phase phase;
  sweep_kind shaking;
  uint64_t polishing; /* the work for each junction; less may be set for a quick climb */
  uint64_t swept;     /* work in this phase */
} climb;

/* It starts with no walk. False when out of memory; climb_free is due either way. */
bool climb_init(climb *c, const network *n, budget *b);
void climb_free(climb *c);

/* Takes up a walk, between climbs. */
void climb_resume(climb *c, walk_copy copy);

/* Begins a climb from the present walk, which becomes `best`. `uses` is as in `hints`, and the first two
 * kinds need it. */
void climb_begin(climb *c, climb_kind kind, const uint8_t *uses);

/* Begins one by growing the present walk, which may be any. With `uses` it is steered. */
void climb_grow(climb *c, const uint8_t *uses);

/* Goes on a little. When the climb is over, the walk is `best`, and that is no shorter than it was. */
void climb_advance(climb *c);

/* Ends the climb now, by crossing the walk with the best one. */
void climb_end(climb *c);

static inline bool climb_may_end(const climb *c) {
  return c->phase != CLIMB_GROWING && c->phase != CLIMB_STEERING;
}

/* Polishes a little, outside any climb or within one. */
void climb_sweep(climb *c);

/* The longest walk that it holds, until it next changes. */
walk_copy climb_record(const climb *c);

#endif
