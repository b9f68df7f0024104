/* POST /v1/read: whatever solve or batch takes, given back unsolved in plain rows. */
#include "api/operations/solving.h"
#include "api/reply/plain_problem.h"
#include "api/reply/reply.h"

#include <stdio.h>

static bool open_read(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.time = TIME_OPTIONAL};
  return api_read_problems(call, &rules, (api_field[]){SOLVE_FIELDS}, SOLVE_FIELD_COUNT);
}

static void add_warning(json_writer *w, size_t *count, const char *sentence) {
  if ((*count)++ == 0) {
    json_key(w, "warnings");
    json_open(w, '[');
  }
  json_string(w, sentence);
}

/* They stand at the top, since each problem must be fit to send on as it is. */
static void write_warnings(json_writer *w, const api_result *result) {
  size_t count = 0;
  for (size_t i = 0; i < result->entry_count; i++) {
    const char *own = result->entries[i].problem.warning;
    char numbered[MAZE_DETAIL_SIZE + 32];
    if (!own)
      continue;
    snprintf(numbered, sizeof numbered, "Problem %zu: %s", i + 1, own);
    add_warning(w, &count, result->entry_count > 1 ? numbered : own);
  }
  if (result->warning)
    add_warning(w, &count, result->warning);
  if (count)
    json_close(w, ']');
}

static bool write_read(api_call *call, void *state) {
  (void)state;
  const api_result *result = &call->result;
  json_writer *w = api_begin_reply(call);
  json_key(w, "problems");
  json_open(w, '[');
  for (size_t at = 0; at < result->entry_count; at++) {
    const api_entry *entry = &result->entries[at];
    json_open(w, '{');
    api_put_id(w, entry->problem.id);
    if (entry->error)
      api_put_error(w, entry->error);
    else
      api_write_plain_problem(w, &entry->problem);
    json_close(w, '}');
  }
  json_close(w, ']');
  write_warnings(w, result);
  json_close(w, '}');
  return true;
}

const api_operation api_read = {.open = open_read, .write = write_read};
