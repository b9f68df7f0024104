/* Reads an operation's fields, and the two that every operation has: `id` and `timeout_ms`. */
#include "api/operation.h"

#include "core/text/decode.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool read_timeout(api_call *call, const api_field *field) {
  uint32_t most = call->request.limits->max_timeout_ms;
  int64_t timeout_ms = call->timeout_ms;
  if (!api_read_integer(field, 1, most ? most : UINT32_MAX, &timeout_ms, &call->error))
    return false;
  call->timeout_ms = (uint32_t)timeout_ms;
  return true;
}

bool api_read_fields(api_call *call, api_field *fields, size_t count) {
  if (!cJSON_IsArray(call->json))
    return api_read_fields_of(call, call->json, fields, count);
  if (strcmp(fields[0].name, "grid") == 0 && api_body_is_grid(call)) {
    fields[0].json = call->json;
    return api_read_fields_of(call, NULL, fields, count);
  }
  if (call->document->outline.lines > 1)
    return api_fail(&call->error, API_INVALID_JSON,
                    "The body is JSON Lines, but this route takes one object. Send it to /v1/batch.");
  return api_fail(&call->error, API_NOT_AN_OBJECT,
                  "The body is an array, but this route takes an object. Give each value its name, as in "
                  "{\"%s\":...}. An array of problems goes to /v1/batch.",
                  fields[0].name);
}

bool api_read_fields_of(api_call *call, const cJSON *object, api_field *fields, size_t count) {
  assert(count <= API_MAX_FIELDS);
  api_field all[API_MAX_FIELDS + 2], *timeout = &all[count], *id = &all[count + 1];
  memcpy(all, fields, count * sizeof *fields);
  *timeout = (api_field){.name = "timeout_ms", .in_query = true};
  *id = (api_field){.name = "id", .in_query = true};
  bool matched = api_match_parameters(&call->request, all, count + 2, &call->error) &&
                 (!object || api_match_members(object, all, count + 2, &call->error));
  memcpy(fields, all, count * sizeof *fields);
  return api_read_id(call, id, matched, &call->id, &call->error) && read_timeout(call, timeout);
}

bool api_read_id(api_call *call, const api_field *field, bool good_so_far, api_id *id, api_error *error) {
  if (!api_given(field))
    return good_so_far;
  api_id read = {.text = api_field_text(field)};
  char digits[24];
  int64_t number;
  if (!read.text.bytes) {
    if (!api_json_integer(field->json, &number))
      return good_so_far &&
             api_refuse_value(error, field, "a string, or a whole number of at most 15 digits");
    snprintf(digits, sizeof digits, "%" PRId64, number);
    read = (api_id){span_of(digits), true};
  }
  if (!api_keep(call, &read.text))
    return false;
  *id = read;
  return good_so_far;
}

bool api_read_file(api_call *call, const api_field *field, span *text, api_error *error) {
  if (!api_given(field))
    return true;
  if (!api_read_text(field, text, error))
    return false;
  decoded_text decoded;
  text_error ignored;
  maze_status status = text_decode(text->bytes, text->size, &decoded, &ignored);
  if (status == MAZE_OK)
    *text = (span){decoded.bytes, decoded.size};
  bool kept = status != MAZE_OUT_OF_MEMORY && api_keep(call, text);
  if (status == MAZE_OK)
    free(decoded.storage);
  return kept || api_fail_memory(error);
}

bool api_require(const api_field *field, const char *example, api_error *error) {
  if (api_given(field))
    return true;
  api_fail(error, API_MISSING_FIELD, "\"%s\" is missing. Add it, as in \"%s\":%s.", field->name, field->name,
           example);
  return api_blame(error, field);
}
