#include "api/operations/solving.h"

#include "core/solve.h"

#include <stdlib.h>

bool solving_read_witness(const api_field *field, witness_form *witness, api_error *error) {
  if (!api_given(field))
    return true;
  bool wanted = false;
  if (span_is(api_field_text(field), "moves"))
    *witness = WITNESS_MOVES;
  else if (api_read_boolean(field, &wanted, error))
    *witness = wanted ? WITNESS_PATH : WITNESS_NONE;
  else
    return api_refuse_value(error, field, "true, false or \"moves\"");
  return true;
}

bool solving_reserve(api_call *call, solving *list, size_t count) {
  list->results.items = api_allocate(call, count, sizeof *list->results.items);
  call->task_count = count;
  return list->results.items;
}

api_result *solving_add(solving *list, witness_form witness) {
  api_result *entry = &list->results.items[list->results.count++];
  *entry = (api_result){.witness = witness, .longest_found = -1, .bound = -1};
  return entry;
}

/* Tasks cannot charge the call, so it pays ahead: for a sentence, or for a witness of a step a cell. A
 * keys-doors walk can be longer; keep_moves bounds those. */
bool solving_charge(api_call *call, const solving *list, const api_result *entry) {
  const maze *grid = entry->problem.grid;
  size_t bytes = (list->form == REPLY_TEXT ? 0 : MAZE_DETAIL_SIZE) +
                 (entry->witness ? (size_t)grid->rows * (size_t)grid->columns : 0);
  return !bytes || account_charge(&call->account, bytes) || api_fail_memory(&call->error);
}

static bool take_cases(api_call *call, solving *list, text_cases *cases, witness_form witness) {
  span warning = span_of(cases->warning);
  if (!solving_reserve(call, list, cases->count) || !api_keep(call, &warning))
    return false;
  list->results.warning = warning.size ? warning.bytes : NULL;
  for (size_t i = 0; i < cases->count; i++) {
    api_result *entry = solving_add(list, witness);
    entry->problem = (api_problem){cases->cases[i].grid, cases->cases[i].time};
    cases->cases[i].grid = NULL;
    if (!solving_charge(call, list, entry))
      return false;
  }
  return true;
}

bool solving_open_text(api_call *call, solving *list, const api_field *fields) {
  witness_form witness = WITNESS_NONE;
  text_options options;
  text_cases cases;
  if (!solving_read_witness(&fields[FIELD_WITNESS], &witness, &call->error) ||
      !api_read_options(call, fields, &options, &call->error) || !api_read_cases(call, &options, &cases))
    return false;
  bool taken = take_cases(call, list, &cases, witness);
  text_cases_free(&cases);
  return taken;
}

/* Once the moves alone pass the reply's limit it will be refused, so more of them are not worth their memory.
 */
static void keep_moves(const api_call *call, solving *list, api_result *entry, solve_outcome *outcome) {
  size_t limit = call->request.limits->max_reply_bytes, steps = (size_t)outcome->steps;
  size_t total = atomic_fetch_add_explicit(&list->total_steps, steps, memory_order_relaxed) + steps;
  if (limit && total > limit)
    return;
  entry->moves = outcome->moves;
  outcome->moves = NULL;
}

static void keep_detail(api_result *entry, const solve_outcome *outcome) {
  size_t size = strlen(outcome->detail) + 1;
  entry->detail = malloc(size);
  if (entry->detail)
    memcpy(entry->detail, outcome->detail, size);
  else
    entry->status = MAZE_OUT_OF_MEMORY;
}

static void keep_outcome(const api_call *call, solving *list, api_result *entry, solve_outcome *outcome) {
  free(entry->detail);
  entry->detail = NULL;
  entry->answer = outcome->answer;
  entry->reason = outcome->reason;
  entry->steps = outcome->steps;
  entry->longest_found = outcome->longest_found;
  entry->bound = outcome->bound;
  if (outcome->moves)
    keep_moves(call, list, entry, outcome);
  if (outcome->reason && (list->form != REPLY_TEXT || call->request.for_display))
    keep_detail(entry, outcome);
}

bool solving_run(const api_call *call, void *state, size_t task, const maze_limits *limits) {
  solving *list = state;
  api_result *entry = &list->results.items[task];
  const api_problem *problem = &entry->problem;
  if (!problem->grid || entry->answer != MAZE_UNKNOWN)
    return true;
  solve_question question = {.time = problem->time, .witness = entry->witness || call->request.for_display};
  solve_outcome outcome;
  entry->status = solve_maze(problem->grid, &question, limits, &outcome);
  if (entry->status != MAZE_OK)
    return true;
  bool settled = api_settled(outcome.reason);
  /* A run that was cut short may have learned less than the one before it. */
  if (settled || outcome.longest_found >= entry->longest_found)
    keep_outcome(call, list, entry, &outcome);
  solve_outcome_free(&outcome);
  return settled;
}

/* In a batch, a failed check spoils only its own problem. */
bool solving_conclude(api_call *call, void *state) {
  const solving *list = state;
  for (size_t i = 0; i < list->results.count; i++) {
    const api_result *entry = &list->results.items[i];
    if (entry->status == MAZE_OUT_OF_MEMORY || (entry->status != MAZE_OK && list->form != REPLY_RESULTS))
      return api_fail_status(&call->error, entry->status);
    if (result_is_error(entry)) {
      call->reply.refused_problems++;
    } else {
      call->reply.answers[entry->problem.grid->kind][entry->answer]++;
      call->reply.undecided |= entry->answer == MAZE_UNKNOWN;
    }
  }
  return true;
}

bool solving_write(api_call *call, void *state) {
  solving *list = state;
  if (call->out.limit && atomic_load(&list->total_steps) > call->out.limit)
    call->out.state = JSON_WRITER_PAST_LIMIT;
  else if (list->form == REPLY_TEXT)
    return results_write_text(call, &list->results);
  else
    results_write_json(call, &list->results, list->form == REPLY_RESULTS);
  return true;
}

void solving_close(void *state) {
  const api_results *results = &((solving *)state)->results;
  for (size_t i = 0; i < results->count; i++) {
    api_result *entry = &results->items[i];
    maze_free(entry->problem.grid);
    free(entry->moves);
    free(entry->detail);
  }
}
