/* POST /v1/validate: lists the faults of judge input against the original format and limits. */
#include "api/operations/validate.h"

#include "api/reply/reply.h"

/* This is no slower than decoding a body, so it is done here, and there is no task to time out. */
static bool open_validate(api_call *call, void *opaque) {
  api_validation *state = opaque;
  api_field kind = {.name = "kind", .in_query = true};
  span text = call->text;
  state->kind = input_kind(text.bytes, text.size);
  if (!api_read_fields(call, &kind, 1) || !api_read_kind(&kind, &state->kind, &call->error))
    return false;
  call->result.validation = state;
  input_limits limits = input_original_limits(state->kind);
  if (text.size && text.bytes[0] == '{')
    state->report.faults[state->report.fault_count++] =
        (input_fault){1, 1, "This looks like JSON; give the judge text itself, byte for byte."};
  else
    input_validate(text.bytes, text.size, &limits, &state->report);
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
