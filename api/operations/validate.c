/* POST /v1/validate: lists the faults of judge input against a problem's format and limits. This is no slower
 * than decoding a body, so it is done at once, and there is no task to time out. */
#include "api/operations/validate.h"

#include "api/reply/reply.h"
#include "api/request/judge_fields.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIELD_MAX_SIZE = JUDGE_FIELD_COUNT, FIELD_MAX_TIME, FIELD_MAX_CASES, FIELD_MAX_KEYS, FIELD_COUNT };

/* A larger size allows a longer time, as it does in generate. */
static bool read_limits(const api_field *fields, input_format *format, api_error *error) {
  input_limits *limits = &format->limits;
  *limits = format->problem->limits;
  if (!api_read_int32(&fields[FIELD_MAX_SIZE], INPUT_MIN_SIDE, GRID_MAX_CELLS, &limits->max_side, error))
    return false;
  int64_t cells = (int64_t)limits->max_side * limits->max_side;
  if (cells > limits->max_time)
    limits->max_time = cells < GRID_MAX_CELLS ? (int32_t)cells : GRID_MAX_CELLS;
  return api_read_int32(&fields[FIELD_MAX_TIME], 1, GRID_MAX_CELLS, &limits->max_time, error) &&
         api_read_int32(&fields[FIELD_MAX_CASES], 0, INT32_MAX, &limits->max_cases, error) &&
         api_read_int32(&fields[FIELD_MAX_KEYS], 0, INT32_MAX, &limits->max_keys, error);
}

/* A problem's number stands for its line, as it does in JSON Lines. */
static void add_fault(input_report *report, size_t number, const char *detail) {
  if (report->fault_count == INPUT_MAX_FAULTS) {
    report->truncated = true;
    return;
  }
  input_fault *fault = &report->faults[report->fault_count++];
  *fault = (input_fault){.line = number, .column = 1};
  snprintf(fault->detail, sizeof fault->detail, "Problem %zu: %.120s", number, detail);
}

/* Checks the judge text that the problem would be, under its own question and rules. */
static bool check_problem(api_call *call, const api_field *fields, const api_problem *problem,
                          input_format format, input_report *found) {
  maze *grid = problem->grid;
  bool lacks_question = kind_of(grid->kind)->timed && problem->goal == SOLVE_DECIDE && problem->time < 0;
  format.problem = judge_problem_of(grid->kind, lacks_question ? SOLVE_SHORTEST : problem->goal);
  format.rules = (judge_rules){grid->unlock, grid->goal, grid->then_end, format.rules.one_door};
  const generate_options options = {.problem = format.problem};
  const generated_case made = {.grid = grid, .time = problem->time};
  size_t size = generated_input(&options, &made, 1, NULL);
  if (!read_limits(fields, &format, &call->error))
    return false;
  char *text = malloc(size);
  if (!text)
    return api_fail_memory(&call->error);
  input_validate((span){text, generated_input(&options, &made, 1, text)}, &format, found);
  free(text);
  return true;
}

static bool check_problems(api_call *call, const api_field *fields, const input_format *format,
                           const api_result *read, api_validation *state) {
  input_report *report = &state->report, *found = api_allocate(call, 1, sizeof *found);
  report->cases = read->entry_count;
  for (size_t i = 0; found && i < read->entry_count && !report->truncated; i++) {
    const api_entry *entry = &read->entries[i];
    if (i == (size_t)format->limits.max_cases && i && api_given(&fields[FIELD_MAX_CASES]))
      add_fault(report, i + 1, "It is one more than there may be.");
    if (entry->error) {
      add_fault(report, i + 1, entry->error->detail);
      continue;
    }
    if (entry->problem.view) {
      add_fault(report, i + 1, "It has no grid of its own; give the problems as read prints them.");
      continue;
    }
    if (!api_given(&fields[JUDGE_KIND]))
      state->kind = entry->problem.kind;
    if (entry->problem.kind != state->kind)
      add_fault(report, i + 1, "It is of the other kind.");
    if (!check_problem(call, fields, &entry->problem, *format, found))
      return false;
    for (size_t fault = 0; fault < found->fault_count; fault++)
      add_fault(report, i + 1, found->faults[fault].detail);
  }
  return found != NULL;
}

/* Problems such as read and generate print have no bytes to hold to the format, but they have its limits. */
static bool check_json(api_call *call, const api_field *fields, const input_format *format,
                       api_validation *state) {
  api_request request = call->request;
  request.parameter_count = 0;
  api_call *reading = api_open(api_find("read"), &request);
  if (!reading)
    return api_fail_memory(&call->error);
  const api_result *read = api_finish(reading);
  bool good = true;
  if (!read->error)
    good = check_problems(call, fields, format, read, state);
  else if (!api_code_blames_request(read->error->code))
    good = api_fail_memory(&call->error);
  else
    state->report.faults[state->report.fault_count++] = (input_fault){
        1, 1, "This looks like JSON, but not like problems; give the judge text itself, byte for byte."};
  api_close(reading);
  return good;
}

static bool open_validate(api_call *call, void *opaque) {
  api_validation *state = opaque;
  api_field fields[FIELD_COUNT] = {JUDGE_FIELDS, JUDGE_FIELD("max_size"), JUDGE_FIELD("max_time"),
                                   JUDGE_FIELD("max_cases"), JUDGE_FIELD("max_keys")};
  span text = call->text;
  input_format format;
  if (!api_read_fields(call, fields, FIELD_COUNT) ||
      !api_read_judge_problem(fields, text, &format.problem, &format.rules, &call->error) ||
      !read_limits(fields, &format, &call->error))
    return false;
  state->kind = format.problem->kind;
  call->result.validation = state;
  if (span_begins(text, "{") || span_begins(text, "["))
    return check_json(call, fields, &format, state);
  input_validate(text, &format, &state->report);
  return true;
}

static bool write_validate(api_call *call, void *opaque) {
  const api_validation *state = opaque;
  const input_report *report = &state->report;
  json_writer *w = api_begin_reply(call);
  json_put_boolean(w, "valid", report->fault_count == 0);
  json_put_string(w, "kind", maze_kind_name(state->kind));
  json_put_integer(w, "cases", (int64_t)report->cases);
  json_key(w, "errors");
  json_open(w, '[');
  for (size_t i = 0; i < report->fault_count; i++) {
    json_open(w, '{');
    json_put_integer(w, "line", (int64_t)report->faults[i].line);
    json_put_integer(w, "column", (int64_t)report->faults[i].column);
    json_put_string(w, "detail", report->faults[i].detail);
    json_close(w, '}');
  }
  json_close(w, ']');
  if (report->truncated)
    json_put_boolean(w, "truncated", true);
  json_close(w, '}');
  return true;
}

const api_operation api_validate = {
    .state_size = sizeof(api_validation),
    .raw_body = true,
    .open = open_validate,
    .write = write_validate,
};
