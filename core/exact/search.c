/* Which method will settle a question is not known beforehand, so they take turns. Each has a clock, which
 * starts at its delay and runs with its work, the more slowly the better its outlook. The method whose clock
 * is furthest behind goes next. Work is counted, never timed, so every run takes the same turns and finds the
 * same walk. */
#include "core/exact/search.h"

#include <assert.h>
#include <stdio.h>

/* A turn grows with the method's work so far, from well above the cost of a switch to about 20 ms. */
enum { SHORTEST_TURN = 4096, LONGEST_TURN = 1 << 22 };

const method *const search_methods[] = {
    &bitboard_method,     &greedy_method,         &builder_method,   &frontier_method,
    &frontier_all_method, &frontier_short_method, &matching_method,  &cutting_planes_method,
    &rooms_method,        &detours_method,        &end_steps_method, NULL,
};

static const uint64_t shares[] = {[METHOD_FINISHED] = 1,
                                  [METHOD_RESIGNED] = 1,
                                  [METHOD_STALLED] = 2,
                                  [METHOD_GOING] = 8,
                                  [METHOD_CLOSING] = 24};

typedef struct {
  const method *method;
  void *state; /* NULL before its first turn and after its last */
  uint64_t clock;
  uint64_t work;
  size_t memory, peak_memory;
  method_outlook outlook;
  int32_t longest, bound, settled; /* what it added to what is known; 0 for nothing */
} runner;

bool search_reduce(reduction *m, const maze *grid, const solve_question *question, budget *b) {
  uint64_t began = b->work;
  if (!reduce(m, grid, b))
    return false;
  solve_report(question, "reduction", b->work - began, b->peak_memory,
               "kept %d of %d cells, with a bound of %d", m->region.cells, m->floor_cells, m->chain.bound);
  return true;
}

static runner *next_runner(runner *runners, size_t count) {
  runner *next = NULL;
  bool hopeful = false;
  for (runner *r = runners; r < runners + count; r++) {
    hopeful |= r->outlook > METHOD_RESIGNED;
    if (r->outlook != METHOD_FINISHED && (!next || r->clock < next->clock))
      next = r;
  }
  return hopeful ? next : NULL;
}

static void finish_runner(runner *r) {
  if (r->state)
    r->method->finish(r->state);
  r->state = NULL;
}

static void take_turn(runner *r, knowledge *known, budget *b) {
  uint64_t began = b->work, turn = r->work / 4 + SHORTEST_TURN;
  size_t others_memory = b->memory - r->memory;
  b->peak_memory = b->memory;
  if (!r->state)
    r->state = r->method->start(known, b);
  r->outlook =
      r->state ? r->method->turn(r->state, turn < LONGEST_TURN ? turn : LONGEST_TURN) : METHOD_FINISHED;
  if (r->outlook == METHOD_FINISHED)
    finish_runner(r);
  budget_spend(b, 1);
  r->work += b->work - began;
  r->clock += (b->work - began) * shares[METHOD_GOING] / shares[r->outlook] + 1;
  r->memory = b->memory - others_memory;
  if (b->peak_memory - others_memory > r->peak_memory)
    r->peak_memory = b->peak_memory - others_memory;
}

/* Says whether the turn added anything. */
static bool credit_turn(runner *r, const knowledge *before, const knowledge *known) {
  r->longest = known->longest != before->longest ? known->longest : r->longest;
  r->bound = known->bound != before->bound ? known->bound : r->bound;
  r->settled += before->open_count - known->open_count;
  return known->open_count != before->open_count;
}

static void report_progress(const knowledge *known, const solve_question *question) {
  if (question->on_progress)
    question->on_progress(
        question->context,
        &(solve_progress){.steps = known->longest,
                          .moves = known->moves,
                          .bound = known->bound,
                          .undecided = known->goal == GOAL_EVERY_TIME ? known->open_count : 0});
}

static void report_runner(const runner *r, const solve_question *question) {
  char walk[40] = "", bound[40] = "";
  if (r->longest)
    snprintf(walk, sizeof walk, ", found a walk of %d", r->longest);
  if (r->bound)
    snprintf(bound, sizeof bound, ", lowered the bound to %d", r->bound);
  solve_report(question, r->method->name, r->work, r->peak_memory, "settled %d time%s%s%s", r->settled,
               sentence_plural((size_t)r->settled), walk, bound);
}

const method *search_run(const method *const *methods, knowledge *known, const solve_question *question,
                         budget *b) {
  runner runners[SOLVE_MAX_METHODS];
  size_t count = 0;
  for (; *methods; methods++) {
    assert(count < SOLVE_MAX_METHODS);
    uint64_t delay = (*methods)->delay(known);
    if (delay != METHOD_NEVER)
      runners[count++] = (runner){.method = *methods, .outlook = METHOD_GOING, .clock = delay};
  }
  const method *last = NULL;
  report_progress(known, question);
  for (runner *r; !range_is_empty(known->wanted) && !b->stopped && (r = next_runner(runners, count));) {
    const knowledge before = *known;
    take_turn(r, known, b);
    if (credit_turn(r, &before, known))
      report_progress(known, question);
    last = r->method;
  }
  for (runner *r = runners; r < runners + count; r++) {
    finish_runner(r);
    if (r->work && question->statistics)
      report_runner(r, question);
  }
  return last;
}
