/* POST /v1/times: every time at which an exact-time maze can be left. */
#include "api/request/problem.h"

typedef struct {
  api_problem problem;
  const char *warning;
  bool ran;
  maze_status status;
  maze_time_list times;
} times_state;

static bool open_times(api_call *call, void *opaque) {
  times_state *state = opaque;
  api_field fields[PROBLEM_FIELD_COUNT] = {PROBLEM_FIELDS};
  fields[FIELD_TIME] =
      (api_field){.name = "time",
                  .misplaced = "This route lists every time that works: ask /v1/solve about a single one."};
  text_options options;
  if (!api_read_fields(call, fields, PROBLEM_FIELD_COUNT) ||
      !api_read_options(call, fields, &options, &call->error))
    return false;
  if (options.has_kind && options.kind != MAZE_EXACT_TIME)
    return api_refuse_value(&call->error, &fields[FIELD_KIND], "\"exact-time\" on this route");
  if (call->json)
    return api_read_grid(call, &fields[FIELD_GRID], MAZE_EXACT_TIME, &state->problem.grid, &call->error);
  options.kind = MAZE_EXACT_TIME;
  options.has_kind = options.time_optional = true;
  return api_read_one_case(call, &options, &state->problem, &state->warning);
}

static size_t count_undecided(const maze_time_list *times) {
  size_t count = 0;
  for (size_t i = 0; i < times->undecided_count; i++)
    count += (size_t)(times->undecided[i].last - times->undecided[i].first) / 2 + 1;
  return count;
}

static bool run_times(const api_call *call, void *opaque, size_t task, const maze_limits *limits) {
  (void)call, (void)task;
  times_state *state = opaque;
  maze_time_list found = {0};
  state->status = maze_times(state->problem.grid, limits, &found);
  if (state->status != MAZE_OK)
    return true;
  maze_reason reason = found.reason;
  if (state->ran && count_undecided(&found) > count_undecided(&state->times)) {
    maze_time_list_free(&found); /* an earlier run got further */
  } else {
    maze_time_list_free(&state->times);
    state->times = found;
  }
  state->ran = true;
  return api_settled(reason);
}

static void write_ranges(json_writer *w, const char *name, const maze_range *ranges, size_t count) {
  json_key(w, name);
  json_open(w, '[');
  for (size_t i = 0; i < count; i++)
    json_pair(w, ranges[i].first, ranges[i].last);
  json_close(w, ']');
}

/* What is known with no search at all: a walk has the parity of the distance, and enters no cell twice. */
static maze_range possible_times(const maze *grid) {
  int32_t rows = grid->start / grid->columns - grid->exit / grid->columns;
  int32_t columns = grid->start % grid->columns - grid->exit % grid->columns;
  int32_t first = (rows < 0 ? -rows : rows) + (columns < 0 ? -columns : columns);
  return (maze_range){first, first + (grid->rows * grid->columns - 1 - first) / 2 * 2};
}

static bool write_times(api_call *call, void *opaque) {
  const times_state *state = opaque;
  if (state->status != MAZE_OK)
    return api_fail_status(&call->error, state->status);
  maze_range all = possible_times(state->problem.grid);
  maze_time_list unstarted = {.undecided = &all, .undecided_count = 1, .reason = MAZE_REASON_TIMEOUT};
  const maze_time_list *times = state->ran ? &state->times : &unstarted;
  call->reply.undecided = times->undecided_count > 0;
  json_writer *w = api_begin_reply(call);
  json_put_boolean(w, "complete", !call->reply.undecided);
  write_ranges(w, "feasible", times->feasible, times->feasible_count);
  write_ranges(w, "undecided", times->undecided, times->undecided_count);
  if (call->reply.undecided)
    json_put_string(w, "reason", api_reason_name(times->reason));
  api_write_warnings(w, state->problem.grid, state->warning);
  json_close(w, '}');
  return true;
}

static void close_times(void *opaque) {
  times_state *state = opaque;
  maze_time_list_free(&state->times);
  maze_free(state->problem.grid);
}

const api_operation api_times = {
    .state_size = sizeof(times_state),
    .open = open_times,
    .run = run_times,
    .write = write_times,
    .close = close_times,
};
