/* Results as JSON. When a reply would pass its limit, paths go to the first results that there is room for.
 */
#include "api/reply/results.h"

#include "core/walk.h"

static size_t digits(int32_t value) {
  size_t count = 1;
  while (value /= 10)
    count++;
  return count;
}

/* No less than write_path takes. */
static size_t path_size(const maze *grid, int32_t steps) {
  size_t cell = digits(grid->rows - 1) + digits(grid->columns - 1) + strlen("[,],");
  return strlen(",\"path\":[]") + cell * ((size_t)steps + 1);
}

static void write_path(json_writer *w, const maze *grid, span moves) {
  walk_cell at = {grid->start / grid->columns, grid->start % grid->columns};
  json_key(w, "path");
  json_open(w, '[');
  json_pair(w, at.row, at.column);
  for (size_t i = 0; i < moves.size && w->state == JSON_WRITER_OK; i++) {
    at = walk_after(at, moves.bytes[i]);
    json_pair(w, at.row, at.column);
  }
  json_close(w, ']');
}

/* Gives a warning, or NULL. */
static const char *write_witness(json_writer *w, const api_result *result, size_t *path_room) {
  span moves = {result->moves, (size_t)result->steps};
  json_put_integer(w, "steps", result->steps);
  json_put_span(w, "moves", moves);
  if (result->witness != WITNESS_PATH)
    return NULL;
  size_t size = path_size(result->problem.grid, result->steps);
  if (size > *path_room)
    return "The path is left out to keep the reply within its size limit; follow the moves instead.";
  *path_room -= size;
  write_path(w, result->problem.grid, moves);
  return NULL;
}

const char *result_reason(const api_result *result) {
  return api_reason_name(result->reason ? result->reason : MAZE_REASON_TIMEOUT);
}

const char *result_detail(const api_result *result) {
  return result->detail ? result->detail
                        : "The time ran out before this problem had its turn. Raise timeout_ms, or try again "
                          "when the service is less busy.";
}

static void write_reason(json_writer *w, const api_result *result) {
  json_put_string(w, "reason", result_reason(result));
  json_put_string(w, "detail", result_detail(result));
  if (result->answer == MAZE_UNKNOWN && result->longest_found >= 0)
    json_put_integer(w, "longest_found", result->longest_found);
  if (result->answer == MAZE_UNKNOWN && result->bound >= 0)
    json_put_integer(w, "upper_bound", result->bound);
}

static void write_answer(json_writer *w, const api_result *result, size_t *path_room) {
  const char *warning = NULL;
  json_put_string(w, "kind", maze_kind_name(result->problem.grid->kind));
  json_put_string(w, "answer", maze_answer_name(result->answer));
  if (result->answer != MAZE_YES)
    write_reason(w, result);
  else if (result->witness)
    warning = write_witness(w, result, path_room);
  api_write_warnings(w, result->problem.grid, warning);
}

static void write_refusal(json_writer *w, const api_result *result) {
  json_key(w, "error");
  json_open(w, '{');
  if (result->problem.grid) {
    api_error error;
    api_fail_status(&error, result->status);
    api_write_error(w, &error);
  } else {
    json_encoded(w, result->refusal);
  }
  json_close(w, '}');
}

static void write_results(json_writer *w, const api_results *results, size_t *path_room) {
  json_key(w, "results");
  json_open(w, '[');
  for (size_t i = 0; i < results->count && w->state == JSON_WRITER_OK; i++) {
    const api_result *result = &results->items[i];
    json_open(w, '{');
    if (result->id.bytes)
      json_put_span(w, "id", result->id);
    if (result_is_error(result))
      write_refusal(w, result);
    else
      write_answer(w, result, path_room);
    json_close(w, '}');
  }
  json_close(w, ']');
  api_write_warnings(w, NULL, results->warning);
}

static void write_reply(api_call *call, const api_results *results, bool as_list, size_t path_room) {
  json_writer_rewind(&call->out);
  json_writer *w = api_begin_reply(call);
  if (as_list)
    write_results(w, results, &path_room);
  else
    write_answer(w, &results->items[0], &path_room);
  json_raw(w, "}\n", 2);
}

void results_write_json(api_call *call, const api_results *results, bool as_list) {
  const json_writer *w = &call->out;
  write_reply(call, results, as_list, SIZE_MAX);
  if (w->state != JSON_WRITER_PAST_LIMIT)
    return;
  write_reply(call, results, as_list, 0); /* to measure all but the paths */
  if (w->state == JSON_WRITER_OK && results->count > 1)
    write_reply(call, results, as_list, w->limit - w->size);
}
