/* A legend's fields reach core/ as text, as they would stand in a query; a JSON list has an item a line. */
#include "api/request/problem.h"

#include <stdio.h>

enum { LONGEST_FIELD = 1024 };

span api_value_text(const cJSON *json, char digits[API_DIGITS_SIZE]) {
  if (cJSON_IsString(json))
    return json_text(json);
  if (cJSON_IsBool(json))
    return span_of(json_type_name(json));
  if (!cJSON_IsNumber(json))
    return (span){NULL, 0};
  if (json->valuedouble != json->valueint)
    return (span){digits, (size_t)snprintf(digits, API_DIGITS_SIZE, "%.15g", json->valuedouble)};
  /* Millions of these may come, and snprintf would take most of the time. */
  char *end = digits + API_DIGITS_SIZE, *first = end;
  for (int64_t rest = json->valueint < 0 ? -(int64_t)json->valueint : json->valueint; rest || first == end;
       rest /= 10)
    *--first = (char)('0' + rest % 10);
  if (json->valueint < 0)
    *--first = '-';
  return (span){first, (size_t)(end - first)};
}

/* Gives the size of the text, or SIZE_MAX if the value cannot be one. */
static size_t join_items(const cJSON *json, char text[LONGEST_FIELD]) {
  bool is_list = cJSON_IsArray(json);
  size_t size = 0;
  for (const cJSON *item = is_list ? json->child : json; item; item = is_list ? item->next : NULL) {
    char digits[API_DIGITS_SIZE];
    span value = api_value_text(item, digits);
    if (!value.bytes || size + value.size >= LONGEST_FIELD || memchr(value.bytes, '\0', value.size))
      return SIZE_MAX;
    memcpy(text + size, value.bytes, value.size);
    size += value.size;
    if (is_list && item->next)
      text[size++] = '\n';
  }
  return size;
}

static bool read_legend_field(api_call *call, const api_field *field, const char **value, api_error *error) {
  if (!api_given(field))
    return true;
  span text = api_field_text(field);
  if (text.bytes && text.size < LONGEST_FIELD && strlen(text.bytes) == text.size) {
    *value = text.bytes;
    return true;
  }
  char joined[LONGEST_FIELD];
  text = (span){joined, text.bytes ? SIZE_MAX : join_items(field->json, joined)};
  if (text.size == SIZE_MAX)
    return api_refuse_value(error, field, "a short string, a number or a list of those");
  if (!api_keep(call, &text))
    return api_fail_memory(error);
  *value = text.bytes;
  return true;
}

bool api_read_legend(api_call *call, const api_field *fields, maze_legend *legend, api_error *error) {
#define READ_FIELD(name, argument, help) &&read_legend_field(call, fields++, &legend->name, error)
  return true LEGEND_FIELDS(READ_FIELD);
}

const api_field *api_legend_field(const api_field *fields, const char *name) {
  while (strcmp(fields->name, name) != 0)
    fields++;
  return fields;
}
