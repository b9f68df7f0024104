#include "api/request/grid_error.h"

#include <stdio.h>

static void put(json_writer *w, const char *text) {
  json_raw(w, text, strlen(text));
}

static bool needs_no_quotes(char c) {
  return is_ascii_digit(c) || is_ascii_letter(c) || c == ',' || c == '.' || c == '-';
}

static void put_flag(json_writer *w, const char *name, const char *value) {
  bool quoted = false;
  for (const char *at = value; *at; at++)
    quoted |= !needs_no_quotes(*at);
  put(w, w->size ? " --" : "--");
  put(w, name);
  put(w, *value == '-' ? "=" : " ");
  put(w, quoted ? "'" : "");
  for (const char *at = value; *at; at++)
    json_raw(w, *at == '\'' ? "'\\''" : at, *at == '\'' ? 4 : 1);
  put(w, quoted ? "'" : "");
}

static void put_parameter(json_writer *w, const char *name, const char *value) {
  static const char hex[] = "0123456789ABCDEF";
  put(w, w->size ? "&" : "");
  put(w, name);
  put(w, "=");
  for (const char *at = value; *at; at++) {
    char escape[] = {'%', hex[(uint8_t)*at / 16], hex[(uint8_t)*at % 16]};
    json_raw(w, needs_no_quotes(*at) ? at : escape, needs_no_quotes(*at) ? 1 : sizeof escape);
  }
}

typedef void field_writer(json_writer *w, const char *name, const char *value);

static void put_fields(json_writer *w, field_writer *put_field, const text_suggestion *fields) {
  if (*fields->start)
    put_field(w, "start", fields->start);
  if (*fields->end)
    put_field(w, "end", fields->end);
  if (*fields->wall)
    put_field(w, "wall", fields->wall);
}

/* Writes the suggestion as the caller would type it, and gives the words for that. */
static const char *put_as_typed(const api_call *call, const text_suggestion *fields, json_writer *w) {
  if (call->json && !api_body_is_grid(call)) {
    put_fields(w, json_put_string, fields);
    return "the fields";
  }
  bool as_flags = call->request.spelling == API_FLAGS;
  put_fields(w, as_flags ? put_flag : put_parameter, fields);
  return as_flags ? "the flags" : "the query";
}

/* Empties the writer into memory that lasts as long as the call. */
static bool keep_json(api_call *call, json_writer *w, span *kept) {
  *kept = (span){w->bytes, w->size};
  bool good = w->state == JSON_WRITER_OK && api_keep(call, kept);
  json_writer_rewind(w);
  return good;
}

static bool add_symbols(api_call *call, const text_error *cause, json_writer *w, api_error *error) {
  json_open(w, '[');
  for (const counted_symbol *entry = cause->symbols; entry < cause->symbols + cause->symbol_count; entry++) {
    json_open(w, '{');
    json_put_string(w, "symbol", entry->name.text);
    json_put_integer(w, "count", (int64_t)entry->count);
    json_key(w, "first");
    json_pair(w, entry->row, entry->column);
    json_put_boolean(w, "unnamed", entry->unnamed);
    json_close(w, '}');
  }
  json_close(w, ']');
  error->values = cause->values;
  return keep_json(call, w, &error->symbols);
}

static bool add_suggestion(api_call *call, const text_suggestion *fields, json_writer *w, api_error *error) {
  if (!*fields->start && !*fields->end && !*fields->wall)
    return true;
  json_open(w, '{');
  put_fields(w, json_put_string, fields);
  json_close(w, '}');
  if (!keep_json(call, w, &error->suggested))
    return false;
  const char *form = put_as_typed(call, fields, w);
  if (w->state != JSON_WRITER_OK)
    return false;
  size_t used = strlen(error->detail), room = sizeof error->detail - used;
  int size =
      snprintf(error->detail + used, room, " To read it as it is, try %s %.*s", form, (int)w->size, w->bytes);
  if ((size_t)size >= room)
    error->detail[used] = '\0';
  return true;
}

void api_place_fault(const text_error *cause, api_error *error) {
  error->cell_row = cause->fault.row;
  error->cell_column = cause->fault.column;
  error->earlier_row = cause->fault.earlier_row;
  error->earlier_column = cause->fault.earlier_column;
}

void api_explain_grid(api_call *call, const text_error *cause, api_error *error) {
  api_place_fault(cause, error);
  if (!cause->symbol_count)
    return;
  json_writer w = {0};
  if (!add_symbols(call, cause, &w, error) || !add_suggestion(call, &cause->suggested, &w, error))
    api_fail_memory(error);
  json_writer_free(&w);
}
