/* POST /v1/generate: test data with proved answers. Each case is one task, and the task that makes the last
 * case goes on to replace the repeats. */
#include "api/operations/generate.h"

#include "api/operations/first_failure.h"
#include "api/reply/outcome.h"
#include "api/reply/plain_problem.h"
#include "api/request/generate_fields.h"

#include <inttypes.h>

enum {
  CASE_OVERHEAD = 128,
  LARGEST_TEXT = 1 << 30 /* where the reply has no limit, as on the command line */
};

typedef struct {
  api_test_data result;
  bool as_problems;
  generate_status *statuses;
  first_failure unmet;
  atomic_size_t made;
  atomic_size_t last_made; /* the task that has the repeats to replace; SIZE_MAX until every case is made */
  generate_status repeats_status;
  size_t repeated; /* the case that could not be replaced */
} generate_state;

static bool open_options(api_call *call, void *opaque) {
  generate_state *state = opaque;
  call->result.test_data = &state->result;
  return api_read_generate_fields(call, &state->result.options, &state->as_problems);
}

/* Refuses at once what could only be refused after all the work. */
static bool reserve_reply(api_call *call, const generate_options *options) {
  uint64_t cells = generate_max_cells(options);
  size_t limit = call->request.limits->max_reply_bytes, most_bytes = limit ? limit : LARGEST_TEXT;
  if (cells * options->count > most_bytes)
    return api_fail(&call->error, API_REPLY_TOO_LARGE,
                    "%zu grids of up to %" PRIu64
                    " cells could pass the reply's limit of %zu bytes. Ask for fewer at once.",
                    options->count, cells, most_bytes);
  return account_charge(&call->account,
                        options->count * (CASE_OVERHEAD + cells * (options->witness ? 2 : 1))) ||
         api_fail_memory(&call->error);
}

static bool open_generate(api_call *call, void *opaque) {
  generate_state *state = opaque;
  api_test_data *data = &state->result;
  if (!open_options(call, state) || !reserve_reply(call, &data->options))
    return false;
  size_t count = call->task_count = data->options.count;
  if (!(state->statuses = api_allocate(call, count, sizeof *state->statuses)) ||
      !(data->cases = api_allocate(call, count, sizeof *data->cases)))
    return false;
  for (size_t i = 0; i < count; i++) {
    data->cases[i] = (generated_case){0};
    state->statuses[i] = GENERATE_TIMEOUT;
  }
  state->repeats_status = GENERATE_TIMEOUT;
  atomic_init(&state->unmet.task, SIZE_MAX);
  atomic_init(&state->made, 0);
  atomic_init(&state->last_made, SIZE_MAX);
  return true;
}

static bool is_settled(generate_status status) {
  return status != GENERATE_TIMEOUT && status != GENERATE_WORK;
}

static void make_case(generate_state *state, size_t task, const maze_limits *limits) {
  api_test_data *data = &state->result;
  first_failure_watch watch = {&state->unmet, task, limits};
  maze_limits watched = first_failure_limits(&watch);
  generate_status status = state->statuses[task] =
      generate_case(&data->options, task, &watched, &data->cases[task]);
  if (status == GENERATE_UNMET)
    first_failure_note(&state->unmet, task);
  if (status == GENERATE_DONE && atomic_fetch_add(&state->made, 1) + 1 == data->options.count)
    atomic_store(&state->last_made, task);
}

static generate_status replace_repeats(generate_state *state, const maze_limits *limits) {
  api_test_data *data = &state->result;
  case_set seen;
  if (!case_set_open(&seen, data->options.count))
    return GENERATE_MEMORY;
  generate_status status =
      generate_replace_repeats(&data->options, data->cases, &seen, limits, &state->repeated);
  case_set_close(&seen);
  return status;
}

static bool run_generate(const api_call *call, void *opaque, size_t task, const maze_limits *limits,
                         const maze_runner *runner) {
  (void)call, (void)runner;
  generate_state *state = opaque;
  if (state->statuses[task] != GENERATE_DONE && !first_failure_precedes(&state->unmet, task))
    make_case(state, task, limits);
  if (atomic_load(&state->last_made) != task)
    return is_settled(state->statuses[task]) || first_failure_precedes(&state->unmet, task);
  state->repeats_status = replace_repeats(state, limits);
  return is_settled(state->repeats_status);
}

static bool check_all_made(api_call *call, generate_state *state) {
  const api_test_data *data = &state->result;
  size_t count = data->options.count, made = atomic_load(&state->made),
         failed = atomic_load(&state->unmet.task);
  for (size_t i = 0; i < count && failed == SIZE_MAX; i++)
    if (state->statuses[i] != GENERATE_DONE)
      failed = i;
  generate_status status = made == count ? state->repeats_status : state->statuses[failed];
  switch (status) {
  case GENERATE_DONE:
    return true;
  case GENERATE_UNMET:
    if (generate_has_difficulty(&data->options) && data->cases[failed].truth.answer == MAZE_YES)
      return api_fail(&call->error, API_CANNOT_GENERATE,
                      "No maze of this size and share of walls turned up with that difficulty. Change the "
                      "size, or allow other steps or fewer doors.");
    return api_fail(
        &call->error, API_CANNOT_GENERATE,
        "No maze of this size and share of walls turned up whose answer is %s. Change the size, the "
        "share of walls or the share of YES.",
        maze_answer_name(data->cases[failed].truth.answer));
  case GENERATE_REPEATED:
    return api_fail(
        &call->error, API_CANNOT_GENERATE,
        "After %zu cases, no new one turned up whose answer is %s. Ask for fewer, or for larger mazes.",
        state->repeated, maze_answer_name(data->cases[state->repeated].truth.answer));
  case GENERATE_MEMORY:
    return api_fail_memory(&call->error);
  case GENERATE_INTERNAL_ERROR:
    return api_fail_status(&call->error, MAZE_INTERNAL_ERROR);
  default:
    call->result.tally.undecided = true;
    return api_fail(&call->error, API_GENERATE_TIMEOUT,
                    "Only %zu of %zu cases were made and proved in time. Allow more time, or ask for fewer "
                    "or smaller ones.",
                    made == count ? state->repeated : made, count);
  }
}

static bool make_text(api_call *call, const api_test_data *data, generated_writer *write, span *text) {
  const generate_options *options = &data->options;
  size_t size = write(options, data->cases, options->count, NULL);
  char *bytes = api_allocate(call, size + 1, 1);
  *text = (span){bytes, size};
  return bytes && write(options, data->cases, options->count, bytes) == size;
}

static void write_problem(const api_call *call, const api_entry *entry, json_writer *w) {
  (void)call;
  api_write_plain_problem(w, &entry->problem);
  if (entry->problem.witness)
    json_put_string(w, "witness", "moves");
}

static void write_result(const api_call *call, const api_entry *entry, json_writer *w) {
  outcome_write_json(call, entry, w);
}

/* Each case is written as a batch has it, or as the batch's reply does. */
static bool make_lines(api_call *call, const api_test_data *data,
                       void (*write)(const api_call *, const api_entry *, json_writer *), span *text) {
  const judge_problem *problem = data->options.problem;
  json_writer w = {.account = &call->account};
  for (size_t i = 0; i < data->options.count; i++) {
    const generated_case *made = &data->cases[i];
    api_entry entry = {.problem = {.grid = made->grid,
                                   .kind = problem->kind,
                                   .goal = problem->goal,
                                   .time = made->time,
                                   .witness = data->options.witness ? WITNESS_MOVES : WITNESS_NONE},
                       .outcome = &made->truth};
    json_open(&w, '{');
    json_put_integer(&w, "id", (int64_t)i + 1);
    write(call, &entry, &w);
    json_close(&w, '}');
    json_raw(&w, "\n", 1);
  }
  *text = (span){w.bytes, w.size};
  bool kept = w.state == JSON_WRITER_OK && api_keep(call, text);
  json_writer_free(&w);
  return kept || api_fail_memory(&call->error);
}

static bool conclude_generate(api_call *call, void *opaque) {
  generate_state *state = opaque;
  api_test_data *data = &state->result;
  if (!check_all_made(call, state))
    return false;
  if (state->as_problems)
    return make_lines(call, data, write_problem, &data->input) &&
           make_lines(call, data, write_result, &data->output);
  return make_text(call, data, generated_input, &data->input) &&
         make_text(call, data, generated_output, &data->output);
}

static void put_lines_as_array(json_writer *w, const char *name, span lines) {
  json_key(w, name);
  json_open(w, '[');
  while (lines.size)
    json_encoded(w, span_take_line(&lines));
  json_close(w, ']');
}

static bool write_generate(api_call *call, void *opaque) {
  const generate_state *state = opaque;
  json_writer *w = api_begin_reply(call);
  if (state->as_problems) {
    put_lines_as_array(w, "problems", state->result.input);
    put_lines_as_array(w, "results", state->result.output);
  } else {
    json_put_span(w, "input", state->result.input);
    json_put_span(w, "output", state->result.output);
  }
  json_close(w, '}');
  return true;
}

static void close_generate(api_call *call, void *opaque) {
  (void)call;
  api_test_data *data = &((generate_state *)opaque)->result;
  for (size_t i = 0; data->cases && i < data->options.count; i++)
    generated_case_free(&data->cases[i]);
}

const api_operation api_generate = {
    .state_size = sizeof(generate_state),
    .open = open_generate,
    .run = run_generate,
    .conclude = conclude_generate,
    .write = write_generate,
    .close = close_generate,
};

const api_operation api_generate_options = {.state_size = sizeof(generate_state), .open = open_options};
