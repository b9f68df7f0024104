/* In a regular maze all lengths agree modulo some period (period.c), but an end in the middle of a corridor
 * hides that: which way a walk leaves it shifts the length by a part of a corridor. So this method takes each
 * choice of first and last step in turn, and reduces the maze that lies between them, with the ends walled
 * up. Every walk of three steps or more makes one of those choices, so a time that fits none is ruled out. */
#include "core/exact/method.h"
#include "core/sides.h"

enum { CHOICES = SIDES * SIDES, END_STEPS = 2 };

/* The lengths from `first` to `last`, `period` apart. */
typedef struct {
  int32_t first, last, period;
} progression;

typedef struct {
  knowledge *known;
  budget *budget;
  int choice; /* the next to take */
  int count;
  progression allowed[CHOICES];
} end_steps;

static bool is_inner(const region *r, int32_t cell) {
  return r->open[cell] && cell != r->start && cell != r->exit;
}

/* False when the budget runs out, or when this choice shows no more of a period than the whole maze does. */
static bool take_choice(end_steps *s) {
  const reduction *m = s->known->maze;
  const region *r = &m->region;
  int32_t from = r->start + side_step(s->choice / SIDES, r->stride);
  int32_t to = r->exit + side_step(s->choice % SIDES, r->stride);
  if (!is_inner(r, from) || !is_inner(r, to) || from == to)
    return true;
  reduction between;
  if (!reduce_between(&between, m, from, to, s->budget))
    return false;
  if (between.shortest > 0)
    s->allowed[s->count++] =
        (progression){between.shortest + END_STEPS, between.chain.bound + END_STEPS, between.period};
  bool may_help = between.shortest < 0 || between.chain.count == 0 || between.period > m->period;
  reduction_free(&between, s->budget);
  return may_help;
}

static bool is_allowed(const end_steps *s, int32_t time) {
  for (const progression *p = s->allowed; p < s->allowed + s->count; p++)
    if (time >= p->first && time <= p->last && (time - p->first) % p->period == 0)
      return true;
  return time <= END_STEPS;
}

static method_outlook end_steps_turn(void *state, uint64_t work) {
  end_steps *s = state;
  knowledge *known = s->known;
  (void)work;
  if (!take_choice(s))
    return METHOD_FINISHED;
  if (++s->choice < CHOICES)
    return METHOD_GOING;
  for (int32_t time = known->wanted.last; time >= known->wanted.first && budget_spend(s->budget, 8);
       time -= known->maze->period)
    if (!is_allowed(s, time))
      knowledge_rule_out(known, time);
  return METHOD_FINISHED;
}

static void *end_steps_start(knowledge *known, budget *b) {
  end_steps *s = budget_alloc(b, 1, sizeof *s);
  if (s)
    *s = (end_steps){.known = known, .budget = b};
  return s;
}

static void end_steps_finish(void *state) {
  end_steps *s = state;
  budget_free(s->budget, s);
}

/* A period needs corridors. */
static uint64_t end_steps_delay(const knowledge *known) {
  const reduction *m = known->maze;
  return m->junctions <= m->region.cells / 2 ? 32 * (uint64_t)m->region.cells + 25000 : METHOD_NEVER;
}

const method end_steps_method = {
    .name = "end steps",
    .proof = "Each choice of first and last step was tried. Each allows only a run of evenly spaced "
             "lengths, because of how the corridors between them are laid out.",
    .delay = end_steps_delay,
    .start = end_steps_start,
    .turn = end_steps_turn,
    .finish = end_steps_finish};
