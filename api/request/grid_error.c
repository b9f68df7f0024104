#include "api/request/grid_error.h"

#include "api/request/legend_fields.h"
#include "api/request/suggestion.h"
#include "core/kinds.h"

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

/* Writes the suggestion as the caller would type it, and gives the words for that. */
static const char *put_as_typed(const api_call *call, const suggestion *legend, json_writer *w) {
  bool in_body = call->json && !api_body_is_grid(call);
  void (*put_field)(json_writer *, const char *, const char *) = in_body ? json_put_string
                                                                 : call->request.spelling == API_FLAGS
                                                                     ? put_flag
                                                                     : put_parameter;
  for (size_t i = 0; i < legend->count; i++)
    put_field(w, legend->fields[i].name, legend->fields[i].value);
  return in_body ? "the fields" : call->request.spelling == API_FLAGS ? "the flags" : "the query";
}

/* Empties the writer into memory that lasts as long as the call. */
static bool keep_json(api_call *call, json_writer *w, span *kept) {
  *kept = (span){w->bytes, w->size};
  bool good = w->state == JSON_WRITER_OK && api_keep(call, kept);
  json_writer_rewind(w);
  return good;
}

static bool add_symbols(api_call *call, const symbol_counts *counts, json_writer *w, api_error *error) {
  json_open(w, '[');
  for (size_t i = 0; i < counts->count; i++) {
    json_open(w, '{');
    json_put_string(w, "symbol", counts->symbols[i].name.text);
    json_put_integer(w, "count", (int64_t)counts->symbols[i].count);
    json_close(w, '}');
  }
  json_close(w, ']');
  error->values = counts->values;
  return keep_json(call, w, &error->symbols);
}

static bool add_suggestion(api_call *call, const suggestion *legend, json_writer *w, api_error *error) {
  json_open(w, '{');
  for (size_t i = 0; i < legend->count; i++)
    json_put_string(w, legend->fields[i].name, legend->fields[i].value);
  json_close(w, '}');
  if (!keep_json(call, w, &error->suggested))
    return false;
  const char *form = put_as_typed(call, legend, w);
  if (w->state != JSON_WRITER_OK)
    return false;
  char sentence[sizeof error->detail];
  size_t used = strlen(error->detail);
  int size =
      snprintf(sentence, sizeof sentence, " To read it as it is, try %s %.*s", form, (int)w->size, w->bytes);
  if (used + (size_t)size < sizeof error->detail)
    memcpy(error->detail + used, sentence, (size_t)size + 1);
  return true;
}

/* A maze that lacks only its time counts as read. */
static maze_status try_suggestion(const sheet *written, const text_options *options,
                                  const suggestion *legend) {
  text_options tried = *options;
  tried.time_optional = true;
  for (size_t i = 0; i < legend->count; i++) {
#define TAKE_FIELD(field, argument, help)          \
  if (strcmp(legend->fields[i].name, #field) == 0) \
    tried.legend.field = legend->fields[i].value;
    LEGEND_FIELDS(TAKE_FIELD)
  }
  maze *grid;
  grid_error ignored;
  maze_status status = sheet_read(written, &tried, &grid, &ignored);
  maze_free(grid);
  return status;
}

/* A missing or repeated start or end, or any fault of a grid that has foreign symbols. */
static bool legend_could_settle(const grid_error *fault, const symbol_counts *counts) {
  bool foreign = false;
  for (size_t i = 0; i < counts->count; i++)
    foreign |= !counts->symbols[i].cell;
  return foreign || strncmp(fault->code, "no-", 3) == 0 || strncmp(fault->code, "two-", 4) == 0;
}

/* A grid with no G is taken for exact-time when its kind is open, but one that seems to have keys needs none.
 */
static bool count_symbols(const sheet *written, const text_options *options, symbol_counts *counts) {
  if (!sheet_count_symbols(written, options, counts))
    return false;
  if (options->has_kind || options->has_time || kind_of(counts->kind)->key_letters ||
      !suggestion_sees_keys(counts))
    return true;
  text_options with_keys = *options;
  with_keys.time_optional = false;
  return sheet_count_symbols(written, &with_keys, counts);
}

void api_explain_grid(api_call *call, const grid_error *fault, const sheet *written,
                      const text_options *options, api_error *error) {
  error->cell_row = fault->row;
  error->cell_column = fault->column;
  error->earlier_row = fault->earlier_row;
  error->earlier_column = fault->earlier_column;
  bool has_cells = written->count || written->text.size;
  if (!has_cells || fault->field || strcmp(fault->code, "too-many-cells") == 0)
    return;
  symbol_counts counts;
  if (!count_symbols(written, options, &counts) || !legend_could_settle(fault, &counts))
    return;
  json_writer w = {0};
  bool kept = add_symbols(call, &counts, &w, error);
  suggestion legend;
  suggest_legend(&counts, &options->legend, &legend);
  maze_status tried = legend.count ? try_suggestion(written, options, &legend) : MAZE_BAD_INPUT;
  if (!kept || tried == MAZE_OUT_OF_MEMORY || (tried == MAZE_OK && !add_suggestion(call, &legend, &w, error)))
    api_fail_memory(error);
  json_writer_free(&w);
}
