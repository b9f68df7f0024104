#include "api/operations/solving.h"

#include "api/reply/stream.h"
#include "core/kinds.h"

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

/* The UNKNOWN of an expired request needs only the kind, so its grids are not worth reading. The kind
 * of a shortest walk may depend on the grid. */
static bool is_too_late(api_call *call, const api_field *fields, maze_kind *kind) {
  enum { LARGE_BODY = 64 << 10 };
  bool solves = call->operation->run,
       expired = call->timeout_ms && call->request.waited_ms >= call->timeout_ms;
  text_options told;
  api_error ignored;
  if (!solves || !expired || call->request.body_size < LARGE_BODY || !fields[FIELD_GRID].json ||
      !api_read_options(call, fields, &told, &ignored))
    return false;
  *kind = told.has_kind ? told.kind : kind_implied(told.has_time || api_goal(fields) == SOLVE_LONGEST);
  return told.has_kind || api_goal(fields) != SOLVE_SHORTEST;
}

bool solving_read_problem(api_call *call, const api_field *fields, api_result *entry, api_error *error) {
  return solving_read_witness(&fields[FIELD_WITNESS], &entry->witness, error) &&
         (is_too_late(call, fields, &entry->kind) || api_read_problem(call, fields, &entry->problem, error));
}

/* Tasks cannot charge the call, so it pays ahead: for a sentence, and for a witness of a step a cell, of
 * which a stream holds a few copies. A keys-doors walk can be longer; keep_moves bounds those. */
bool solving_accept(api_call *call, const solving *list, api_result *entry) {
  enum { COPIES_IN_A_STREAM = 4 };
  const maze *grid = entry->problem.grid;
  if (!grid)
    return true;
  size_t copies = !entry->witness ? 0 : call->request.stream ? COPIES_IN_A_STREAM : 1;
  size_t bytes =
      (list->form == REPLY_TEXT ? 0 : MAZE_DETAIL_SIZE) + copies * (size_t)grid->rows * (size_t)grid->columns;
  entry->kind = grid->kind;
  call->anytime |= entry->problem.goal != SOLVE_DECIDE;
  return !bytes || account_charge(&call->account, bytes) || api_fail_memory(&call->error);
}

static bool take_cases(api_call *call, solving *list, text_cases *cases, solve_goal goal,
                       witness_form witness) {
  span warning = span_of(cases->warning);
  if (!solving_reserve(call, list, cases->count) || !api_keep(call, &warning))
    return false;
  call->is_list = true;
  call->warning = warning.size ? warning.bytes : NULL;
  for (size_t i = 0; i < cases->count; i++) {
    api_result *entry = solving_add(list, witness);
    entry->problem =
        (api_problem){cases->cases[i].grid, goal == SOLVE_DECIDE ? cases->cases[i].time : -1, goal};
    cases->cases[i].grid = NULL;
    if (!solving_accept(call, list, entry))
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
  bool taken = take_cases(call, list, &cases, api_goal(fields), witness);
  text_cases_free(&cases);
  return taken;
}

/* Once the moves alone pass the reply's limit it will be refused, so no more are kept. */
static void keep_moves(const api_call *call, solving *list, api_result *entry, solve_outcome *outcome) {
  size_t limit = call->request.limits->max_reply_bytes, steps = (size_t)outcome->steps;
  size_t total = atomic_fetch_add_explicit(&list->total_steps, steps, memory_order_relaxed) + steps;
  if (limit && total > limit)
    return;
  entry->moves = outcome->moves;
  outcome->moves = NULL;
}

/* NULL for no bytes. */
static void *copy_of(api_result *entry, const void *bytes, size_t size) {
  void *copy = size ? malloc(size) : NULL;
  if (size && !copy)
    entry->status = MAZE_OUT_OF_MEMORY;
  return copy ? memcpy(copy, bytes, size) : NULL;
}

static void forget_outcome(solving *list, api_result *entry) {
  if (entry->moves)
    atomic_fetch_sub_explicit(&list->total_steps, (size_t)entry->steps, memory_order_relaxed);
  free(entry->moves);
  free(entry->detail);
  free(entry->cells);
  free(entry->methods);
  entry->moves = entry->detail = NULL;
  entry->cells = NULL;
  entry->methods = NULL;
  entry->cell_count = entry->method_count = 0;
}

static void keep_outcome(const api_call *call, solving *list, api_result *entry, solve_outcome *outcome,
                         const solve_statistics *statistics) {
  forget_outcome(list, entry);
  entry->answer = outcome->answer;
  entry->reason = outcome->reason;
  entry->steps = outcome->steps;
  entry->longest_found = outcome->longest_found;
  entry->bound = outcome->bound;
  if (outcome->moves)
    keep_moves(call, list, entry, outcome);
  if (outcome->reason && (list->form != REPLY_TEXT || call->request.for_display)) {
    entry->detail = copy_of(entry, outcome->detail, strlen(outcome->detail) + 1);
    entry->cells = copy_of(entry, outcome->cells, outcome->cell_count * sizeof *outcome->cells);
    entry->cell_count = (uint8_t)outcome->cell_count;
  }
  if (statistics) {
    entry->methods = copy_of(entry, statistics->methods, statistics->count * sizeof *statistics->methods);
    entry->method_count = (uint8_t)statistics->count;
  }
}

/* A run that was cut short may have learned less than the one before it. */
static bool is_no_worse(const solve_outcome *outcome, const api_result *entry) {
  if (entry->answer != MAZE_YES)
    return outcome->answer != MAZE_UNKNOWN || api_settled(outcome->reason) ||
           outcome->longest_found >= entry->longest_found;
  if (outcome->answer != MAZE_YES)
    return false;
  int32_t gap = abs(outcome->bound - outcome->steps), earlier_gap = abs(entry->bound - entry->steps);
  return api_settled(outcome->reason) || gap <= earlier_gap;
}

bool solving_run(const api_call *call, void *state, size_t task, const maze_limits *limits) {
  solving *list = state;
  api_result *entry = &list->results.items[task];
  const api_problem *problem = &entry->problem;
  if (!problem->grid || result_is_proved(entry))
    return true;
  bool finding = problem->goal != SOLVE_DECIDE;
  solve_statistics statistics;
  solve_question question = {.goal = problem->goal,
                             .time = problem->time,
                             .witness = entry->witness || call->request.for_display,
                             .statistics = call->request.statistics ? &statistics : NULL};
  task_progress progress = {.task = task,
                            .steps_name = finding ? "steps" : "longest_found",
                            .bound_name = result_bound_name(problem->goal),
                            .with_moves = finding && entry->witness};
  stream_follow(call, &progress, &question);
  solve_outcome outcome;
  entry->status = solve_maze(problem->grid, &question, limits, &outcome);
  if (entry->status != MAZE_OK)
    return true;
  if (is_no_worse(&outcome, entry))
    keep_outcome(call, list, entry, &outcome, question.statistics);
  solve_outcome_free(&outcome);
  return api_settled(outcome.reason);
}

/* In a list of JSON results, a failed check spoils only its own problem. */
bool solving_conclude(api_call *call, void *state) {
  const solving *list = state;
  bool errors_apart = call->is_list && list->form != REPLY_TEXT;
  for (size_t i = 0; i < list->results.count; i++) {
    const api_result *entry = &list->results.items[i];
    if (entry->status == MAZE_OUT_OF_MEMORY || (entry->status != MAZE_OK && !errors_apart))
      return api_fail_status(&call->error, entry->status);
    if (result_is_error(entry)) {
      call->reply.refused_problems++;
    } else {
      call->reply.answers[entry->kind][entry->answer]++;
      call->reply.undecided |= !result_is_proved(entry);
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
    (list->form == REPLY_JSON ? results_write_json : results_write_json_lines)(call, &list->results);
  return true;
}

reply_path solving_write_line(const api_call *call, const void *state, size_t task, json_writer *w) {
  return result_write_line(call, &((const solving *)state)->results.items[task], w);
}

void solving_close(void *state) {
  solving *list = state;
  for (size_t i = 0; i < list->results.count; i++) {
    forget_outcome(list, &list->results.items[i]);
    maze_free(list->results.items[i].problem.grid);
  }
}
