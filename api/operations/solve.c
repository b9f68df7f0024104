/* POST /v1/solve and /v1/batch, and the command that is either. They differ in the bodies that they take. */
#include "api/operations/solving.h"
#include "api/reply/outcome.h"

static bool read_wants(api_call *call, const api_field *fields, api_entry *entry, api_error *error) {
  (void)call;
  return api_read_boolean(&fields[FIELD_EVIDENCE], &entry->problem.wants_evidence, error) &&
         api_read_boolean(&fields[FIELD_PROOF], &entry->problem.wants_proof, error);
}

static bool open_solve(api_call *call, void *state) {
  ((solving *)state)->as_text = !call->json;
  static const problem_rules rules = {.json = JSON_ONE, .answers_unread = true, .complete = read_wants};
  return api_read_problems(call, &rules, (api_field[]){SOLVE_FIELDS}, SOLVE_FIELD_COUNT) &&
         solving_begin(call, state);
}

static bool open_batch(api_call *call, void *state) {
  static const problem_rules rules = {
      .json = JSON_LIST, .answers_unread = true, .reads_in_tasks = true, .complete = read_wants};
  return api_read_problems(call, &rules, (api_field[]){SOLVE_FIELDS}, SOLVE_FIELD_COUNT) &&
         solving_begin(call, state);
}

static bool open_command(api_call *call, void *state) {
  solving *s = state;
  static const problem_rules rules = {.reads_in_tasks = true, .complete = read_wants};
  enum { FIELD_SHOW = SOLVE_FIELD_COUNT, FIELD_STATS, FIELD_COUNT };
  api_field fields[] = {
      SOLVE_FIELDS, {.name = "show", .in_query = true}, {.name = "stats", .in_query = true}};
  bool good = api_read_problems(call, &rules, fields, FIELD_COUNT) &&
              api_read_boolean(&fields[FIELD_SHOW], &s->show, &call->error) &&
              api_read_boolean(&fields[FIELD_STATS], &s->stats, &call->error);
  call->keeps_grids = s->show;
  s->as_text = !call->json && !s->show;
  return good && solving_begin(call, s);
}

static bool write_batch(api_call *call, void *state) {
  return solving_kept_all(call, state) && entries_write(call, state);
}

static bool write_solve(api_call *call, void *state) {
  if (call->result.from_json)
    return write_batch(call, state);
  return solving_kept_all(call, state) && outcomes_write_text(call);
}

#define SOLVING                                                                                     \
  .state_size = sizeof(solving), .streams = true, .run = solving_run, .conclude = solving_conclude, \
  .write_entry = outcome_write_json, .close = solving_close

const api_operation api_solve = {SOLVING, .open = open_solve, .write = write_solve};
const api_operation api_batch = {SOLVING, .open = open_batch, .write = write_batch};
const api_operation api_solve_command = {SOLVING, .open = open_command, .write = write_solve};
