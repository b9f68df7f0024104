/* POST /v1/draw: one problem, solved as by /v1/solve, gives a picture. */
#include "api/operations/solving.h"
#include "api/reply/drawing/drawing.h"

static bool read_problem(api_call *call, const api_field *fields, api_problem *problem) {
  if (call->json)
    return api_read_problem(call, fields, problem, &call->error);
  text_options options;
  if (!api_read_options(call, fields, &options, &call->error) ||
      !api_read_one_case(call, &options, problem, &call->warning))
    return false;
  problem->goal = api_goal(fields);
  if (problem->goal != SOLVE_DECIDE)
    problem->time = -1;
  return true;
}

/* The walk is drawn unless "witness" is false. */
static bool open_draw(api_call *call, void *state) {
  solving *list = state;
  api_field fields[] = {SOLVING_FIELDS};
  if (!api_read_fields(call, fields, SOLVING_FIELD_COUNT) || !solving_reserve(call, list, 1))
    return false;
  api_result *entry = solving_add(list, WITNESS_MOVES);
  return solving_read_witness(&fields[FIELD_WITNESS], &entry->witness, &call->error) &&
         read_problem(call, fields, &entry->problem) && solving_accept(call, list, entry);
}

static bool write_draw(api_call *call, void *state) {
  const api_result *result = ((const solving *)state)->results.items;
  if (result->answer == MAZE_YES && result->witness && !result->moves)
    return api_fail_reply_size(&call->error, call->out.limit);
  return drawing_write(call, result);
}

const api_operation api_draw = {
    .state_size = sizeof(solving),
    .open = open_draw,
    .run = solving_run,
    .conclude = solving_conclude,
    .write = write_draw,
    .close = solving_close,
};
