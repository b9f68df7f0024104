#include "server/http/header_value.h"

static bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

span header_trim(span text) {
  while (text.size && is_blank(*text.bytes))
    span_take(&text, 1);
  while (text.size && is_blank(span_last(text)))
    text.size--;
  return text;
}

span header_take(span *text, char separator) {
  size_t size = 0;
  for (bool quoted = false; size < text->size && (quoted || text->bytes[size] != separator); size++) {
    if (text->bytes[size] == '"')
      quoted = !quoted;
    else if (quoted && text->bytes[size] == '\\' && size + 1 < text->size)
      size++;
  }
  span taken = span_take(text, size);
  if (text->size)
    span_take(text, 1);
  return header_trim(taken);
}

span header_parameter(span value, const char *name) {
  header_take(&value, ';');
  while (value.size) {
    span parameter = header_take(&value, ';');
    if (!span_is(header_take(&parameter, '='), name))
      continue;
    parameter = header_trim(parameter);
    if (parameter.size >= 2 && *parameter.bytes == '"' && span_last(parameter) == '"')
      return (span){parameter.bytes + 1, parameter.size - 2};
    return parameter;
  }
  return (span){0};
}
