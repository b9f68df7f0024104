/* POST /v1/solve: one problem in JSON gives one result, and judge text gives a line a case. */
#include "api/operations/solve.h"

#include "api/operations/solving.h"
#include "core/kinds.h"

/* Reading a large grid is most of what an expired request would cost, and its UNKNOWN needs only the kind.
 * That of a shortest walk may depend on the grid. */
static bool is_too_late(api_call *call, const api_field *fields, maze_kind *kind) {
  enum { LARGE_BODY = 64 << 10 };
  text_options told;
  api_error ignored;
  if (!call->timeout_ms || call->request.waited_ms < call->timeout_ms ||
      call->request.body_size < LARGE_BODY || !api_read_options(call, fields, &told, &ignored))
    return false;
  *kind = told.has_kind ? told.kind : kind_implied(told.has_time || api_goal(fields) == SOLVE_LONGEST);
  return told.has_kind || api_goal(fields) != SOLVE_SHORTEST;
}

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
  if (!solving_read_witness(&fields[FIELD_WITNESS], &entry->witness, &call->error))
    return false;
  if (is_too_late(call, fields, &entry->kind))
    return true;
  return api_read_problem(call, fields, &entry->problem, &call->error) && solving_accept(call, list, entry);
}

const api_operation api_solve = SOLVING_OPERATION(open_solve);

const api_results *api_solve_results(const api_call *call) {
  return &((const solving *)call->state)->results;
}
