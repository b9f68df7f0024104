/* Which method will settle a question is not known beforehand, so they take turns. Each has a clock, which
 * runs with its work, the more slowly the better its outlook. A round moves the horizon on, and every method
 * whose clock is behind it has a turn that should just reach it.
 *
 * Work is counted, never timed, and a turn sees only what was known when its round began. So the turns of a
 * round may run one after another or side by side, and every run finds the same walk. */
#include "core/schedule.h"

#include <assert.h>
#include <stdatomic.h>

/* A round adds one part in so many to the clocks, up to about 0.15 s. Findings wait for its end. */
enum { ROUND_GROWTH = 6, MOST_ROUND_GROWTH = 2, LONGEST_ROUND = 1 << 25 };

static const uint64_t shares[] = {
    [METHOD_RESIGNED] = 1, [METHOD_STALLED] = 2, [METHOD_GOING] = 8, [METHOD_CLOSING] = 24};

typedef struct {
  size_t method;
  uint64_t work;  /* that it is given */
  uint64_t share; /* by its outlook before the turn */
  bool taken;
  uint64_t spent;
} turn;

typedef struct {
  schedule *schedule;
  uint64_t horizon;
  size_t count;
  turn turns[SOLVE_MAX_METHODS]; /* the longest first, which keeps threads evenly busy */
  atomic_size_t concluding;      /* a turn that has ended the search, or `count` */
} round_of_turns;

static uint64_t at_most(uint64_t value, uint64_t most) {
  return value < most ? value : most;
}

/* A method with steps that long cannot be cut would leave the other cores idle, so the rounds grow to match.
 */
static uint64_t horizon(const schedule *s) {
  uint64_t earliest = UINT64_MAX, overrun = 0;
  for (const schedule_slot *slot = s->slots; slot < s->slots + s->count; slot++) {
    if (slot->outlook != METHOD_FINISHED)
      earliest = at_most(earliest, slot->clock);
    if (slot->outlook == METHOD_GOING && slot->overrun > overrun)
      overrun = slot->overrun;
  }
  uint64_t usual = at_most(earliest / ROUND_GROWTH + s->shortest_turn, LONGEST_ROUND);
  overrun = at_most(overrun, earliest / MOST_ROUND_GROWTH);
  return earliest + (usual > overrun ? usual : overrun);
}

static void plan_round(round_of_turns *r, schedule *s) {
  uint64_t end = r->horizon = horizon(s);
  r->schedule = s;
  r->count = 0;
  for (size_t method = 0; method < s->count; method++) {
    const schedule_slot *slot = &s->slots[method];
    if (slot->outlook == METHOD_FINISHED || slot->clock >= end)
      continue;
    uint64_t work = (end - slot->clock) * shares[slot->outlook] / shares[METHOD_GOING];
    if (work < s->shortest_turn)
      work = s->shortest_turn;
    size_t place = r->count++;
    for (; place > 0 && r->turns[place - 1].work < work; place--)
      r->turns[place] = r->turns[place - 1];
    r->turns[place] = (turn){.method = method, .work = work, .share = shares[slot->outlook]};
  }
  atomic_init(&r->concluding, r->count);
}

/* A method keeps a pointer to its budget, so each call moves the caller's into the slot and back. */
static budget *lend_budget(schedule_slot *slot, const budget *b) {
  slot->budget = *b;
  slot->budget.peak_memory = b->memory;
  return &slot->budget;
}

static void take_budget_back(schedule_slot *slot, budget *b) {
  size_t peak_before = b->peak_memory, own_peak = slot->memory + (slot->budget.peak_memory - b->memory);
  if (own_peak > slot->peak_memory)
    slot->peak_memory = own_peak;
  slot->memory += slot->budget.memory - b->memory;
  *b = slot->budget;
  if (peak_before > b->peak_memory)
    b->peak_memory = peak_before;
}

static void take_turn(void *its_round, size_t index, budget *b) {
  round_of_turns *r = its_round;
  if (index > r->concluding)
    return;
  turn *t = &r->turns[index];
  schedule *s = r->schedule;
  schedule_slot *slot = &s->slots[t->method];
  slot->outlook = s->take_turn(s->context, t->method, t->work, lend_budget(slot, b));
  t->taken = true;
  t->spent = slot->budget.work - b->work + 1;
  take_budget_back(slot, b);
  budget_spend(b, 1);
  if (slot->outlook == METHOD_CONCLUDED)
    r->concluding = index;
}

static void finish(schedule *s, size_t method, budget *b) {
  s->finish(s->context, method, lend_budget(&s->slots[method], b));
  take_budget_back(&s->slots[method], b);
}

/* False if the search is over. `finished` says for which methods `finish` has been called. */
static bool merge_round(const round_of_turns *r, bool *finished, budget *b) {
  schedule *s = r->schedule;
  for (const turn *t = r->turns; t < r->turns + r->count; t++) {
    if (!t->taken)
      continue;
    schedule_slot *slot = &s->slots[t->method];
    slot->work += t->spent;
    if (t->spent > t->work + slot->overrun)
      slot->overrun = t->spent - t->work;
    slot->clock += t->spent * shares[METHOD_GOING] / t->share + 1;
    /* A method with nothing to do for now must not hold the horizon back. */
    if (slot->outlook == METHOD_RESIGNED && slot->clock < r->horizon)
      slot->clock = r->horizon;
    /* Behind a turn that a work limit cut short, another's walk could win that would otherwise have lost. */
    bool cut_short = slot->budget.stopped == MAZE_REASON_WORK;
    bool goes_on = s->merge(s->context, t->method, lend_budget(slot, b));
    take_budget_back(slot, b);
    if (!goes_on || cut_short || slot->outlook == METHOD_CONCLUDED)
      return false;
    if (slot->outlook == METHOD_FINISHED) {
      finish(s, t->method, b);
      finished[t->method] = true;
    }
  }
  return true;
}

static bool has_hope(const schedule *s) {
  for (const schedule_slot *slot = s->slots; slot < s->slots + s->count; slot++)
    if (slot->outlook > METHOD_RESIGNED)
      return true;
  return false;
}

void schedule_run(schedule *s, budget *b) {
  assert(s->count <= SOLVE_MAX_METHODS && s->shortest_turn > 0);
  bool finished[SOLVE_MAX_METHODS] = {0};
  for (schedule_slot *slot = s->slots; slot < s->slots + s->count; slot++) {
    slot->outlook = METHOD_GOING;
    slot->work = slot->overrun = slot->memory = slot->peak_memory = 0;
  }
  for (bool goes_on = true; goes_on && !b->stopped && has_hope(s);) {
    round_of_turns r;
    plan_round(&r, s);
    budget_run_tasks(b, r.count, take_turn, &r);
    goes_on = merge_round(&r, finished, b);
  }
  for (size_t method = 0; method < s->count; method++)
    if (!finished[method])
      finish(s, method, b);
}
