#include "tests/support/api_driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARAMETERS = 16 };

typedef struct {
  ptrdiff_t held, limit;
} memory_pool;

static bool reserve(void *context, ptrdiff_t bytes) {
  memory_pool *pool = context;
  if (pool->limit && pool->held + bytes > pool->limit)
    return false;
  pool->held += bytes;
  return true;
}

static size_t split_query(char *query, api_parameter *parameters) {
  size_t count = 0;
  for (char *next; query && *query && count < MAX_PARAMETERS; query = next) {
    next = strchr(query, '&');
    if (next)
      *next++ = '\0';
    char *value = strchr(query, '=');
    if (value)
      *value++ = '\0';
    parameters[count++] = (api_parameter){query, value};
  }
  return count;
}

/* Passes on what is ready. True at the stream's end. */
static bool pull(api_call *call, const api_drive *drive) {
  api_lines lines = api_stream_progress(call, 0);
  do {
    drive->on_lines(lines);
    if (lines.last)
      return true;
    lines = api_stream_read(call);
  } while (lines.size);
  return false;
}

/* True if a stream ended meanwhile. */
static bool run_tasks(api_call *call, const api_drive *drive) {
  maze_limits first = {.memory_bytes = drive->solver.memory_bytes, .work = drive->first_work};
  /* Backwards, since nothing may depend on their order. */
  for (size_t task = api_plan_of(call).task_count; task-- > 0;) {
    if (!drive->first_work || !api_run_task(call, task, &first, NULL))
      api_run_task(call, task, &drive->solver, NULL);
    api_settle(call, task);
    if (drive->on_lines && pull(call, drive))
      return true;
  }
  return false;
}

api_reply drive_to_reply(api_call *call) {
  api_reply reply;
  api_finish(call);
  api_encode(call, &reply);
  api_close(call);
  return reply;
}

static void finish(api_call *call, api_drive drive, api_reply *reply) {
  if (drive.on_lines && !api_stream_open(call))
    drive.on_lines = NULL;
  bool ended = !drive.skip_tasks && run_tasks(call, &drive);
  const api_result *result = api_finish(call);
  if (drive.on_lines && !ended)
    pull(call, &drive);
  if (drive.on_lines && !result->error)
    *reply = (api_reply){.status = 200, .body = ""};
  else
    api_encode(call, reply);
  if (drive.tally)
    *drive.tally = result->tally;
  api_close(call);
}

api_reply drive_api(api_drive drive) {
  char query[256];
  snprintf(query, sizeof query, "%s", drive.query ? drive.query : "");
  api_parameter parameters[MAX_PARAMETERS];
  memory_pool pool = {.limit = (ptrdiff_t)drive.pool_bytes};
  api_request request = {
      .body = drive.body,
      .body_size = drive.body_size || !drive.body ? drive.body_size : strlen(drive.body),
      .parameters = parameters,
      .parameter_count = split_query(query, parameters),
      .limits = drive.limits ? drive.limits : &api_default_limits,
      .reserve_memory = reserve,
      .context = &pool,
  };
  api_init();
  api_reply reply;
  api_call *call = api_open(api_find(drive.operation), &request);
  if (call)
    finish(call, drive, &reply);
  else
    api_error_reply(&reply, API_OUT_OF_MEMORY, "The call could not be opened.");
  if (pool.held) {
    fprintf(stderr, "%s kept %td bytes of the pool\n", drive.operation, pool.held);
    abort();
  }
  return reply;
}
