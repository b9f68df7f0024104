/* Reads a field's value, whether it came as JSON or as text. */
#include "api/request/fields.h"

#include "core/kinds.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Past this, a double no longer holds every whole number. */
#define LARGEST_EXACT 9007199254740991.0

span api_field_text(const api_field *field) {
  if (field->json)
    return cJSON_IsString(field->json) ? json_text(field->json) : (span){NULL, 0};
  if (field->file)
    return *field->file;
  return field->query ? span_of(field->query) : (span){NULL, 0};
}

bool api_refuse_value(api_error *error, const api_field *field, const char *expected) {
  char found[sizeof(api_excerpt) + 2];
  span text = api_field_text(field);
  if (text.bytes)
    snprintf(found, sizeof found, "\"%s\"", api_excerpt_of(text).text);
  else if (field->json && cJSON_IsNumber(field->json))
    snprintf(found, sizeof found, "%.15g", field->json->valuedouble);
  else
    snprintf(found, sizeof found, "%s", json_type_name(field->json));
  api_fail(error, API_INVALID_VALUE, "\"%s\" must be %s, not %s.", field->name, expected, found);
  return api_blame(error, field);
}

/* Decimal notation only: strtod alone would also take "0x10", "inf" and "nan". */
static bool parse_number(span text, double *value) {
  if (!text.bytes || strspn(text.bytes, "0123456789+-.eE ") != text.size)
    return false;
  char *end;
  *value = strtod(text.bytes, &end);
  return end != text.bytes && end[strspn(end, " ")] == '\0';
}

static bool number_of(const api_field *field, double *value) {
  if (!field->json || !cJSON_IsNumber(field->json))
    return parse_number(api_field_text(field), value);
  *value = field->json->valuedouble;
  return true;
}

static bool integer_of(const api_field *field, int64_t *value) {
  double number;
  if (!number_of(field, &number) || number < -LARGEST_EXACT || number > LARGEST_EXACT)
    return false;
  *value = (int64_t)number;
  return (double)*value == number;
}

bool api_json_integer(const cJSON *json, int64_t *value) {
  return integer_of(&(api_field){.json = json}, value);
}

bool api_read_integer(const api_field *field, int64_t least, int64_t most, int64_t *value, api_error *error) {
  if (!api_given(field))
    return true;
  int64_t integer;
  if (integer_of(field, &integer) && integer >= least && integer <= most) {
    *value = integer;
    return true;
  }
  char expected[80];
  snprintf(expected, sizeof expected, "a whole number from %" PRId64 " to %" PRId64, least, most);
  return api_refuse_value(error, field, expected);
}

bool api_read_boolean(const api_field *field, bool *value, api_error *error) {
  if (!api_given(field))
    return true;
  span text = api_field_text(field);
  int64_t integer;
  if (cJSON_IsBool(field->json))
    *value = cJSON_IsTrue(field->json);
  else if (span_is(text, "true") || (!field->json && !text.size))
    *value = true;
  else if (span_is(text, "false"))
    *value = false;
  else if (integer_of(field, &integer) && (integer == 0 || integer == 1))
    *value = integer == 1;
  else
    return api_refuse_value(error, field, "true or false");
  return true;
}

bool api_read_text(const api_field *field, span *value, api_error *error) {
  if (!api_given(field))
    return true;
  span text = api_field_text(field);
  if (!text.bytes)
    return api_refuse_value(error, field, "a string, in double quotes");
  *value = text;
  return true;
}

bool api_read_kind(const api_field *field, maze_kind *value, api_error *error) {
  if (!api_given(field))
    return true;
  span text = api_field_text(field);
  for (maze_kind kind = 0; kind_of(kind); kind++)
    if (span_is(text, kind_of(kind)->name)) {
      *value = kind;
      return true;
    }
  char expected[128] = "";
  for (maze_kind kind = 0; kind_of(kind); kind++) {
    size_t used = strlen(expected);
    snprintf(expected + used, sizeof expected - used, "%s\"%s\"", used ? " or " : "", kind_of(kind)->name);
  }
  return api_refuse_value(error, field, expected);
}
