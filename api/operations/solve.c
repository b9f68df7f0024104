/* POST /v1/solve and /v1/batch, and the command that is either. They differ in the bodies that they take. */
#include "api/operations/solving.h"
#include "api/reply/outcome.h"

static bool open_problems(api_call *call, const problem_rules *rules, api_field *fields, size_t count) {
  return api_read_problems(call, rules, fields, count) && solving_begin(call);
}

static bool open_solve(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.json = JSON_ONE, .answers_unread = true};
  return open_problems(call, &rules, (api_field[]){PROBLEM_FIELDS}, PROBLEM_FIELD_COUNT);
}

static bool open_batch(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.json = JSON_LIST, .answers_unread = true};
  return open_problems(call, &rules, (api_field[]){PROBLEM_FIELDS}, PROBLEM_FIELD_COUNT);
}

static bool open_command(api_call *call, void *state) {
  solving *s = state;
  enum { FIELD_SHOW = PROBLEM_FIELD_COUNT, FIELD_STATS, FIELD_COUNT };
  api_field fields[] = {
      PROBLEM_FIELDS, {.name = "show", .in_query = true}, {.name = "stats", .in_query = true}};
  return open_problems(call, &(problem_rules){0}, fields, FIELD_COUNT) &&
         api_read_boolean(&fields[FIELD_SHOW], &s->show, &call->error) &&
         api_read_boolean(&fields[FIELD_STATS], &s->stats, &call->error);
}

static bool write_batch(api_call *call, void *state) {
  return solving_kept_all_moves(call, state) && entries_write(call, state);
}

static bool write_solve(api_call *call, void *state) {
  if (call->result.from_json)
    return write_batch(call, state);
  return solving_kept_all_moves(call, state) && outcomes_write_text(call);
}

#define SOLVING                                                                                     \
  .state_size = sizeof(solving), .streams = true, .run = solving_run, .conclude = solving_conclude, \
  .write_entry = outcome_write_json, .close = solving_close

const api_operation api_solve = {SOLVING, .open = open_solve, .write = write_solve};
const api_operation api_batch = {SOLVING, .open = open_batch, .write = write_batch};
const api_operation api_solve_command = {SOLVING, .open = open_command, .write = write_solve};
