/* POST /v1/verify: checks a walk, given as moves, as a path, or as both. */
#include "api/operations/verify.h"

#include "api/operations/solving.h"
#include "core/walk.h"

enum { FIELD_MOVES = SOLVING_FIELD_COUNT, FIELD_PATH, FIELD_COUNT };

typedef struct {
  api_problem problem;
  walk_cell *path;
  size_t path_cells;
  maze_verdict verdict;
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
  api_fail(error, API_INVALID, "invalid-value",
           "Entry %zu of \"path\" is not a cell. Give two whole numbers, as in [0,3].", index);
  api_error_in_element(error, index);
  return api_blame(error, field);
}

static bool read_path(api_call *call, const api_field *field, verify_state *state) {
  if (!cJSON_IsArray(field->json))
    return api_refuse_value(&call->error, field, "an array of [row,column] cells");
  json_items items;
  json_items_open(&items, call->document, field->json);
  state->path = api_allocate(call, items.count, sizeof *state->path);
  bool good = state->path;
  for (const cJSON *json; good && (json = json_next(&items)); state->path_cells++)
    good = read_cell(json, &state->path[state->path_cells]) ||
           refuse_cell(field, state->path_cells, &call->error);
  return json_items_close(&items, &call->error) && good;
}

/* Moves may be in either case, with white space anywhere. The checker names any other byte. */
static bool read_moves(api_call *call, const api_field *field, span *moves) {
  span typed = {NULL, 0};
  if (!api_read_text(field, &typed, &call->error))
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
static bool check_agreement(api_call *call, const api_field *field, const verify_state *state, span moves) {
  size_t step = 1;
  for (; step <= moves.size && step < state->path_cells; step++) {
    walk_cell move = walk_after((walk_cell){0, 0}, moves.bytes[step - 1]);
    const walk_cell *from = &state->path[step - 1], *to = &state->path[step];
    if ((int64_t)to->row - from->row != move.row || (int64_t)to->column - from->column != move.column)
      break;
  }
  if (step > moves.size && step == state->path_cells)
    return true;
  api_fail(&call->error, API_INVALID, "walks-disagree",
           "\"moves\" and \"path\" part at step %zu. Send only one of them, or make them the same walk.",
           step);
  if (step < state->path_cells)
    api_error_in_element(&call->error, step);
  return api_blame(&call->error, field);
}

static bool check_walk(api_call *call, const api_field *fields, verify_state *state) {
  const api_field *moves_field = &fields[FIELD_MOVES], *path_field = &fields[FIELD_PATH];
  const api_problem *problem = &state->problem;
  span moves = {NULL, 0};
  if (!read_moves(call, moves_field, &moves) ||
      (api_given(path_field) && !read_path(call, path_field, state)))
    return false;
  if (!moves.bytes && !state->path) {
    api_fail(&call->error, API_INVALID, "missing-field",
             "There is no walk to check. Add \"moves\", as in \"DDRRR\", or \"path\", as in [[0,0],[1,0]].");
    return call->json && api_blame(&call->error, moves_field);
  }
  /* The checker marks the cells that the walk has entered. */
  if (!account_charge(&call->account, (size_t)problem->grid->rows * (size_t)problem->grid->columns))
    return api_fail_memory(&call->error);
  size_t steps = moves.bytes ? moves.size : state->path_cells - (state->path_cells > 0);
  int32_t time = api_goal(fields) == SOLVE_DECIDE ? problem->time : (int32_t)steps;
  maze_status status = MAZE_OK;
  if (moves.bytes)
    status = walk_check_moves(problem->grid, time, moves.bytes, moves.size, &state->verdict);
  if (status == MAZE_BAD_INPUT) {
    api_fail(&call->error, API_INVALID, "bad-move", "%s", state->verdict.detail);
    return api_blame(&call->error, moves_field);
  }
  if (status == MAZE_OK && state->path) {
    if (moves.bytes && !check_agreement(call, path_field, state, moves))
      return false;
    status = walk_check_path(problem->grid, time, state->path, state->path_cells, &state->verdict);
  }
  return status == MAZE_OK || api_fail_status(&call->error, status);
}

/* Checking a walk takes less time than reading it, so it is done here, and there is no task to time out.
 * A solve's request can be sent again with its moves: "witness" has no effect, and with "find" any length
 * will do. */
static bool open_verify(api_call *call, void *opaque) {
  verify_state *state = opaque;
  api_field fields[FIELD_COUNT] = {SOLVING_FIELDS, {.name = "moves", .in_query = true}, {.name = "path"}};
  witness_form witness;
  if (!api_read_fields(call, fields, FIELD_COUNT) ||
      !solving_read_witness(&fields[FIELD_WITNESS], &witness, &call->error))
    return false;
  if (call->json)
    return api_read_problem(call, fields, &state->problem, &call->error) && check_walk(call, fields, state);
  text_options options;
  return api_read_options(call, fields, &options, &call->error) &&
         api_read_one_case(call, &options, &state->problem, &call->warning) &&
         check_walk(call, fields, state);
}

const maze_verdict *api_verify_result(const api_call *call) {
  return &((const verify_state *)call->state)->verdict;
}

static bool write_verify(api_call *call, void *opaque) {
  const verify_state *state = opaque;
  const maze_verdict *verdict = &state->verdict;
  bool valid = verdict->fault == MAZE_FAULT_NONE;
  json_writer *w = api_begin_reply(call);
  json_put_boolean(w, "valid", valid);
  json_put_integer(w, valid ? "steps" : "step", verdict->step);
  if (!valid) {
    json_put_string(w, "reason", maze_fault_name(verdict->fault));
    json_put_string(w, "detail", verdict->detail);
  }
  api_write_warnings(w, state->problem.grid, call->warning);
  json_close(w, '}');
  return true;
}

static void close_verify(void *opaque) {
  verify_state *state = opaque;
  maze_free(state->problem.grid);
}

const api_operation api_verify = {
    .state_size = sizeof(verify_state),
    .open = open_verify,
    .write = write_verify,
    .close = close_verify,
};
