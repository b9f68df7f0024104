/* POST /v1/times: every time at which an exact-time maze can be left. */
#include "api/reply/stream.h"
#include "api/request/problem.h"

enum { FIELD_COMPACT = PROBLEM_FIELD_COUNT, FIELD_COUNT };

typedef struct {
  api_problem problem;
  bool compact, ran;
  maze_status status;
  solve_time_table table;
} times_state;

static bool open_times(api_call *call, void *opaque) {
  times_state *state = opaque;
  api_field fields[FIELD_COUNT] = {PROBLEM_FIELDS, {.name = "compact", .in_query = true}};
  fields[FIELD_TIME] =
      (api_field){.name = "time",
                  .misplaced = "This route lists every time that works: ask /v1/solve about a single one."};
  fields[FIELD_FIND] = (api_field){
      .name = "find", .misplaced = "This route gives both lengths: ask /v1/solve for such a walk."};
  call->anytime = true;
  text_options options;
  if (!api_read_fields(call, fields, FIELD_COUNT) ||
      !api_read_boolean(&fields[FIELD_COMPACT], &state->compact, &call->error) ||
      !api_read_options(call, fields, &options, &call->error))
    return false;
  if (options.has_kind && !kind_of(options.kind)->timed)
    return api_refuse_value(&call->error, &fields[FIELD_KIND], "\"exact-time\" on this route");
  options.kind = options.has_kind ? options.kind : kind_implied(true);
  options.has_kind = options.time_optional = true;
  if (call->json)
    return api_read_grid(call, fields, &options, &state->problem.grid, &call->error);
  return api_read_one_case(call, &options, &state->problem, &call->warning);
}

static size_t count_undecided(const solve_time_table *table) {
  size_t count = 0;
  for (size_t i = 0; i < table->times.undecided_count; i++)
    count += (size_t)((table->times.undecided[i].last - table->times.undecided[i].first) / table->step) + 1;
  return count;
}

static bool run_times(const api_call *call, void *opaque, size_t task, const maze_limits *limits) {
  times_state *state = opaque;
  solve_question question = {.compact = state->compact};
  task_progress progress = {.task = task, .steps_name = "longest", .bound_name = "upper_bound"};
  stream_follow(call, &progress, &question);
  solve_time_table found;
  state->status = solve_times(state->problem.grid, &question, limits, &found);
  if (state->status != MAZE_OK)
    return true;
  maze_reason reason = found.times.reason;
  if (state->ran && count_undecided(&found) > count_undecided(&state->table)) {
    maze_time_list_free(&found.times); /* an earlier run got further */
  } else {
    maze_time_list_free(&state->table.times);
    state->table = found;
  }
  state->ran = true;
  return api_settled(reason);
}

static bool conclude_times(api_call *call, void *opaque) {
  const times_state *state = opaque;
  if (state->status != MAZE_OK)
    return api_fail_status(&call->error, state->status);
  call->reply.undecided = !state->ran || state->table.times.undecided_count;
  return true;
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

static void write_table(const api_call *call, json_writer *w, const times_state *state) {
  maze_range all = possible_times(state->problem.grid);
  solve_time_table unstarted = {
      .times = {.undecided = &all, .undecided_count = 1, .reason = MAZE_REASON_TIMEOUT}, .step = 2};
  const solve_time_table *table = state->ran ? &state->table : &unstarted;
  const maze_time_list *times = &table->times;
  json_put_boolean(w, "complete", !times->undecided_count);
  if (times->feasible_count) {
    json_put_integer(w, "shortest", table->shortest);
    json_put_integer(w, "longest", table->longest);
  }
  if (state->compact)
    json_put_integer(w, "step", table->step);
  write_ranges(w, "feasible", times->feasible, times->feasible_count);
  write_ranges(w, "undecided", times->undecided, times->undecided_count);
  if (times->undecided_count)
    json_put_string(w, "reason", api_reason_name(times->reason));
  api_write_warnings(w, state->problem.grid, call->warning);
}

static bool write_times(api_call *call, void *state) {
  write_table(call, api_begin_reply(call), state);
  json_close(&call->out, '}');
  return true;
}

static reply_path write_line(const api_call *call, const void *opaque, size_t task, json_writer *w) {
  (void)task;
  const times_state *state = opaque;
  if (state->status == MAZE_OK) {
    write_table(call, w, state);
  } else {
    api_error error;
    api_fail_status(&error, state->status);
    api_put_error(w, &error);
  }
  return (reply_path){0};
}

static void close_times(void *opaque) {
  times_state *state = opaque;
  maze_time_list_free(&state->table.times);
  maze_free(state->problem.grid);
}

const api_operation api_times = {
    .state_size = sizeof(times_state),
    .open = open_times,
    .run = run_times,
    .conclude = conclude_times,
    .write = write_times,
    .write_line = write_line,
    .close = close_times,
};
