/* Results as JSON. In a reply that would pass its limit, the first results keep their paths. */
#include "api/reply/results.h"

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
  if (result->cell_count) {
    json_key(w, "cells");
    json_open(w, '[');
    for (size_t i = 0; i < result->cell_count; i++)
      json_pair(w, result->cells[i].row, result->cells[i].column);
    json_close(w, ']');
  }
  if (result->answer == MAZE_UNKNOWN && result->longest_found >= 0)
    json_put_integer(w, "longest_found", result->longest_found);
  if (result->answer == MAZE_UNKNOWN && result->bound >= 0)
    json_put_integer(w, result_bound_name(result->problem.goal), result->bound);
}

/* A path comes last and is only begun. It takes its size from `path_room`, or is left out. */
static reply_path write_answer(json_writer *w, const api_result *result, size_t *path_room) {
  const maze *grid = result->problem.grid;
  bool yes = result->answer == MAZE_YES, found = yes && result->problem.goal != SOLVE_DECIDE;
  span moves = {result->moves, (size_t)result->steps};
  json_put_string(w, "kind", maze_kind_name(result->kind));
  json_put_string(w, "answer", maze_answer_name(result->answer));
  if (found || (yes && result->witness))
    json_put_integer(w, "steps", result->steps);
  if (found) {
    json_put_boolean(w, "optimal", result_is_proved(result));
    json_put_integer(w, result_bound_name(result->problem.goal), result->bound);
  }
  if (!yes || result->reason)
    write_reason(w, result);
  if (yes && result->witness)
    json_put_span(w, "moves", moves);
  size_t size = yes && result->witness == WITNESS_PATH ? path_size(grid, moves.size) : 0;
  api_write_warnings(
      w, grid,
      size > *path_room
          ? "The path is left out to keep the reply within its size limit; follow the moves instead."
          : NULL);
  if (!size || size > *path_room)
    return (reply_path){0};
  *path_room -= size;
  return path_begin(w, grid, moves);
}

static void write_error(const api_call *call, json_writer *w, const api_result *result) {
  if (result->refusal.bytes) {
    json_key(w, "error");
    json_open(w, '{');
    json_encoded(w, result->refusal);
    json_close(w, '}');
    return;
  }
  api_error error;
  if (result->status == MAZE_OK)
    api_fail_reply_size(&error, call->request.limits->max_reply_bytes);
  else
    api_fail_status(&error, result->status);
  api_put_error(w, &error);
}

static reply_path write_members(const api_call *call, json_writer *w, const api_result *result,
                                size_t *path_room) {
  bool moves_dropped = result->answer == MAZE_YES && result->witness && !result->moves;
  api_put_id(w, result->id);
  if (!result_is_error(result) && !moves_dropped)
    return write_answer(w, result, path_room);
  write_error(call, w, result);
  return (reply_path){0};
}

reply_path result_write_line(const api_call *call, const api_result *result, json_writer *w) {
  size_t limit = call->request.limits->max_reply_bytes, path_room = limit ? limit : SIZE_MAX;
  return write_members(call, w, result, &path_room);
}

/* Into an object that is open, which it closes. */
static void write_result(api_call *call, const api_result *result, size_t *path_room) {
  reply_path path = write_members(call, &call->out, result, path_room);
  if (path_is_open(&path))
    path_continue(&call->out, &path, SIZE_MAX);
  json_close(&call->out, '}');
}

static void write_reply(api_call *call, const api_results *results, size_t path_room) {
  json_writer_rewind(&call->out);
  json_writer *w = api_begin_reply(call);
  if (call->is_list) {
    json_key(w, "results");
    json_open(w, '[');
    for (size_t i = 0; i < results->count && w->state == JSON_WRITER_OK; i++) {
      json_open(w, '{');
      write_result(call, &results->items[i], &path_room);
    }
    json_close(w, ']');
    api_write_warnings(w, NULL, call->warning);
    json_close(w, '}');
  } else {
    write_result(call, &results->items[0], &path_room);
  }
  json_raw(w, "\n", 1);
}

void results_write_json(api_call *call, const api_results *results) {
  const json_writer *w = &call->out;
  write_reply(call, results, SIZE_MAX);
  if (w->state != JSON_WRITER_PAST_LIMIT)
    return;
  write_reply(call, results, 0); /* to measure all but the paths */
  if (w->state == JSON_WRITER_OK && results->count > 1)
    write_reply(call, results, w->limit - w->size);
}

void results_write_json_lines(api_call *call, const api_results *results) {
  size_t path_room = SIZE_MAX;
  call->reply.content_type = "application/x-ndjson";
  for (size_t i = 0; i < results->count; i++) {
    json_open(&call->out, '{');
    write_result(call, &results->items[i], &path_room);
    json_raw(&call->out, "\n", 1);
  }
}
