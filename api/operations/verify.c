/* POST /v1/verify: checks a walk or a proof, or each one of a list.
 *
 * Checking a walk takes less time than reading its maze, so it is done at once, and cannot time out. But a
 * short request can hold many walks through one large grid, so each of those is a task, as is each proof. */
#include "api/reply/entries.h"
#include "api/request/problem.h"
#include "api/request/walk.h"

enum { FIELD_MOVES = PROBLEM_FIELD_COUNT, FIELD_PATH, FIELD_PROOF, FIELD_UPPER_BOUND, FIELD_COUNT };

/* What an entry's `verdict` points to. */
typedef struct {
  union {
    maze_verdict verdict;
    maze_proof_verdict of_proof;
  };
  api_walk walk;
  span proof; /* in place of the walk, or no bytes */
  maze_claim claim;
  bool checked;
} check;

static const maze_proof_verdict proof_not_checked = {
    .line = 1,
    .reason = MAZE_REASON_TIMEOUT,
    .detail = "The time ran out before this proof had its turn. Raise timeout_ms."};

static const api_error not_checked = {
    .code = API_VERIFY_TIMEOUT,
    API_NO_CELLS,
    .detail = "The time ran out before this walk had its turn. Raise timeout_ms, or send fewer at once."};

static maze_status check_walk(const api_entry *entry, check *c) {
  maze_status status = api_check_walk(&entry->problem, entry->problem.grid, &c->walk, &c->verdict);
  c->checked = status == MAZE_OK;
  return status;
}

static bool read_proof(api_call *call, const api_field *fields, const api_problem *problem, check *c,
                       api_error *error) {
  const api_field *bound = &fields[FIELD_UPPER_BOUND];
  if (c->walk.moves.bytes || c->walk.path) {
    api_fail(error, API_INVALID_VALUE, "There is both a walk and a \"proof\". Send one of them at a time.");
    return api_blame(error, &fields[FIELD_PROOF]);
  }
  int64_t steps = problem->time;
  if (!api_read_integer(bound, 0, INT32_MAX, &steps, error))
    return false;
  c->claim = (maze_claim){problem->goal == SOLVE_DECIDE ? MAZE_CLAIM_NO : MAZE_CLAIM_NO_WALK, (int32_t)steps};
  if (api_given(bound))
    c->claim.kind = MAZE_CLAIM_UPPER_BOUND;
  c->of_proof = proof_not_checked;
  return api_read_file(call, &fields[FIELD_PROOF], &c->proof, error);
}

static bool read_check(api_call *call, const api_field *fields, api_entry *entry, api_error *error) {
  check *c = api_allocate(call, 1, sizeof *c);
  if (!c)
    return api_fail_memory(error);
  c->checked = false;
  c->proof = (span){0};
  entry->verdict = &c->verdict;
  if (!api_read_walk(call, &fields[FIELD_MOVES], &fields[FIELD_PATH], &c->walk, error))
    return false;
  bool has_proof = api_given(&fields[FIELD_PROOF]);
  if (api_given(&fields[FIELD_UPPER_BOUND]) && !(has_proof && entry->problem.goal == SOLVE_LONGEST)) {
    api_fail(error, API_INVALID_VALUE,
             "\"upper_bound\" is what a \"proof\" claims, with \"find\" set to \"longest\".");
    return api_blame(error, &fields[FIELD_UPPER_BOUND]);
  }
  if (has_proof)
    return read_proof(call, fields, &entry->problem, c, error);
  if (!c->walk.moves.bytes && !c->walk.path) {
    api_fail(error, API_MISSING_FIELD,
             "There is no walk to check. Add \"moves\", as in \"DDRRR\", or \"path\", as in [[0,0],[1,0]].");
    return call->json && api_blame(error, &fields[FIELD_MOVES]);
  }
  maze_status status = entry->problem.view ? MAZE_OK : check_walk(entry, c);
  return status == MAZE_OK || api_fail_status(error, status);
}

/* A solve's request can be sent again with its moves, so "witness" is taken, to no effect. */
static bool open_verify(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.text = TEXT_ONE_CASE, .reads_in_tasks = true, .complete = read_check};
  api_field fields[] = {PROBLEM_FIELDS,
                        {.name = "moves", .in_query = true},
                        {.name = "path"},
                        {.name = "proof", .in_query = true},
                        {.name = "upper_bound", .in_query = true}};
  if (!api_read_problems(call, &rules, fields, FIELD_COUNT))
    return false;
  for (size_t i = 0; i < call->result.entry_count; i++) {
    api_entry *entry = &call->result.entries[i];
    const check *c = (const check *)entry->verdict;
    if (!c || c->checked)
      continue;
    call->task_count = i + 1;
    if (!c->proof.bytes)
      entry->error = &not_checked;
  }
  return true;
}

static bool run_verify(const api_call *call, void *state, size_t task, const maze_limits *limits,
                       const maze_runner *runner) {
  (void)state, (void)runner;
  api_entry *entry = &call->result.entries[task];
  check *c = (check *)entry->verdict;
  if (!c || c->checked)
    return true;
  if (!c->proof.bytes) {
    entry->error = api_error_of_status(check_walk(entry, c));
    return true;
  }
  maze_check_proof(entry->problem.grid, c->claim, c->proof.bytes, c->proof.size, limits, &c->of_proof);
  return api_settled(c->of_proof.reason);
}

static bool is_valid(const check *c) {
  return c->proof.bytes ? c->of_proof.valid : c->verdict.fault == MAZE_FAULT_NONE;
}

static bool conclude_verify(api_call *call, void *state) {
  (void)state;
  api_result *result = &call->result;
  for (size_t at = 0; at < result->entry_count; at++) {
    const api_entry *entry = &result->entries[at];
    const check *c = (const check *)entry->verdict;
    if (entry->error == &not_checked) {
      result->tally.undecided = true;
      result->tally.refused_problems--; /* nothing is wrong with it */
    } else if (!entry->error) {
      result->tally.undecided |= c->proof.bytes && c->of_proof.reason;
      result->tally.invalid_claims += !is_valid(c);
    }
  }
  return true;
}

static entry_rest write_verdict(const api_call *call, const api_entry *entry, json_writer *w) {
  (void)call;
  const check *c = (const check *)entry->verdict;
  bool valid = is_valid(c);
  json_put_boolean(w, "valid", valid);
  if (!c->proof.bytes)
    json_put_integer(w, valid ? "steps" : "step", c->verdict.step);
  else if (!valid)
    json_put_integer(w, "line", c->of_proof.line);
  if (!valid) {
    json_put_string(w, "reason", c->proof.bytes ? "bad-proof" : maze_fault_name(c->verdict.fault));
    json_put_string(w, "detail", c->proof.bytes ? c->of_proof.detail : c->verdict.detail);
  }
  return (entry_rest){0};
}

const api_operation api_verify = {
    .open = open_verify,
    .run = run_verify,
    .conclude = conclude_verify,
    .write = entries_write,
    .write_entry = write_verdict,
};
