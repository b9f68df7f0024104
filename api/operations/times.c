/* POST /v1/times: every time at which an exact-time maze can be left. */
#include "api/reply/entries.h"
#include "api/reply/stream.h"
#include "api/request/problem.h"

#include <stdlib.h>

enum { FIELD_COMPACT = PROBLEM_FIELD_COUNT, FIELD_COUNT };

/* What an entry's `times` points to. */
typedef struct {
  solve_time_table table;
  maze_range possible; /* the table's one undecided range, until a search has run */
  bool compact, ran;
} times_task;

/* What is known with no search at all: a walk has the parity of the distance, and enters no cell twice. */
static maze_range possible_times(const maze *grid) {
  int32_t first = abs(grid->start / grid->columns - grid->exit / grid->columns) +
                  abs(grid->start % grid->columns - grid->exit % grid->columns);
  return (maze_range){first, first + (grid->rows * grid->columns - 1 - first) / 2 * 2};
}

static bool add_task(api_call *call, const api_field *fields, api_entry *entry, api_error *error) {
  times_task *task = api_allocate(call, 1, sizeof *task);
  if (!task)
    return api_fail_memory(error);
  *task = (times_task){
      .table = {.times = {.undecided = &task->possible, .undecided_count = 1, .reason = MAZE_REASON_TIMEOUT},
                .step = 2},
      .possible = possible_times(entry->problem.grid)};
  entry->times = &task->table;
  return api_read_boolean(&fields[FIELD_COMPACT], &task->compact, error);
}

static bool open_times(api_call *call, void *state) {
  (void)state;
  static const problem_rules rules = {.text = TEXT_ONE_OR_LIST, .time = TIME_UNUSED, .complete = add_task};
  api_field fields[] = {PROBLEM_FIELDS, {.name = "compact", .in_query = true}};
  fields[FIELD_TIME] =
      (api_field){.name = "time",
                  .misplaced = "This route lists every time that works: ask /v1/solve about a single one."};
  fields[FIELD_FIND] = (api_field){
      .name = "find", .misplaced = "This route gives both lengths: ask /v1/solve for such a walk."};
  fields[FIELD_WITNESS] = (api_field){.name = "witness", .misplaced = "Ask /v1/solve for a walk."};
  /* A command is given what another printed, and one line of that is a problem with its question. */
  if (call->request.spelling == API_FLAGS)
    fields[FIELD_TIME].misplaced = fields[FIELD_FIND].misplaced = NULL;
  if (!api_read_problems(call, &rules, fields, FIELD_COUNT))
    return false;
  call->anytime = true;
  call->task_count = call->result.entry_count;
  return true;
}

static size_t count_undecided(const solve_time_table *table) {
  size_t count = 0;
  for (size_t i = 0; i < table->times.undecided_count; i++)
    count += (size_t)((table->times.undecided[i].last - table->times.undecided[i].first) / table->step) + 1;
  return count;
}

static bool run_times(const api_call *call, void *state, size_t index, const maze_limits *limits,
                      const maze_runner *runner) {
  (void)state;
  api_entry *entry = &call->result.entries[index];
  times_task *task = (times_task *)entry->times;
  if (!task)
    return true;
  solve_question question = {.compact = task->compact, .runner = runner};
  task_progress progress = {.task = index, .steps_name = "longest", .bound_name = "upper_bound"};
  stream_follow(call, &progress, &question);
  solve_time_table found;
  maze_status status = solve_times(entry->problem.grid, &question, limits, &found);
  entry->error = api_error_of_status(status);
  if (entry->error)
    return true;
  maze_reason reason = found.times.reason;
  if (task->ran && count_undecided(&found) > count_undecided(&task->table)) {
    maze_time_list_free(&found.times); /* an earlier run got further */
    return api_settled(reason);
  }
  if (task->ran)
    maze_time_list_free(&task->table.times);
  task->table = found;
  task->ran = true;
  return api_settled(reason);
}

static bool conclude_times(api_call *call, void *state) {
  (void)state;
  api_result *result = &call->result;
  for (size_t at = 0; at < result->entry_count; at++)
    result->tally.undecided |= !result->entries[at].error && result->entries[at].times->times.undecided_count;
  return true;
}

static void write_ranges(json_writer *w, const char *name, const maze_range *ranges, size_t count) {
  json_key(w, name);
  json_open(w, '[');
  for (size_t i = 0; i < count; i++)
    json_pair(w, ranges[i].first, ranges[i].last);
  json_close(w, ']');
}

static entry_rest write_table(const api_call *call, const api_entry *entry, json_writer *w) {
  (void)call;
  const solve_time_table *table = entry->times;
  const maze_time_list *times = &table->times;
  json_put_boolean(w, "complete", !times->undecided_count);
  if (times->feasible_count) {
    json_put_integer(w, "shortest", table->shortest);
    json_put_integer(w, "longest", table->longest);
  }
  if (((const times_task *)table)->compact)
    json_put_integer(w, "step", table->step);
  write_ranges(w, "feasible", times->feasible, times->feasible_count);
  write_ranges(w, "undecided", times->undecided, times->undecided_count);
  if (times->undecided_count)
    json_put_string(w, "reason", api_reason_name(times->reason));
  return (entry_rest){0};
}

static void close_times(api_call *call, void *state) {
  (void)state;
  for (size_t i = 0; i < call->result.entry_count; i++) {
    times_task *task = (times_task *)call->result.entries[i].times;
    if (task && task->ran)
      maze_time_list_free(&task->table.times);
  }
}

const api_operation api_times = {
    .streams = true,
    .open = open_times,
    .run = run_times,
    .conclude = conclude_times,
    .write = entries_write,
    .write_entry = write_table,
    .close = close_times,
};
