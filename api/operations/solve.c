/* POST /v1/solve: one problem in JSON gives one result, and judge text gives a line a case. */
#include "api/operations/solve.h"

#include "api/operations/solving.h"

static bool open_solve(api_call *call, void *state) {
  solving *list = state;
  api_field fields[] = {
      SOLVING_FIELDS,
      {.name = "problems", .misplaced = "This route takes one problem: send a list to /v1/batch."}};
  if (!api_read_fields(call, fields, sizeof fields / sizeof *fields))
    return false;
  list->form = call->json || call->request.stream ? REPLY_JSON : REPLY_TEXT;
  if (!call->json)
    return solving_open_text(call, list, fields);
  if (!solving_reserve(call, list, 1))
    return false;
  api_result *entry = solving_add(list, WITNESS_NONE);
  return solving_read_problem(call, fields, entry, &call->error) && solving_accept(call, list, entry);
}

const api_operation api_solve = SOLVING_OPERATION(open_solve);

const api_results *api_solve_results(const api_call *call) {
  return &((const solving *)call->state)->results;
}
