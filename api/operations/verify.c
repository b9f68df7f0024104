/* POST /v1/verify: checks a walk, given as moves, as a path, or as both. */
#include "api/reply/entries.h"
#include "api/request/problem.h"

enum { FIELD_MOVES = PROBLEM_FIELD_COUNT, FIELD_PATH, FIELD_COUNT };

typedef struct {
  walk_cell *path;
  size_t path_cells;
} verify_state;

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

static bool read_path(api_call *call, const api_field *field, verify_state *state, api_error *error) {
  if (!cJSON_IsArray(field->json))
    return api_refuse_value(error, field, "an array of [row,column] cells");
  json_items items;
  json_items_open(&items, call->document, field->json);
  state->path = api_allocate(call, items.count, sizeof *state->path);
  bool good = state->path;
  for (const cJSON *json; good && (json = json_next(&items)); state->path_cells++)
    good = read_cell(json, &state->path[state->path_cells]) || refuse_cell(field, state->path_cells, error);
  return json_items_close(&items, error) && good;
}

/* Moves may be in either case, with white space anywhere. The checker names any other byte. */
static bool read_moves(api_call *call, const api_field *field, span *moves, api_error *error) {
  span typed = {NULL, 0};
  if (!api_read_text(field, &typed, error))
    return false;
  if (!typed.bytes)
    return true;
  char *letters = api_allocate(call, typed.size + 1, 1);
  if (!letters)
    return false;
  *moves = (span){letters, 0};
  for (size_t i = 0; i < typed.size; i++) {
    char c = typed.bytes[i];
    if (c != ' ' && c != '\t' && c != '\r' && c != '\n')
      letters[moves->size++] = (char)(c == 'u' || c == 'd' || c == 'l' || c == 'r' ? c - 'a' + 'A' : c);
  }
  return true;
}

/* Compares steps, not places: a path from the wrong start is a fault of the walk, not of the request. */
static bool check_agreement(const api_field *field, const verify_state *state, span moves, api_error *error) {
  size_t step = 1;
  for (; step <= moves.size && step < state->path_cells; step++) {
    walk_cell move = walk_after((walk_cell){0, 0}, moves.bytes[step - 1]);
    const walk_cell *from = &state->path[step - 1], *to = &state->path[step];
    if ((int64_t)to->row - from->row != move.row || (int64_t)to->column - from->column != move.column)
      break;
  }
  if (step > moves.size && step == state->path_cells)
    return true;
  api_fail(error, API_WALKS_DISAGREE,
           "\"moves\" and \"path\" part at step %zu. Send only one of them, or make them the same walk.",
           step);
  if (step < state->path_cells)
    api_error_in_element(error, step);
  return api_blame(error, field);
}

static bool check_walk(api_call *call, const api_field *fields, api_entry *entry, api_error *error) {
  verify_state *state = &(verify_state){0};
  maze_verdict *verdict = api_allocate(call, 1, sizeof *verdict);
  if (!verdict)
    return api_fail_memory(error);
  entry->verdict = verdict;
  const api_field *moves_field = &fields[FIELD_MOVES], *path_field = &fields[FIELD_PATH];
  const api_problem *problem = &entry->problem;
  span moves = {NULL, 0};
  if (!read_moves(call, moves_field, &moves, error) ||
      (api_given(path_field) && !read_path(call, path_field, state, error)))
    return false;
  if (!moves.bytes && !state->path) {
    api_fail(error, API_MISSING_FIELD,
             "There is no walk to check. Add \"moves\", as in \"DDRRR\", or \"path\", as in [[0,0],[1,0]].");
    return call->json && api_blame(error, moves_field);
  }
  /* The checker marks the cells that the walk has entered. */
  if (!account_charge(&call->account, (size_t)problem->grid->rows * (size_t)problem->grid->columns))
    return api_fail_memory(error);
  size_t steps = moves.bytes ? moves.size : state->path_cells - (state->path_cells > 0);
  int32_t time = problem->goal == SOLVE_DECIDE ? problem->time : (int32_t)steps;
  maze_status status = MAZE_OK;
  if (moves.bytes)
    status = walk_check_moves(problem->grid, time, moves.bytes, moves.size, verdict);
  if (status == MAZE_BAD_INPUT) {
    api_fail(error, API_BAD_MOVE, "%s", verdict->detail);
    return api_blame(error, moves_field);
  }
  if (status == MAZE_OK && state->path) {
    if (moves.bytes && !check_agreement(path_field, state, moves, error))
      return false;
    status = walk_check_path(problem->grid, time, state->path, state->path_cells, verdict);
  }
  return status == MAZE_OK || api_fail_status(error, status);
}

/* Checking a walk takes less time than reading it, so it is done here, and there is no task to time out.
 * A solve's request can be sent again with its moves: "witness" has no effect, and with "find" any length
 * will do. */
static bool open_verify(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.json = JSON_ONE, .text = TEXT_ONE_CASE, .complete = check_walk};
  api_field fields[] = {PROBLEM_FIELDS, {.name = "moves", .in_query = true}, {.name = "path"}};
  return api_read_problems(call, &rules, fields, FIELD_COUNT);
}

static span write_verdict(const api_call *call, const api_entry *entry, json_writer *w) {
  (void)call;
  const maze_verdict *verdict = entry->verdict;
  bool valid = verdict->fault == MAZE_FAULT_NONE;
  json_put_boolean(w, "valid", valid);
  json_put_integer(w, valid ? "steps" : "step", verdict->step);
  if (!valid) {
    json_put_string(w, "reason", maze_fault_name(verdict->fault));
    json_put_string(w, "detail", verdict->detail);
  }
  return (span){0};
}

const api_operation api_verify = {.open = open_verify, .write = entries_write, .write_entry = write_verdict};
