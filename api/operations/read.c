/* POST /v1/read: whatever solve or batch takes, given back unsolved in plain rows. */
#include "api/operations/solve.h"
#include "api/operations/solving.h"
#include "api/reply/plain_problem.h"

#include <stdio.h>

static bool open_read(api_call *call, void *state) {
  call->needs_no_time = true;
  bool opened = api_solve_or_batch.open(call, state);
  call->task_count = 0;
  return opened;
}

/* They stand at the top, since each problem must be fit to send on as it is. */
static void write_warnings(json_writer *w, const api_results *results, const char *text_warning) {
  size_t count = 0;
  for (size_t i = 0; i <= results->count; i++) {
    char own[MAZE_DETAIL_SIZE], numbered[MAZE_DETAIL_SIZE + 32];
    const char *warning = i == results->count ? text_warning : NULL;
    if (i < results->count && results->items[i].problem.grid &&
        grid_warning(results->items[i].problem.grid, own)) {
      snprintf(numbered, sizeof numbered, "Problem %zu: %s", i + 1, own);
      warning = results->count > 1 ? numbered : own;
    }
    if (warning && count++ == 0) {
      json_key(w, "warnings");
      json_open(w, '[');
    }
    if (warning)
      json_string(w, warning);
  }
  if (count)
    json_close(w, ']');
}

static bool write_read(api_call *call, void *state) {
  const api_results *results = &((const solving *)state)->results;
  json_writer *w = api_begin_reply(call);
  json_key(w, "problems");
  json_open(w, '[');
  for (const api_result *entry = results->items; entry < results->items + results->count; entry++) {
    json_open(w, '{');
    if (entry->problem.grid) {
      api_put_id(w, entry->id);
      api_write_plain_problem(w, &entry->problem);
    } else {
      result_write_line(call, entry, w);
      call->reply.refused_problems++;
    }
    json_close(w, '}');
  }
  json_close(w, ']');
  write_warnings(w, results, call->warning);
  json_close(w, '}');
  return true;
}

const api_operation api_read = {
    .state_size = sizeof(solving),
    .open = open_read,
    .write = write_read,
    .close = solving_close,
};
