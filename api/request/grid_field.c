#include "api/request/grid_field.h"

#include "api/request/body.h"
#include "api/request/grid_error.h"

/* Where the rows of one grid are gathered. */
typedef struct {
  arena *storage;
  text_row *rows;
  size_t count;
  bool has_numbers;
  size_t joined; /* how many of the rows came as arrays */
} row_list;

static bool refuse_cell(const cJSON *cell, size_t row, size_t column, api_error *error) {
  if (cJSON_IsString(cell))
    api_fail(error, API_BAD_CHARACTER,
             "The cell at [%zu,%zu] is \"%s\". Give each cell as one character, such as \".\" or \"X\".", row,
             column, api_excerpt_of(json_text(cell)).text);
  else
    api_fail(error, API_INVALID_VALUE, "The cell at [%zu,%zu] is %s. Give each cell as a string or a number.",
             row, column, json_type_name(cell));
  error->cell_row = (int32_t)row;
  error->cell_column = (int32_t)column;
  return api_error_in_element(error, column);
}

/* Characters are run together. If a row has anything else, line feeds part its values. */
static bool join_cells(const cJSON *cells, row_list *list, text_row *row, api_error *error) {
  char digits[API_DIGITS_SIZE];
  size_t size = 0, count = 0;
  for (const cJSON *cell = cells->child; cell; cell = cell->next, count++) {
    span text = api_value_text(cell, digits);
    bool is_character =
        text.size == 1 || (text.size && utf8_character_size(text.bytes, text.size) == text.size);
    if (!text.bytes ||
        (is_character ? (uint8_t)*text.bytes < ' ' : memchr(text.bytes, '\n', text.size) != NULL))
      return refuse_cell(cell, list->count, count, error);
    list->has_numbers |= cell->type != cJSON_String;
    row->of_values |= !is_character || cell->type != cJSON_String;
    size += text.size;
  }
  char *bytes = arena_alloc(list->storage, size + (row->of_values ? count : 0));
  if (!bytes)
    return api_fail_memory(error);
  size = 0;
  for (const cJSON *cell = cells->child; cell; cell = cell->next) {
    span text = api_value_text(cell, digits);
    for (size_t i = 0; i < text.size; i++)
      bytes[size++] = text.bytes[i];
    if (row->of_values && cell->next)
      bytes[size++] = '\n';
  }
  row->text = (span){bytes, size};
  return true;
}

/* The fast way, for the usual row of ASCII characters. */
static bool join_ascii(const cJSON *cells, row_list *list, text_row *row) {
  size_t size = 0;
  for (const cJSON *cell = cells->child; cell; cell = cell->next, size++)
    if (!cell->valuestring || (signed char)cell->valuestring[0] < ' ' || cell->valuestring[1] ||
        cell->valueint > 1)
      return false;
  char *bytes = arena_alloc(list->storage, size);
  row->text = (span){bytes, size};
  for (const cJSON *cell = cells->child; cell && bytes; cell = cell->next)
    *bytes++ = cell->valuestring[0];
  return row->text.bytes;
}

static bool read_row(const cJSON *json, row_list *list, text_row *row, api_error *error) {
  if (cJSON_IsArray(json)) {
    list->joined++;
    return join_ascii(json, list, row) || join_cells(json, list, row, error);
  }
  if (!cJSON_IsString(json))
    return api_fail(error, API_INVALID_VALUE, "Row %zu is %s. Give each row as a string, such as \"S.X.\".",
                    list->count, json_type_name(json));
  span text = json_text(json);
  char *bytes = arena_alloc(list->storage, text.size);
  if (!bytes)
    return api_fail_memory(error);
  row->text = (span){memcpy(bytes, text.bytes, text.size), text.size};
  return true;
}

static bool gather_rows(json_items *items, size_t max_cells, row_list *list, api_error *error) {
  if (max_cells && items->count > max_cells)
    return api_fail(error, API_TOO_MANY_CELLS,
                    "The grid has %zu rows, and the limit is %zu cells. Send a smaller one.", items->count,
                    max_cells);
  list->rows = arena_alloc(list->storage, items->count * sizeof *list->rows);
  if (!list->rows)
    return api_fail_memory(error);
  for (const cJSON *json; (json = json_next(items));) {
    text_row row = {0};
    if (!read_row(json, list, &row, error))
      return api_error_in_element(error, list->count);
    list->rows[list->count++] = row;
  }
  return true;
}

bool api_gather_grid(api_call *call, const api_field *field, arena *storage, written_grid *written,
                     api_error *error) {
  if (cJSON_IsString(field->json)) {
    *written = (written_grid){.source.text = json_text(field->json)};
    return true;
  }
  if (!cJSON_IsArray(field->json))
    return api_refuse_value(error, field, "an array of rows, or one string with a row on each line");
  row_list list = {.storage = storage};
  json_items items;
  json_items_open(&items, call->document, field->json);
  bool good = gather_rows(&items, call->request.limits->max_cells, &list, error);
  good = json_items_close(&items, error) && good;
  *written = (written_grid){{.rows = list.rows, .count = list.count, .by_cells = list.joined == list.count},
                            list.has_numbers};
  if (!good && api_code_status(error->code) == 422)
    api_blame(error, field);
  return good;
}

void api_refuse_written(const written_grid *written, const text_error *cause, api_error *error) {
  const grid_error *fault = &cause->fault;
  api_fail(error, api_code_of(fault->code), "%s", fault->detail);
  api_place_fault(cause, error);
  if (written->has_numbers && error->code == API_BAD_CHARACTER)
    error->code = API_INVALID_VALUE;
  /* A pointer goes as far into the grid as its form allows. The rooms of a drawing are not its elements. */
  if (fault->field || !written->source.rows || cause->of_rooms)
    return;
  if (written->source.by_cells && fault->column >= 0)
    api_error_in_element(error, (size_t)fault->column);
  if (fault->row >= 0)
    api_error_in_element(error, (size_t)fault->row);
}

bool api_read_written(api_call *call, const api_field *fields, const written_grid *written,
                      const text_options *options, maze **grid, api_error *error) {
  text_error cause;
  maze_status status = text_read_grid(&written->source, options, grid, &cause);
  if (status == MAZE_OK)
    return true;
  if (status != MAZE_BAD_INPUT)
    return api_fail_reading(call, status, error);
  api_refuse_written(written, &cause, error);
  api_explain_grid(call, &cause, error);
  return api_blame(error,
                   cause.fault.field ? api_legend_field(fields, cause.fault.field) : &fields[FIELD_GRID]);
}

bool api_read_grid(api_call *call, const api_field *fields, const text_options *options, maze **grid,
                   api_error *error) {
  const api_field *field = &fields[FIELD_GRID];
  if (!field->json)
    return api_require(field, kind_of(text_options_kind(options))->example, error);
  _Alignas(8) char first[1024];
  arena scratch = {.account = &call->account, .next = first, .room = sizeof first};
  written_grid written;
  bool good = api_gather_grid(call, field, &scratch, &written, error) &&
              api_read_written(call, fields, &written, options, grid, error);
  arena_free(&scratch);
  return good;
}
