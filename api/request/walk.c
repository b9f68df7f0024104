#include "api/request/walk.h"

/* A coordinate too large for the checker is outside the grid all the same. */
static bool read_coordinate(const cJSON *json, int32_t *coordinate) {
  int64_t value;
  if (!json || !api_json_integer(json, &value))
    return false;
  *coordinate = value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : (int32_t)value;
  return true;
}

static bool read_cell(const cJSON *json, walk_cell *cell) {
  return cJSON_IsArray(json) && read_coordinate(json->child, &cell->row) &&
         read_coordinate(json->child->next, &cell->column) && !json->child->next->next;
}

static bool refuse_cell(const api_field *field, size_t index, api_error *error) {
  api_fail(error, API_INVALID_VALUE,
           "Entry %zu of \"path\" is not a cell. Give two whole numbers, as in [0,3].", index);
  api_error_in_element(error, index);
  return api_blame(error, field);
}

static bool read_path(api_call *call, const api_field *field, api_walk *walk, api_error *error) {
  if (!cJSON_IsArray(field->json))
    return api_refuse_value(error, field, "an array of [row,column] cells");
  json_items items;
  json_items_open(&items, call->document, field->json);
  walk->path = api_allocate(call, items.count, sizeof *walk->path);
  bool good = walk->path;
  if (!good)
    api_fail_memory(error);
  for (const cJSON *json; good && (json = json_next(&items)); walk->path_cells++)
    good = read_cell(json, &walk->path[walk->path_cells]) || refuse_cell(field, walk->path_cells, error);
  return json_items_close(&items, error) && good;
}

/* A file may be a line of `mazed solve --witness`, such as "YES 4 LRRR". */
static void skip_answer(span *text) {
  if (!span_begins(*text, "YES"))
    return;
  span_take(text, strlen("YES"));
  span_take(text, strspn(text->bytes, " .0123456789"));
}

/* Moves may be in either case, with white space anywhere. */
static bool read_moves(api_call *call, const api_field *field, span *moves, api_error *error) {
  span typed;
  if (!api_read_file(call, field, &typed, error))
    return false;
  if (field->file && !field->json)
    skip_answer(&typed);
  char *letters = (char *)typed.bytes; /* the call's own copy */
  *moves = (span){letters, 0};
  for (size_t i = 0; i < typed.size; i++) {
    char c = letters[i];
    if (c == 'u' || c == 'd' || c == 'l' || c == 'r')
      c = (char)(c - 'a' + 'A');
    if (c != ' ' && c != '\t' && c != '\r' && c != '\n')
      letters[moves->size++] = c;
  }
  maze_verdict verdict;
  if (walk_is_spelled_right(moves->bytes, moves->size, &verdict))
    return true;
  api_fail(error, API_BAD_MOVE, "%s", verdict.detail);
  return api_blame(error, field);
}

/* Compares steps, not places: a path from the wrong start is a fault of the walk, not of the request. */
static bool check_agreement(const api_field *field, const api_walk *walk, api_error *error) {
  span moves = walk->moves;
  size_t step = 1;
  for (; step <= moves.size && step < walk->path_cells; step++) {
    walk_cell move = walk_after((walk_cell){0, 0}, moves.bytes[step - 1]);
    const walk_cell *from = &walk->path[step - 1], *to = &walk->path[step];
    if ((int64_t)to->row - from->row != move.row || (int64_t)to->column - from->column != move.column)
      break;
  }
  if (step > moves.size && step == walk->path_cells)
    return true;
  api_fail(error, API_WALKS_DISAGREE,
           "\"moves\" and \"path\" part at step %zu. Send only one of them, or make them the same walk.",
           step);
  if (step < walk->path_cells)
    api_error_in_element(error, step);
  return api_blame(error, field);
}

bool api_read_walk(api_call *call, const api_field *moves, const api_field *path, api_walk *walk,
                   api_error *error) {
  *walk = (api_walk){0};
  if (api_given(moves) && !read_moves(call, moves, &walk->moves, error))
    return false;
  if (!path || !api_given(path))
    return true;
  return read_path(call, path, walk, error) && (!walk->moves.bytes || check_agreement(path, walk, error));
}

maze_status api_check_walk(const api_problem *problem, const maze *grid, const api_walk *walk,
                           maze_verdict *verdict) {
  size_t steps = walk->path ? walk->path_cells - (walk->path_cells > 0) : walk->moves.size;
  int32_t time = problem->goal == SOLVE_DECIDE ? problem->time : (int32_t)steps;
  if (walk->path)
    return walk_check_path(grid, time, walk->path, walk->path_cells, verdict);
  return walk_check_moves(grid, time, walk->moves.bytes, walk->moves.size, verdict);
}
