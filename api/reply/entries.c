#include "api/reply/entries.h"

reply_path entry_write(const api_call *call, const api_entry *entry, json_writer *w, path_room *room) {
  enum { AROUND_AN_ENTRY = 160 }; /* its index, and the warning below */
  size_t began = w->size;
  api_put_id(w, entry->problem.id);
  if (entry->error) {
    api_put_error(w, entry->error);
    return (reply_path){0};
  }
  const api_problem *problem = &entry->problem;
  entry_rest rest = call->operation->write_entry(call, entry, w);
  span moves = rest.path;
  size_t size = moves.bytes ? path_size(problem, moves.size) : 0;
  size_t kept_back = room->entries_to_come * (w->size - began + AROUND_AN_ENTRY);
  bool fits = !size || size + kept_back <= room->bytes;

  const char *warnings[4];
  size_t count = 0;
  if (problem->warning)
    warnings[count++] = problem->warning;
  if (call->shape == SHAPE_ONE && call->result.warning)
    warnings[count++] = call->result.warning;
  if (rest.warning)
    warnings[count++] = rest.warning;
  if (!fits)
    warnings[count++] =
        "The path is left out to keep the reply within its size limit; follow the moves instead.";
  api_put_warnings(w, warnings, count);
  if (!size || !fits)
    return (reply_path){0};
  room->bytes -= size;
  return path_begin(w, problem, moves);
}

/* Into an object that is open, which it closes. */
static void write_whole(api_call *call, const api_entry *entry, path_room *room) {
  reply_path path = entry_write(call, entry, &call->out, room);
  if (path_is_open(&path))
    path_continue(&call->out, &path, SIZE_MAX);
  json_close(&call->out, '}');
}

static void write_reply(api_call *call, size_t path_bytes) {
  const api_result *result = &call->result;
  path_room room = {.bytes = path_bytes};
  json_writer_rewind(&call->out);
  json_writer *w = api_begin_reply(call);
  if (call->shape == SHAPE_ONE) {
    write_whole(call, result->entries, &room);
  } else {
    json_key(w, "results");
    json_open(w, '[');
    for (size_t i = 0; i < result->entry_count && w->state == JSON_WRITER_OK; i++) {
      json_open(w, '{');
      write_whole(call, &result->entries[i], &room);
    }
    json_close(w, ']');
    api_put_warnings(w, &result->warning, result->warning != NULL);
    json_close(w, '}');
  }
  json_raw(w, "\n", 1);
}

void entries_write_lines(api_call *call) {
  path_room room = {.bytes = SIZE_MAX};
  call->reply.content_type = "application/x-ndjson";
  for (size_t i = 0; i < call->result.entry_count; i++) {
    json_open(&call->out, '{');
    write_whole(call, &call->result.entries[i], &room);
    json_raw(&call->out, "\n", 1);
  }
}

bool entries_write(api_call *call, void *state) {
  (void)state;
  const json_writer *w = &call->out;
  /* A command is a filter, so it answers lines with lines. */
  if (call->shape == SHAPE_LINES && call->request.spelling == API_FLAGS) {
    entries_write_lines(call);
    return true;
  }
  write_reply(call, SIZE_MAX);
  if (w->state != JSON_WRITER_PAST_LIMIT)
    return true;
  write_reply(call, 0); /* to measure all but the paths */
  if (w->state == JSON_WRITER_OK && call->result.entry_count > 1)
    write_reply(call, w->limit - w->size);
  return true;
}
