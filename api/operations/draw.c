/* POST /v1/draw: a picture of one problem, with its answer or with the walk that the request brings. */
#include "api/operations/solving.h"
#include "api/reply/drawing/drawing.h"
#include "api/request/walk.h"

enum { FIELD_SHOWS_EVIDENCE = PROBLEM_FIELD_COUNT, FIELD_MOVES, FIELD_COUNT };

typedef struct {
  solving solving;
  api_walk walk; /* if it has moves, nothing is solved */
  maze_verdict verdict;
} draw_state;

/* What `read` or `generate` prints will do, if it holds one problem. */
static bool take_only_entry(api_call *call) {
  if (call->result.entry_count != 1)
    return api_fail(&call->error, API_NOT_ONE_CASE,
                    "The list holds %zu problems, but a picture shows exactly one. Send one a request.",
                    call->result.entry_count);
  const api_entry *entry = call->result.entries;
  call->shape = SHAPE_ONE;
  if (!call->id.text.bytes)
    call->id = entry->problem.id;
  return !entry->error || api_fail_with(&call->error, entry->error);
}

static bool read_what_is_shown(api_call *call, const api_field *fields, api_entry *entry, api_error *error) {
  entry->problem.wants_evidence = true;
  return api_read_boolean(&fields[FIELD_SHOWS_EVIDENCE], &entry->problem.wants_evidence, error) &&
         api_read_walk(call, &fields[FIELD_MOVES], NULL, &((draw_state *)call->state)->walk, error);
}

static bool open_draw(api_call *call, void *opaque) {
  draw_state *state = opaque;
  static const problem_rules rules = {
      .text = TEXT_ONE_CASE, .witness = WITNESS_MOVES, .complete = read_what_is_shown};
  api_field fields[] = {
      PROBLEM_FIELDS, {.name = "evidence", .in_query = true}, {.name = "moves", .in_query = true}};
  if (!api_read_problems(call, &rules, fields, FIELD_COUNT) || !take_only_entry(call))
    return false;
  if (!state->walk.moves.bytes)
    return solving_begin(call, &state->solving);
  const api_problem *problem = &call->result.entries->problem;
  maze_status status = api_check_walk(problem, problem->grid, &state->walk, &state->verdict);
  call->result.tally.invalid_claims = state->verdict.fault != MAZE_FAULT_NONE;
  return status == MAZE_OK || api_fail_status(&call->error, status);
}

static bool write_draw(api_call *call, void *opaque) {
  draw_state *state = opaque;
  const api_entry *entry = call->result.entries;
  if (state->walk.moves.bytes)
    return drawing_write_walk(call, &entry->problem, state->walk.moves, &state->verdict);
  return solving_kept_all(call, &state->solving) && drawing_write_outcome(call, entry);
}

const api_operation api_draw = {
    .state_size = sizeof(draw_state),
    .open = open_draw,
    .run = solving_run,
    .conclude = solving_conclude,
    .write = write_draw,
    .close = solving_close,
};
