/* Branch and cut, which solves the relaxation exactly. A round moves the linear program towards its optimum,
 * takes the bound that its prices prove, and adds cuts that its values break. When rounds stop gaining, the
 * range of one column is split in two, and the halves are searched depth first.
 *
 * The values and prices are only approximate, but each bound is proved from the prices in whole numbers, and
 * each cut holds for every walk. A branch is given up only when its bound shows that it cannot beat the best
 * answer. */
#include "core/keys/shortest/relaxed/combs.h"
#include "core/keys/shortest/relaxed/trail.h"
#include "core/lp/solver.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STOPS = 2000, ITERATIONS = 80 };
enum { LEAST_FIRST_ROUNDS = 10, FIRST_ROUNDS_TO_CLOSE = 100, LEAST_ROUNDS = 3, ROUNDS_TO_CLOSE = 20 };

/* As lp_solve has it, for links of one step. */
static const float BALANCE = 0.6F;

/* A column's range as it was before it was narrowed. */
typedef struct {
  int32_t column;
  int16_t lower, upper;
} column_range;

/* The half of a split that is still to be searched. */
typedef struct {
  column_range range;
  size_t trail_length; /* before the split */
  int64_t bound;
} open_branch;

typedef struct {
  keys_search *search;
  relaxation relaxed;
  tour_program program;
  lp_account *accounts;
  uint8_t *uses;
  rng random;
  int64_t ceiling; /* the best answer to the relaxation, or the best walk */

  column_range *trail;
  size_t trail_length, trail_room;
  open_branch *branches;
  size_t branch_count, branch_room;

  /* Of the branch in hand. Bounds are in steps times LP_UNIT. */
  int64_t bound, recent_gain;
  int32_t rounds;
  bool has_branched, is_exhausted, has_failed;
} cut_search;

static void narrow(cut_search *s, column_range range) {
  lp *p = &s->program.lp;
  lp_column *column = &p->columns[range.column];
  if (s->branch_count > 0) {
    if (!BUDGET_RESERVE(p->budget, s->trail, s->trail_room, s->trail_length + 1)) {
      s->has_failed = true;
      return;
    }
    s->trail[s->trail_length++] = (column_range){range.column, column->lower, column->upper};
  }
  column->lower = range.lower;
  column->upper = range.upper;
  p->values[range.column] = fminf(fmaxf(p->values[range.column], range.lower), range.upper);
}

static void take_next_branch(cut_search *s) {
  s->is_exhausted = s->branch_count == 0;
  if (s->is_exhausted)
    return;
  open_branch next = s->branches[--s->branch_count];
  while (s->trail_length > next.trail_length) {
    column_range old = s->trail[--s->trail_length];
    s->program.lp.columns[old.column].lower = old.lower;
    s->program.lp.columns[old.column].upper = old.upper;
  }
  narrow(s, next.range);
  s->bound = next.bound;
  s->rounds = 0;
}

/* Searches the values up to `below` and those above it apart, beginning with the half nearer to the value. */
static void split(cut_search *s, int32_t column, int16_t below) {
  const lp *p = &s->program.lp;
  column_range halves[] = {{column, p->columns[column].lower, below},
                           {column, (int16_t)(below + 1), p->columns[column].upper}};
  int first = p->values[column] > (float)below + 0.5F;
  if (!BUDGET_RESERVE(p->budget, s->branches, s->branch_room, s->branch_count + 1)) {
    s->has_failed = true;
    return;
  }
  s->branches[s->branch_count++] = (open_branch){halves[!first], s->trail_length, s->bound};
  narrow(s, halves[first]);
  s->rounds = 0;
  s->has_branched = true;
}

/* Of the length of every walk in this branch, or -1. */
static int known_parity(const cut_search *s) {
  const lp_column *parity = &s->program.lp.columns[program_parity_column(&s->program)];
  return parity->lower == parity->upper ? parity->lower : -1;
}

/* The longest walk of this branch that would beat the ceiling, times LP_UNIT. */
static int64_t longest_wanted(const cut_search *s) {
  int64_t steps = s->ceiling - 1;
  if (known_parity(s) == !(steps & 1))
    steps--;
  return steps * LP_UNIT;
}

/* Moving a column from its cheaper bound costs its reduced gain for each unit, and only `spare` is left. */
static void narrow_by_prices(cut_search *s, int64_t spare) {
  const lp *p = &s->program.lp;
  for (int32_t c = 0; c < p->column_count; c++) {
    lp_column column = p->columns[c];
    int64_t gain = s->accounts[c].reduced_gain;
    if (llabs(gain) * (column.upper - column.lower) <= spare)
      continue;
    int16_t room = (int16_t)(spare / llabs(gain));
    if (gain < 0)
      narrow(s, (column_range){c, column.lower, (int16_t)(column.lower + room)});
    else
      narrow(s, (column_range){c, (int16_t)(column.upper - room), column.upper});
  }
}

/* If the rounded values are a better answer, it becomes the ceiling. */
static void try_rounding(cut_search *s) {
  const tour_program *program = &s->program;
  int64_t steps = program->fixed_steps;
  int32_t finishes = 0;
  uint8_t *is_odd = s->uses + program->link_count;
  for (int32_t node = 0; node < program->node_count; node++)
    is_odd[node] = false;
  for (int32_t link = 0; link < program->link_count; link++) {
    s->uses[link] = (uint8_t)(program->lp.values[link] + 0.5F);
    steps -= (int64_t)s->uses[link] * program->lp.columns[link].gain;
    finishes += link >= program->inner_link_count ? s->uses[link] : 0;
    for (int end = 0; end < 2; end++)
      is_odd[program->ends[link][end]] ^= s->uses[link] & 1;
  }
  for (int32_t node = 0; node < program->node_count; node++)
    if (is_odd[node])
      return;
  relaxed_walk walk = {s->relaxed.stop_count, program->inner_link_count,
                       .ends = (const int32_t(*)[2])program->ends, .uses = s->uses};
  if (finishes == 2 && steps < s->ceiling && trail_offer(&s->relaxed, &walk))
    s->ceiling = steps;
}

/* The parity comes first, since knowing it lets bounds be rounded up. Then the column that is furthest from a
 * whole number, where long links count for more. -1 if all are fixed. */
static int32_t choose_column(const cut_search *s) {
  const tour_program *program = &s->program;
  const lp *p = &program->lp;
  if (known_parity(s) < 0)
    return program_parity_column(program);
  int32_t best = -1;
  float most = -1;
  for (int32_t c = 0; c < p->column_count; c++) {
    float weight = sqrtf((float)(c < program->link_count ? 1 - p->columns[c].gain : 2));
    float score = fabsf(p->values[c] - rintf(p->values[c])) * weight;
    if (p->columns[c].lower < p->columns[c].upper && score > most) {
      most = score;
      best = c;
    }
  }
  return best;
}

static void branch(cut_search *s) {
  const lp *p = &s->program.lp;
  int32_t column = choose_column(s);
  if (column < 0) {
    try_rounding(s);
    s->has_failed |= p->budget->was_short;
    take_next_branch(s);
    return;
  }
  int16_t below = (int16_t)p->values[column];
  split(s, column, (int16_t)(below < p->columns[column].upper ? below : below - 1));
}

static void drop_unused_links(cut_search *s) {
  int32_t unused = 0;
  for (int32_t link = 0; link < s->program.link_count; link++)
    unused += s->program.lp.columns[link].upper == 0;
  if (8 * unused > s->program.link_count)
    s->has_failed |= !program_drop_unused_links(&s->program);
}

/* Whether cuts still close the gap fast enough. Those of the first branch serve all later ones. */
static bool is_gaining(const cut_search *s) {
  int64_t gap = longest_wanted(s) - s->bound + LP_UNIT / 16;
  if (s->has_branched)
    return s->rounds < LEAST_ROUNDS || s->recent_gain * ROUNDS_TO_CLOSE > gap;
  return s->rounds < LEAST_FIRST_ROUNDS || s->recent_gain * FIRST_ROUNDS_TO_CLOSE > gap;
}

static void do_round(cut_search *s) {
  tour_program *program = &s->program;
  lp *p = &program->lp;
  float usual_link = (float)(s->ceiling - program->fixed_steps) / (float)program->node_count;
  lp_solve(p, ITERATIONS, BALANCE * fmaxf(usual_link, 1));
  int64_t gain = lp_prove(p, s->accounts);
  if (gain == LP_NO_BOUND || !lp_spend(p, (uint64_t)p->column_count)) {
    s->has_failed = true;
    return;
  }
  try_rounding(s);
  int64_t bound = program->fixed_steps * LP_UNIT - gain, rise = bound > s->bound ? bound - s->bound : 0;
  s->bound += rise;
  s->recent_gain = s->rounds++ ? s->recent_gain + (rise - s->recent_gain) / 3 : rise;
  if (s->bound > longest_wanted(s)) {
    take_next_branch(s);
    return;
  }
  narrow_by_prices(s, longest_wanted(s) - bound);
  if (s->branch_count == 0)
    drop_unused_links(s);
  if (s->has_failed)
    return;
  lp_drop_slack_cuts(p);
  s->has_failed = !program_add_loop_cuts(program) || !combs_add(program, &s->random);
  if (!s->has_failed && !is_gaining(s))
    branch(s);
}

/* The least bound of any branch that is left, in steps. The oldest has the least. */
static int64_t proved_bound(const cut_search *s) {
  if (s->is_exhausted)
    return s->ceiling;
  int64_t least = s->branch_count > 0 ? s->branches[0].bound : s->bound;
  int64_t steps = (least + LP_UNIT - 1) / LP_UNIT;
  if (s->branch_count == 0 && known_parity(s) == !(steps & 1))
    steps++;
  return steps < s->ceiling ? steps : s->ceiling;
}

static bool write_program(cut_search *s, uint64_t until) {
  tour_program *program = &s->program;
  while (!program_is_written(program) && program->budget->work < until)
    if (!program_link_stop(program))
      return false;
  if (!program_is_written(program) || s->accounts)
    return true;
  s->accounts = budget_alloc(program->budget, (size_t)program->lp.column_count, sizeof *s->accounts);
  s->uses = budget_alloc(program->budget, (size_t)program->lp.column_count, sizeof *s->uses);
  return s->accounts && s->uses;
}

static method_outlook take_turn(void *state, uint64_t until) {
  cut_search *s = state;
  if (!write_program(s, until))
    return METHOD_FINISHED;
  if (s->search->steps < s->ceiling)
    s->ceiling = s->search->steps;
  while (s->search->budget->work < until && !s->is_exhausted) {
    do_round(s);
    if (s->has_failed || s->search->budget->stopped)
      return METHOD_FINISHED;
    keys_search_raise_bound(s->search, proved_bound(s));
  }
  return s->is_exhausted ? METHOD_FINISHED : METHOD_GOING;
}

static bool begin(void *state, keys_search *search) {
  cut_search *s = state;
  s->search = search;
  s->ceiling = search->steps;
  return relaxation_open(&s->relaxed, search) && s->relaxed.stop_count <= MOST_STOPS &&
         program_open(&s->program, &s->relaxed);
}

static void finish(void *state) {
  cut_search *s = state;
  if (s->program.relaxed)
    program_close(&s->program);
  relaxation_close(&s->relaxed);
  void *blocks[] = {s->accounts, s->uses, s->trail, s->branches};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(s->search->budget, blocks[i]);
}

static uint64_t delay(const keys_knowledge *known) {
  return keys_search_delay(known, 24);
}

const keys_method branch_and_cut_method = {
    "branch and cut", sizeof(cut_search), delay, begin, take_turn, finish};
