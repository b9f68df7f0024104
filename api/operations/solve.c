/* POST /v1/solve, /v1/batch and /v1/draw. They differ in the problems that they take and in their replies.
 * Each problem is one task. */
#include "api/reply/drawing/drawing.h"
#include "api/reply/outcome.h"
#include "api/reply/stream.h"
#include "api/request/problem.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
  bool show, stats;          /* the command's parameters */
  atomic_size_t total_steps; /* of all the witnesses found */
} solving;

static const solve_outcome not_run = {
    .answer = MAZE_UNKNOWN,
    .reason = MAZE_REASON_TIMEOUT,
    .bound = -1,
    .longest_found = -1,
    .detail = "The time ran out before this problem had its turn. Raise timeout_ms, or try again when the "
              "service is less busy."};

/* Tasks cannot charge the call, so it pays ahead: for the outcomes, and for witnesses of a step a cell. A
 * keys-doors walk can be longer, but no more moves are kept than a reply may hold. */
static bool open_problems(api_call *call, const problem_rules *rules, api_field *fields, size_t count) {
  if (!api_read_problems(call, rules, fields, count))
    return false;
  size_t steps = 0, limit = call->request.limits->max_reply_bytes;
  call->task_count = call->result.entry_count;
  for (size_t i = 0; i < call->task_count; i++) {
    api_entry *entry = &call->result.entries[i];
    const api_problem *problem = &entry->problem;
    entry->outcome = &not_run;
    call->anytime |= problem->goal != SOLVE_DECIDE;
    if (problem->grid && problem->witness)
      steps += (size_t)problem->grid->rows * (size_t)problem->grid->columns;
  }
  if (limit && steps > limit)
    steps = limit;
  return account_charge(&call->account, call->task_count * sizeof(solve_outcome) + steps) ||
         api_fail_memory(&call->error);
}

static bool open_solve(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.json = JSON_ONE, .answers_unread = true};
  return open_problems(call, &rules, (api_field[]){PROBLEM_FIELDS}, PROBLEM_FIELD_COUNT);
}

static bool open_batch(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.json = JSON_LIST, .answers_unread = true};
  return open_problems(call, &rules, (api_field[]){PROBLEM_FIELDS}, PROBLEM_FIELD_COUNT);
}

static bool open_command(api_call *call, void *state) {
  solving *s = state;
  enum { FIELD_SHOW = PROBLEM_FIELD_COUNT, FIELD_STATS, FIELD_COUNT };
  api_field fields[] = {
      PROBLEM_FIELDS, {.name = "show", .in_query = true}, {.name = "stats", .in_query = true}};
  return open_problems(call, &(problem_rules){0}, fields, FIELD_COUNT) &&
         api_read_boolean(&fields[FIELD_SHOW], &s->show, &call->error) &&
         api_read_boolean(&fields[FIELD_STATS], &s->stats, &call->error);
}

static bool open_draw(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.json = JSON_ONE, .text = TEXT_ONE_CASE, .witness = WITNESS_MOVES};
  return open_problems(call, &rules, (api_field[]){PROBLEM_FIELDS}, PROBLEM_FIELD_COUNT);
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

static bool run_solving(const api_call *call, void *state, size_t task, const maze_limits *limits,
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
  entry->error = status == MAZE_OK ? NULL : api_error_of_status(status);
  return settled;
}

static bool conclude_solving(api_call *call, void *state) {
  (void)state;
  api_result *result = &call->result;
  for (const api_entry *entry = result->entries; entry < result->entries + result->entry_count; entry++)
    if (!entry->error) {
      result->tally.answers[entry->problem.kind][entry->outcome->answer]++;
      result->tally.undecided |= !outcome_is_proved(entry->outcome);
    }
  return true;
}

static bool kept_all_moves(api_call *call, solving *s) {
  size_t limit = call->out.limit;
  return !limit || atomic_load(&s->total_steps) <= limit || api_fail_reply_size(&call->error, limit);
}

static bool write_batch(api_call *call, void *state) {
  return kept_all_moves(call, state) && entries_write(call, state);
}

static bool write_solve(api_call *call, void *state) {
  if (call->result.from_json)
    return write_batch(call, state);
  return kept_all_moves(call, state) && outcomes_write_text(call);
}

static bool write_draw(api_call *call, void *state) {
  return kept_all_moves(call, state) && drawing_write(call, call->result.entries);
}

static void close_solving(api_call *call, void *state) {
  for (size_t i = 0; i < call->result.entry_count; i++) {
    forget_outcome(state, &call->result.entries[i]);
    free(call->result.entries[i].statistics);
  }
}

#define SOLVING \
  .state_size = sizeof(solving), .run = run_solving, .conclude = conclude_solving, .close = close_solving

const api_operation api_solve = {SOLVING, .open = open_solve, .write = write_solve,
                                 .write_entry = outcome_write_json};
const api_operation api_batch = {SOLVING, .open = open_batch, .write = write_batch,
                                 .write_entry = outcome_write_json};
const api_operation api_solve_command = {SOLVING, .open = open_command, .write = write_solve,
                                         .write_entry = outcome_write_json};
const api_operation api_draw = {SOLVING, .open = open_draw, .write = write_draw};
