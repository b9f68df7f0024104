#include "api/operations/solving.h"

#include "api/reply/outcome.h"
#include "api/reply/stream.h"

#include <assert.h>
#include <stdlib.h>

static const solve_outcome not_run = {
    .answer = MAZE_UNKNOWN,
    .reason = MAZE_REASON_TIMEOUT,
    .bound = -1,
    .longest_found = -1,
    .detail = "The time ran out before this problem had its turn. Raise timeout_ms, or try again when the "
              "service is less busy."};

/* Tasks cannot charge the call, so it pays ahead: for the outcomes, and for witnesses of a step a cell. A
 * keys-doors walk can be longer, but no more moves are kept than a reply may hold. */
bool solving_begin(api_call *call) {
  size_t steps = 0, limit = call->request.limits->max_reply_bytes;
  call->task_count = call->result.entry_count;
  for (size_t i = 0; i < call->task_count; i++) {
    api_entry *entry = &call->result.entries[i];
    const api_problem *problem = &entry->problem;
    entry->outcome = &not_run;
    call->anytime |= problem->goal != SOLVE_DECIDE;
    if (problem->witness)
      steps += (size_t)problem->rows * (size_t)problem->columns;
  }
  if (limit && steps > limit)
    steps = limit;
  return account_charge(&call->account, call->task_count * sizeof(solve_outcome) + steps) ||
         api_fail_memory(&call->error);
}

static void forget_outcome(solving *s, api_entry *entry) {
  solve_outcome *kept = (solve_outcome *)entry->outcome;
  entry->outcome = &not_run;
  if (!kept || kept == &not_run)
    return;
  if (kept->moves)
    atomic_fetch_sub_explicit(&s->total_steps, (size_t)kept->steps, memory_order_relaxed);
  solve_outcome_free(kept);
  free(kept);
}

/* Takes over what `outcome` holds. It is mostly room for its sentence, so it is kept only as far as that
 * goes. Once the moves alone pass the reply's limit they cannot be sent, so no more are kept. */
static bool keep_outcome(const api_call *call, solving *s, api_entry *entry, solve_outcome *outcome) {
  static_assert(offsetof(solve_outcome, detail) + MAZE_DETAIL_SIZE == sizeof *outcome,
                "the sentence is last");
  forget_outcome(s, entry);
  size_t size = offsetof(solve_outcome, detail) + strlen(outcome->detail) + 1;
  void *kept = malloc(size);
  if (!kept)
    return false;
  if (outcome->moves) {
    size_t limit = call->request.limits->max_reply_bytes, steps = (size_t)outcome->steps;
    size_t total = atomic_fetch_add_explicit(&s->total_steps, steps, memory_order_relaxed) + steps;
    if (limit && total > limit)
      solve_outcome_free(outcome);
  }
  entry->outcome = memcpy(kept, outcome, size);
  *outcome = not_run;
  return true;
}

/* A run that was cut short may have learned less than the one before it. */
static bool is_no_worse(const solve_outcome *outcome, const solve_outcome *earlier) {
  if (earlier->answer != MAZE_YES)
    return outcome->answer != MAZE_UNKNOWN || api_settled(outcome->reason) ||
           outcome->longest_found >= earlier->longest_found;
  if (outcome->answer != MAZE_YES)
    return false;
  int32_t gap = abs(outcome->bound - outcome->steps), earlier_gap = abs(earlier->bound - earlier->steps);
  return api_settled(outcome->reason) || gap <= earlier_gap;
}

bool solving_run(const api_call *call, void *state, size_t task, const maze_limits *limits,
                 const maze_runner *runner) {
  solving *s = state;
  api_entry *entry = &call->result.entries[task];
  const api_problem *problem = &entry->problem;
  if (!problem->grid || outcome_is_proved(entry->outcome))
    return true;
  if (s->stats && !entry->statistics)
    entry->statistics = malloc(sizeof *entry->statistics);
  bool finding = problem->goal != SOLVE_DECIDE;
  solve_question question = {.goal = problem->goal,
                             .time = problem->time,
                             .witness = problem->witness || s->show,
                             .statistics = entry->statistics,
                             .runner = runner};
  task_progress progress = {.task = task,
                            .steps_name = finding ? "steps" : "longest_found",
                            .bound_name = outcome_bound_name(problem->goal),
                            .with_moves = finding && problem->witness};
  stream_follow(call, &progress, &question);
  solve_outcome outcome;
  maze_status status = solve_maze(problem->grid, &question, limits, &outcome);
  bool settled = status != MAZE_OK || api_settled(outcome.reason);
  if (status == MAZE_OK && is_no_worse(&outcome, entry->outcome) && !keep_outcome(call, s, entry, &outcome))
    status = MAZE_OUT_OF_MEMORY;
  solve_outcome_free(&outcome);
  entry->error = api_error_of_status(status);
  return settled;
}

bool solving_conclude(api_call *call, void *state) {
  (void)state;
  api_result *result = &call->result;
  for (const api_entry *entry = result->entries; entry < result->entries + call->task_count; entry++)
    if (!entry->error) {
      result->tally.answers[entry->problem.kind][entry->outcome->answer]++;
      result->tally.undecided |= !outcome_is_proved(entry->outcome);
    }
  return true;
}

bool solving_kept_all_moves(api_call *call, solving *s) {
  size_t limit = call->out.limit;
  return !limit || atomic_load(&s->total_steps) <= limit || api_fail_reply_size(&call->error, limit);
}

void solving_close(api_call *call, void *state) {
  for (size_t i = 0; i < call->result.entry_count; i++) {
    forget_outcome(state, &call->result.entries[i]);
    free(call->result.entries[i].statistics);
  }
}
