/* Reads "grid" in its three forms: rows as strings, rows as arrays of cells, or one string of lines. */
#include "api/request/problem.h"

#include "core/kinds.h"

/* Beside its cells, with malloc's own share. */
enum { BYTES_A_GRID = 48 };

/* Where the rows of one grid are gathered. */
typedef struct {
  arena scratch;
  grid_row *rows;
  size_t count, bytes;
  size_t joined; /* how many of the rows came as arrays */
} row_list;

static bool refuse_cell(const cJSON *cell, size_t row, size_t column, api_error *error) {
  if (cJSON_IsString(cell))
    api_fail(error, API_INVALID, "bad-character",
             "The cell at [%zu,%zu] is \"%s\". Give each cell as one character, such as \".\" or \"X\".", row,
             column, api_excerpt_of(json_text(cell)).text);
  else
    api_fail(error, API_INVALID, "invalid-value",
             "The cell at [%zu,%zu] is %s. Give each cell as a string: \".\" for floor, \"X\" for a wall.",
             row, column, json_type_name(cell));
  error->cell_row = (int32_t)row;
  error->cell_column = (int32_t)column;
  return api_error_in_element(error, column);
}

static bool join_cells(const cJSON *cells, row_list *list, grid_row *row, api_error *error) {
  char *letters = arena_alloc(&list->scratch, (size_t)cJSON_GetArraySize(cells));
  if (!letters)
    return api_fail_memory(error);
  size_t size = 0;
  for (const cJSON *cell = cells->child; cell; cell = cell->next) {
    span text = cJSON_IsString(cell) ? json_text(cell) : (span){NULL, 0};
    /* A line break would pass as the end of the row, so control characters stop here. */
    if (text.size != 1 || text.bytes[0] < ' ')
      return refuse_cell(cell, list->count, size, error);
    letters[size++] = text.bytes[0];
  }
  *row = (grid_row){letters, size};
  list->joined++;
  return true;
}

static bool copy_text(span text, row_list *list, grid_row *row, api_error *error) {
  char *letters = arena_alloc(&list->scratch, text.size);
  if (!letters)
    return api_fail_memory(error);
  *row = (grid_row){memcpy(letters, text.bytes, text.size), text.size};
  return true;
}

static bool read_row(const cJSON *json, row_list *list, grid_row *row, api_error *error) {
  if (cJSON_IsString(json))
    return copy_text(json_text(json), list, row, error);
  if (cJSON_IsArray(json))
    return join_cells(json, list, row, error);
  return api_fail(error, API_INVALID, "invalid-value",
                  "Row %zu is %s. Give each row as a string, such as \"S.X.\".", list->count,
                  json_type_name(json));
}

static bool gather_rows(json_items *items, size_t max_cells, row_list *list, api_error *error) {
  if (max_cells && items->count > max_cells)
    return api_fail(error, API_INVALID, "too-many-cells",
                    "The grid has %zu rows, and the limit is %zu cells. Send a smaller one.", items->count,
                    max_cells);
  list->rows = arena_alloc(&list->scratch, items->count * sizeof *list->rows);
  if (!list->rows)
    return api_fail_memory(error);
  for (const cJSON *json; (json = json_next(items));) {
    grid_row row = {NULL, 0};
    if (!read_row(json, list, &row, error))
      return api_error_in_element(error, list->count);
    list->rows[list->count++] = row;
    list->bytes += row.size;
  }
  return true;
}

/* How far a pointer can go into a grid. */
typedef enum { TO_THE_GRID, TO_A_ROW, TO_A_CELL } pointer_depth;

static bool refuse_grid(maze_status status, const maze_error *cause, pointer_depth depth, api_error *error) {
  if (status != MAZE_BAD_INPUT)
    return api_fail_status(error, status);
  api_fail(error, API_INVALID, cause->code, "%s", cause->detail);
  error->cell_row = cause->row;
  error->cell_column = cause->column;
  if (depth >= TO_A_CELL && cause->column >= 0)
    api_error_in_element(error, (size_t)cause->column);
  if (depth >= TO_A_ROW && cause->row >= 0)
    api_error_in_element(error, (size_t)cause->row);
  return false;
}

static bool read_array(api_call *call, const cJSON *json, maze_kind kind, maze **grid, api_error *error) {
  _Alignas(8) char first[1024];
  row_list list = {.scratch = {.account = &call->account, .next = first, .room = sizeof first}};
  size_t max_cells = call->request.limits->max_cells;
  json_items items;
  json_items_open(&items, call->document, json);
  bool good = gather_rows(&items, max_cells, &list, error);
  good = json_items_close(&items, error) && good &&
         (account_charge(&call->account, list.bytes + BYTES_A_GRID) || api_fail_memory(error));
  if (good) {
    maze_error cause;
    maze_status status = grid_from_rows(kind, list.rows, list.count, max_cells, grid, &cause);
    good = status == MAZE_OK ||
           refuse_grid(status, &cause, list.joined == list.count ? TO_A_CELL : TO_A_ROW, error);
  }
  arena_free(&list.scratch);
  return good;
}

static bool read_string(api_call *call, const cJSON *json, maze_kind kind, maze **grid, api_error *error) {
  span text = json_text(json);
  if (!account_charge(&call->account, text.size + BYTES_A_GRID))
    return api_fail_memory(error);
  maze_error cause;
  maze_status status =
      text_read_grid(kind, text.bytes, text.size, call->request.limits->max_cells, grid, &cause);
  return status == MAZE_OK || refuse_grid(status, &cause, TO_THE_GRID, error);
}

bool api_read_grid(api_call *call, const api_field *field, maze_kind kind, maze **grid, api_error *error) {
  const cJSON *json = field->json;
  if (!api_require(field, kind_of(kind)->example, error))
    return false;
  if (!cJSON_IsArray(json) && !cJSON_IsString(json))
    return api_refuse_value(error, field, "an array of rows, or one string with a row on each line");
  return (cJSON_IsArray(json) ? read_array : read_string)(call, json, kind, grid, error) ||
         api_blame(error, field);
}
