/* The search goes in rounds. A round shakes the best walk by one sweep that allows losses, or lays a new
 * walk altogether; polishes the result by sweeps that allow none; and crosses it with the best walk. So it
 * gets out of local optima, and the best walk never gets worse. */
#include "core/exact/builder/improver.h"

#include "core/exact/builder/crossover.h"
#include "core/exact/builder/sweep.h"

enum { SWEEPS_AFTER_SHAKE = 2, SWEEPS_OF_NEW_WALK = 6, ROUNDS_PER_NEW_WALK = 4, HEAT_LEVELS = 7 };

struct improver {
  walk *walk;
  greedy *greedy;
  rng *random;
  strands strands;
  sweeper sweeper;
  walk_copy best;
  int32_t sweeps_left; /* in this round, after the present one */
  uint32_t round;
};

static void polish_new_walk(improver *m) {
  strands_load(&m->strands);
  sweeper_begin(&m->sweeper, 0);
  m->sweeps_left = SWEEPS_OF_NEW_WALK - 1;
}

improver *improver_new(walk *w, greedy *r, rng *random) {
  improver *m = budget_alloc(w->budget, 1, sizeof *m);
  if (!m)
    return NULL;
  *m = (improver){.walk = w, .greedy = r, .random = random};
  m->best.links = budget_alloc(w->budget, (size_t)w->region->size, 1);
  if (!m->best.links || !strands_init(&m->strands, w) ||
      !sweeper_init(&m->sweeper, w, &m->strands, &m->best, random)) {
    improver_free(m);
    return NULL;
  }
  polish_new_walk(m);
  return m;
}

void improver_free(improver *m) {
  if (!m)
    return;
  budget *b = m->walk->budget;
  sweeper_free(&m->sweeper, b);
  strands_free(&m->strands, b);
  budget_free(b, m->best.links);
  budget_free(b, m);
}

static bool behind_best(const improver *m) {
  return m->best.length && walk_miss(m->walk) > abs(m->best.length - m->walk->target);
}

/* Some patches of the best walk may not fit this one. If that leaves it behind, the two change roles. */
static void cross_with_best(improver *m) {
  uint8_t *scratch = m->sweeper.flooded; /* idle between sweeps */
  if (m->best.length)
    crossover(m->walk, &m->strands, &m->best, scratch);
  if (behind_best(m)) {
    walk_swap(m->walk, &m->best);
    strands_load(&m->strands);
    crossover(m->walk, &m->strands, &m->best, scratch);
  }
  walk_save(m->walk, &m->best);
}

static void begin_round(improver *m) {
  if (++m->round % ROUNDS_PER_NEW_WALK) {
    sweeper_begin(&m->sweeper, 1 << rng_below(m->random, HEAT_LEVELS));
    m->sweeps_left = SWEEPS_AFTER_SHAKE;
  } else if (greedy_lay(m->greedy, m->walk, m->random)) {
    polish_new_walk(m);
  }
}

void improver_advance(improver *m) {
  if (sweeper_advance(&m->sweeper))
    return;
  if (m->sweeps_left--) {
    sweeper_begin(&m->sweeper, 0);
    return;
  }
  cross_with_best(m);
  if (walk_miss(m->walk))
    begin_round(m);
}

void improver_conclude(improver *m) {
  if (behind_best(m))
    walk_swap(m->walk, &m->best);
}
