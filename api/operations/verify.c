/* POST /v1/verify: checks a walk, or each walk of a list.
 *
 * Checking a walk takes less time than reading its maze, so it is done at once, and cannot time out. But a
 * short request can hold many walks through one large grid, so each of those is a task. */
#include "api/reply/entries.h"
#include "api/request/problem.h"
#include "api/request/walk.h"

enum { FIELD_MOVES = PROBLEM_FIELD_COUNT, FIELD_PATH, FIELD_COUNT };

/* What an entry's `verdict` points to. */
typedef struct {
  maze_verdict verdict;
  api_walk walk;
  bool checked;
} check;

static const api_error not_checked = {
    .code = API_VERIFY_TIMEOUT,
    API_NO_CELLS,
    .detail = "The time ran out before this walk had its turn. Raise timeout_ms, or send fewer at once."};

static maze_status check_walk(const api_entry *entry, check *c) {
  maze_status status = api_check_walk(&entry->problem, entry->problem.grid, &c->walk, &c->verdict);
  c->checked = status == MAZE_OK;
  return status;
}

static bool read_check(api_call *call, const api_field *fields, api_entry *entry, api_error *error) {
  check *c = api_allocate(call, 1, sizeof *c);
  if (!c)
    return api_fail_memory(error);
  c->checked = false;
  if (!api_read_walk(call, &fields[FIELD_MOVES], &fields[FIELD_PATH], &c->walk, error))
    return false;
  if (!c->walk.moves.bytes && !c->walk.path) {
    api_fail(error, API_MISSING_FIELD,
             "There is no walk to check. Add \"moves\", as in \"DDRRR\", or \"path\", as in [[0,0],[1,0]].");
    return call->json && api_blame(error, &fields[FIELD_MOVES]);
  }
  entry->verdict = &c->verdict;
  maze_status status = entry->problem.shared ? MAZE_OK : check_walk(entry, c);
  return status == MAZE_OK || api_fail_status(error, status);
}

/* A solve's request can be sent again with its moves, so "witness" is taken, to no effect. */
static bool open_verify(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.text = TEXT_ONE_CASE, .complete = read_check};
  api_field fields[] = {PROBLEM_FIELDS, {.name = "moves", .in_query = true}, {.name = "path"}};
  if (!api_read_problems(call, &rules, fields, FIELD_COUNT))
    return false;
  for (size_t i = 0; i < call->result.entry_count; i++) {
    api_entry *entry = &call->result.entries[i];
    if (!entry->error && !((const check *)entry->verdict)->checked) {
      entry->error = &not_checked;
      call->task_count = i + 1;
    }
  }
  return true;
}

static bool run_verify(const api_call *call, void *state, size_t task, const maze_limits *limits,
                       const maze_runner *runner) {
  (void)state, (void)limits, (void)runner;
  api_entry *entry = &call->result.entries[task];
  check *c = (check *)entry->verdict;
  if (c && !c->checked)
    entry->error = api_error_of_status(check_walk(entry, c));
  return true;
}

static bool conclude_verify(api_call *call, void *state) {
  (void)state;
  api_result *result = &call->result;
  for (const api_entry *entry = result->entries; entry < result->entries + result->entry_count; entry++) {
    result->tally.undecided |= entry->error == &not_checked;
    result->tally.invalid_walks += !entry->error && entry->verdict->fault != MAZE_FAULT_NONE;
  }
  return true;
}

static span write_verdict(const api_call *call, const api_entry *entry, json_writer *w) {
  (void)call;
  const maze_verdict *verdict = entry->verdict;
  bool valid = verdict->fault == MAZE_FAULT_NONE;
  json_put_boolean(w, "valid", valid);
  json_put_integer(w, valid ? "steps" : "step", verdict->step);
  if (!valid) {
    json_put_string(w, "reason", maze_fault_name(verdict->fault));
    json_put_string(w, "detail", verdict->detail);
  }
  return (span){0};
}

const api_operation api_verify = {
    .open = open_verify,
    .run = run_verify,
    .conclude = conclude_verify,
    .write = entries_write,
    .write_entry = write_verdict,
};
