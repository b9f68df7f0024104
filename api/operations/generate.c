/* POST /v1/generate: test data with proved answers. Each case is one task. */
#include "api/operations/generate.h"

#include "api/operations/first_failure.h"
#include "api/reply/reply.h"
#include "core/grid.h"
#include "core/kinds.h"
#include "core/text/decode.h"

#include <inttypes.h>
#include <stdio.h>

enum {
  FIELD_KIND,
  FIELD_SEED,
  FIELD_CASES,
  FIELD_ROWS,
  FIELD_COLUMNS,
  FIELD_MAX_SIZE,
  FIELD_WALL_PERCENT,
  FIELD_YES_PERCENT,
  FIELD_STRESS,
  FIELD_ONE_DOOR,
  FIELD_WITNESS,
  FIELD_COUNT
};

enum {
  CASE_OVERHEAD = 64,
  LARGEST_TEXT = 1 << 30 /* where the reply has no limit, as on the command line */
};

typedef struct {
  api_test_data result;
  generated_case *cases;
  generate_status *statuses;
  first_failure unmet;
} generate_state;

/* 7 and "7" are one seed, so that the command line and JSON agree. */
static bool read_seed(const api_field *field, uint64_t *seed, api_error *error) {
  span text = api_field_text(field);
  char digits[24];
  int64_t number = 0;
  if (!text.bytes) {
    if (field->json && !api_json_integer(field->json, &number))
      return api_refuse_value(error, field, "a string, or a whole number of at most 15 digits");
    snprintf(digits, sizeof digits, "%" PRId64, number);
    text = span_of(digits);
  }
  *seed = generate_seed(text.bytes, text.size);
  return true;
}

static bool read_int32(const api_field *field, int32_t least, int32_t most, int32_t *value,
                       api_error *error) {
  int64_t wide = *value;
  bool good = api_read_integer(field, least, most, &wide, error);
  *value = (int32_t)wide;
  return good;
}

static bool read_options(api_call *call, const api_field *fields, generate_options *options) {
  api_error *error = &call->error;
  maze_kind kind = MAZE_EXACT_TIME;
  if (!api_require(&fields[FIELD_KIND], "\"exact-time\"", error) ||
      !api_read_kind(&fields[FIELD_KIND], &kind, error))
    return false;
  *options = generate_defaults(kind);
  size_t most = call->request.limits->max_problems;
  int64_t count = (int64_t)(most && most < options->count ? most : options->count);
  if (!api_read_integer(&fields[FIELD_CASES], 1, most && most < INT32_MAX ? (int64_t)most : INT32_MAX, &count,
                        error))
    return false;
  options->count = (size_t)count;
  if (!api_read_boolean(&fields[FIELD_ONE_DOOR], &options->one_door, error))
    return false;
  if (options->one_door && !kind_of(kind)->key_letters)
    return api_refuse_value(error, &fields[FIELD_ONE_DOOR], "false for a kind of maze that has no doors");
  return read_seed(&fields[FIELD_SEED], &options->seed, error) &&
         read_int32(&fields[FIELD_ROWS], INPUT_MIN_SIDE, GRID_MAX_CELLS, &options->rows, error) &&
         read_int32(&fields[FIELD_COLUMNS], INPUT_MIN_SIDE, GRID_MAX_CELLS, &options->columns, error) &&
         read_int32(&fields[FIELD_MAX_SIZE], INPUT_MIN_SIDE, GRID_MAX_CELLS, &options->max_side, error) &&
         read_int32(&fields[FIELD_WALL_PERCENT], 0, GENERATE_MAX_WALL_PERCENT, &options->wall_percent,
                    error) &&
         read_int32(&fields[FIELD_YES_PERCENT], 0, 100, &options->yes_percent, error) &&
         api_read_boolean(&fields[FIELD_STRESS], &options->stress, error) &&
         api_read_boolean(&fields[FIELD_WITNESS], &options->witness, error);
}

/* Refuses at once what could only be refused after all the work. */
static bool check_size(api_call *call, const generate_options *options) {
  const api_limits *limits = call->request.limits;
  uint64_t cells = generate_max_cells(options);
  size_t most = limits->max_cells && limits->max_cells < GRID_MAX_CELLS ? limits->max_cells : GRID_MAX_CELLS;
  if (cells > most)
    return api_fail(&call->error, API_TOO_MANY_CELLS,
                    "A grid could have %" PRIu64 " cells, and the limit is %zu. Ask for smaller ones.", cells,
                    most);
  size_t most_bytes = limits->max_reply_bytes ? limits->max_reply_bytes : LARGEST_TEXT;
  if (cells * options->count > most_bytes)
    return api_fail(&call->error, API_REPLY_TOO_LARGE,
                    "%zu grids of up to %" PRIu64
                    " cells could pass the reply's limit of %zu bytes. Ask for fewer "
                    "at once.",
                    options->count, cells, most_bytes);
  return account_charge(&call->account,
                        options->count * (CASE_OVERHEAD + cells * (options->witness ? 2 : 1))) ||
         api_fail_memory(&call->error);
}

static bool open_generate(api_call *call, void *opaque) {
  generate_state *state = opaque;
  api_field fields[FIELD_COUNT] = {
      {.name = "kind", .in_query = true},         {.name = "seed", .in_query = true},
      {.name = "count", .in_query = true},        {.name = "rows", .in_query = true},
      {.name = "columns", .in_query = true},      {.name = "max_size", .in_query = true},
      {.name = "wall_percent", .in_query = true}, {.name = "yes_percent", .in_query = true},
      {.name = "stress", .in_query = true},       {.name = "one_door", .in_query = true},
      {.name = "witness", .in_query = true},
  };
  if (!call->json && call->text.size > text_leading_space(call->text.bytes, call->text.size))
    return api_fail(
        &call->error, API_INVALID_JSON,
        "The body is not JSON. Send an object such as {\"kind\":\"exact-time\",\"seed\":1,\"count\":10}.");
  if (!api_read_fields(call, fields, FIELD_COUNT) || !read_options(call, fields, &state->result.options) ||
      !check_size(call, &state->result.options))
    return false;
  size_t count = call->task_count = state->result.options.count;
  state->statuses = api_allocate(call, count, sizeof *state->statuses);
  state->cases = state->statuses ? api_allocate(call, count, sizeof *state->cases) : NULL;
  for (size_t i = 0; state->cases && i < count; i++) {
    state->cases[i] = (generated_case){0};
    state->statuses[i] = GENERATE_TIMEOUT;
  }
  atomic_init(&state->unmet.task, SIZE_MAX);
  return state->cases != NULL;
}

static bool run_generate(const api_call *call, void *opaque, size_t task, const maze_limits *limits,
                         const maze_runner *runner) {
  (void)runner;
  (void)call;
  generate_state *state = opaque;
  if (first_failure_precedes(&state->unmet, task))
    return true;
  first_failure_watch watch = {&state->unmet, task, limits};
  maze_limits watched = first_failure_limits(&watch);
  generated_case_free(&state->cases[task]);
  generate_status status = generate_case(&state->result.options, task, &watched, &state->cases[task]);
  state->statuses[task] = status;
  if (status == GENERATE_UNMET)
    first_failure_note(&state->unmet, task);
  return (status != GENERATE_TIMEOUT && status != GENERATE_WORK) ||
         first_failure_precedes(&state->unmet, task);
}

static bool check_all_made(api_call *call, generate_state *state) {
  size_t count = state->result.options.count, made = 0, failed = atomic_load(&state->unmet.task);
  for (size_t i = 0; i < count; i++)
    if (state->statuses[i] == GENERATE_DONE)
      made++;
    else if (failed == SIZE_MAX)
      failed = i;
  if (made == count)
    return true;
  switch (state->statuses[failed]) {
  case GENERATE_UNMET:
    return api_fail(
        &call->error, API_CANNOT_GENERATE,
        "No maze of this size and share of walls turned up whose answer is %s. Change the size, the "
        "share of walls or the share of YES.",
        maze_answer_name(state->cases[failed].answer));
  case GENERATE_MEMORY:
    return api_fail_memory(&call->error);
  case GENERATE_INTERNAL_ERROR:
    return api_fail_status(&call->error, MAZE_INTERNAL_ERROR);
  default:
    call->result.tally.undecided = true;
    return api_fail(
        &call->error, API_GENERATE_TIMEOUT,
        "Only %zu of %zu cases were made and proved in time. Allow more time, or ask for fewer or "
        "smaller ones.",
        made, count);
  }
}

static bool conclude_generate(api_call *call, void *opaque) {
  generate_state *state = opaque;
  api_test_data *data = &state->result;
  maze_kind kind = data->options.kind;
  size_t count = data->options.count;
  if (!check_all_made(call, state) ||
      !(data->input = api_allocate(call, generated_input(kind, state->cases, count, NULL) + 1, 1)) ||
      !(data->output = api_allocate(call, generated_output(state->cases, count, NULL) + 1, 1)))
    return false;
  data->input[generated_input(kind, state->cases, count, data->input)] = '\0';
  data->output[generated_output(state->cases, count, data->output)] = '\0';
  call->result.test_data = data;
  return true;
}

static bool write_generate(api_call *call, void *opaque) {
  const generate_state *state = opaque;
  json_writer *w = api_begin_reply(call);
  json_put_string(w, "input", state->result.input);
  json_put_string(w, "output", state->result.output);
  json_close(w, '}');
  return true;
}

static void close_generate(api_call *call, void *opaque) {
  (void)call;
  generate_state *state = opaque;
  for (size_t i = 0; state->cases && i < state->result.options.count; i++)
    generated_case_free(&state->cases[i]);
}

const api_operation api_generate = {
    .state_size = sizeof(generate_state),
    .open = open_generate,
    .run = run_generate,
    .conclude = conclude_generate,
    .write = write_generate,
    .close = close_generate,
};
