#include "api/operations/solving.h"

#include "api/reply/outcome.h"
#include "api/reply/stream.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static const solve_outcome not_run = {
    .answer = MAZE_UNKNOWN,
    .reason = MAZE_REASON_TIMEOUT,
    .bound = -1,
    .longest_found = -1,
    .detail = "The time ran out before this problem had its turn. Raise timeout_ms, or try again when the "
              "service is less busy."};

/* Most cases of a judge need no more than these, and then no memory. */
static const solve_outcome bare_yes = {.answer = MAZE_YES, .bound = -1, .longest_found = -1};
static const solve_outcome bare_no = {.answer = MAZE_NO, .bound = -1, .longest_found = -1};

static size_t within(size_t bytes, size_t limit) {
  return limit && bytes > limit ? limit : bytes;
}

/* Tasks cannot charge the call, so it pays ahead: for the outcomes, for a byte a cell of each witness and
 * each piece of evidence, and for an allowance of proofs. A keys-doors walk can be longer, but no more moves
 * are kept than a reply may hold. */
bool solving_begin(api_call *call, solving *s) {
  enum { LEAST_PROOF_ALLOWANCE = 8 << 20, PROOF_BYTES_A_CELL = 64 };
  size_t kept = 0, proofs = 0, limit = call->request.limits->max_reply_bytes;
  call->task_count = call->result.entry_count;
  for (size_t i = 0; i < call->task_count; i++) {
    api_entry *entry = &call->result.entries[i];
    const api_problem *problem = &entry->problem;
    size_t cells = (size_t)problem->rows * (size_t)problem->columns;
    entry->outcome = &not_run;
    call->anytime |= problem->goal != SOLVE_DECIDE;
    if (problem->witness)
      kept += cells;
    if (problem->wants_evidence)
      kept += cells + sizeof(evidence);
    if (problem->wants_proof)
      proofs += cells * PROOF_BYTES_A_CELL + sizeof(maze_proof);
  }
  if (proofs)
    proofs = within(proofs + LEAST_PROOF_ALLOWANCE, limit / 2);
  s->proof_allowance = limit ? proofs : SIZE_MAX;
  return account_charge(&call->account,
                        call->task_count * sizeof(solve_outcome) + within(kept, limit) + proofs) ||
         api_fail_memory(&call->error);
}

/* Once they pass the reply's limit they cannot be sent, so no more are kept. */
static bool may_keep(const api_call *call, solving *s, size_t bytes) {
  size_t limit = call->request.limits->max_reply_bytes;
  size_t total = atomic_fetch_add_explicit(&s->kept_bytes, bytes, memory_order_relaxed) + bytes;
  return !limit || total <= limit;
}

static void forget_proof(solving *s, api_entry *entry) {
  if (!entry->proof)
    return;
  atomic_fetch_sub(&s->proof_bytes, entry->proof->size);
  maze_proof_free(entry->proof);
  free(entry->proof);
  entry->proof = NULL;
}

static void forget_outcome(solving *s, api_entry *entry) {
  solve_outcome *kept = (solve_outcome *)entry->outcome;
  entry->outcome = &not_run;
  forget_proof(s, entry);
  if (!kept || kept == &not_run || kept == &bare_yes || kept == &bare_no)
    return;
  if (kept->moves)
    atomic_fetch_sub_explicit(&s->kept_bytes, (size_t)kept->steps, memory_order_relaxed);
  solve_outcome_free(kept);
  free(kept);
}

/* Takes over what `outcome` holds. It is mostly room for its sentence, so it is kept only as far as that
 * goes. */
static bool keep_outcome(const api_call *call, solving *s, api_entry *entry, solve_outcome *outcome) {
  static_assert(offsetof(solve_outcome, detail) + MAZE_DETAIL_SIZE == sizeof *outcome,
                "the sentence is last");
  forget_outcome(s, entry);
  const api_problem *problem = &entry->problem;
  bool reason_unused = s->as_text && !call->stream && !problem->wants_evidence && !problem->wants_proof;
  if (outcome->answer == MAZE_YES && problem->goal == SOLVE_DECIDE && !outcome->moves)
    entry->outcome = &bare_yes;
  if (outcome->answer == MAZE_NO && reason_unused)
    entry->outcome = &bare_no;
  if (entry->outcome != &not_run)
    return true;
  size_t size = offsetof(solve_outcome, detail) + strlen(outcome->detail) + 1;
  void *kept = malloc(size);
  if (!kept)
    return false;
  if (outcome->moves && !may_keep(call, s, (size_t)outcome->steps))
    solve_outcome_free(outcome);
  entry->outcome = memcpy(kept, outcome, size);
  outcome->moves = NULL;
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

/* Each stage of a task gives false if it was cut short, and may set the entry's error. */

static bool solve(const api_call *call, solving *s, size_t task, const maze_limits *limits,
                  const maze_runner *runner) {
  api_entry *entry = &call->result.entries[task];
  const api_problem *problem = &entry->problem;
  if (outcome_is_proved(entry->outcome))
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

static bool find_evidence(const api_call *call, solving *s, api_entry *entry, const maze_limits *limits) {
  const api_problem *problem = &entry->problem;
  if (entry->evidence || entry->outcome->answer != MAZE_NO || !(problem->wants_evidence || s->show))
    return true;
  evidence found;
  maze_reason reason = evidence_find(problem->grid, problem->time, entry->outcome->reason, limits, &found);
  if (found.kind != EVIDENCE_NONE && may_keep(call, s, (size_t)problem->rows * (size_t)problem->columns)) {
    entry->evidence = malloc(sizeof found);
    if (entry->evidence) {
      *entry->evidence = found;
      return true;
    }
    entry->error = api_error_of_status(MAZE_OUT_OF_MEMORY);
  }
  evidence_free(&found);
  return api_settled(reason);
}

static bool prove(solving *s, api_entry *entry, const maze_limits *limits, const maze_runner *runner) {
  maze_claim claimed;
  if (!entry->problem.wants_proof || !outcome_claim(&entry->problem, entry->outcome, &claimed) ||
      (entry->proof && entry->proof->text))
    return true;
  forget_proof(s, entry);
  maze_proof *proof = entry->proof = calloc(1, sizeof *proof);
  maze_status status = MAZE_OUT_OF_MEMORY;
  if (proof)
    status = maze_prove_on(runner, entry->problem.grid, claimed, limits, proof);
  entry->error = api_error_of_status(status);
  if (status != MAZE_OK)
    return true;
  if (atomic_fetch_add(&s->proof_bytes, proof->size) + proof->size > s->proof_allowance && proof->text) {
    free(proof->text);
    proof->text = NULL;
    snprintf(proof->detail, sizeof proof->detail,
             "The proof has %zu bytes, and is left out to keep the reply within its size limit.",
             proof->size);
  }
  return api_settled(proof->reason);
}

bool solving_run(const api_call *call, void *state, size_t task, const maze_limits *limits,
                 const maze_runner *runner) {
  api_entry *entry = &call->result.entries[task];
  if (!entry->problem.grid)
    return true;
  entry->error = NULL;
  bool settled = solve(call, state, task, limits, runner);
  if (settled && !entry->error)
    settled = find_evidence(call, state, entry, limits);
  if (settled && !entry->error)
    settled = prove(state, entry, limits, runner);
  return settled;
}

bool solving_conclude(api_call *call, void *state) {
  (void)state;
  api_result *result = &call->result;
  for (size_t at = 0; at < call->task_count; at++) {
    const api_entry *entry = &result->entries[at];
    if (!entry->error) {
      result->tally.answers[entry->problem.kind][entry->outcome->answer]++;
      result->tally.undecided |= !outcome_is_proved(entry->outcome) || outcome_lacks_proof(entry);
    }
  }
  return true;
}

bool solving_kept_all(api_call *call, solving *s) {
  size_t limit = call->out.limit;
  return !limit || atomic_load(&s->kept_bytes) <= limit || api_fail_reply_size(&call->error, limit);
}

void solving_close(api_call *call, void *state) {
  for (size_t i = 0; i < call->result.entry_count; i++) {
    forget_outcome(state, &call->result.entries[i]);
    if (call->result.entries[i].evidence)
      evidence_free(call->result.entries[i].evidence);
    free(call->result.entries[i].evidence);
    free(call->result.entries[i].statistics);
  }
}
