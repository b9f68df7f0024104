/* POST /v1/grade: a verdict on a contestant's output. Each case that the output answers is one task. */
#include "api/operations/grade.h"

#include "api/operations/first_failure.h"
#include "api/reply/plain_problem.h"
#include "api/reply/reply.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  FIELD_INPUT,
  FIELD_OUTPUT,
  FIELD_WITH_WALKS,
  FIELD_INPUT_LEGEND,
  FIELD_COUNT = FIELD_INPUT_LEGEND + LEGEND_FIELD_COUNT
};

/* Only a wrong case needs this much. */
typedef struct {
  grade_finding finding;
  maze_result truth;
} wrong_case;

typedef struct {
  grade_verdict verdict;
  maze_answer answer;
  maze_reason reason; /* why the verdict is unknown */
  maze_status status;
  wrong_case *wrong;
} graded_case;

typedef struct {
  text_cases input;
  claim *claims;
  graded_case *graded; /* one for each claim */
  size_t claim_count;
  first_failure first_wrong;
  api_grading result;
} grade_state;

static bool read_text_field(api_call *call, const api_field *field, const char *example, span *text) {
  return api_require(field, example, &call->error) && api_read_file(call, field, text, &call->error);
}

static bool read_input(api_call *call, const api_field *fields, text_cases *input) {
  const api_field *field = &fields[FIELD_INPUT];
  const api_limits *limits = call->request.limits;
  text_options options = {.max_cells = limits->max_cells, .max_cases = limits->max_problems};
  if (!api_read_legend(call, &fields[FIELD_INPUT_LEGEND], &options.legend, &call->error) ||
      !read_text_field(call, field, "\"2 2 1\\nSD\\n..\\n0 0 0\\n\"", &call->text))
    return false;
  bool good = api_read_cases(call, &options, input);
  call->text = (span){NULL, 0};
  if (good || !api_code_blames_request(call->error.code))
    return good;
  const char *of_legend = call->error.parameter;
  call->error.parameter = NULL;
  return api_blame(&call->error, of_legend ? api_legend_field(fields, of_legend) : field);
}

static bool read_output(api_call *call, const api_field *field, bool witness, grade_state *state) {
  span output;
  size_t room = state->input.count + 1;
  if (!read_text_field(call, field, "\"YES\\n\"", &output))
    return false;
  state->claims = api_allocate(call, room, sizeof *state->claims);
  state->graded = state->claims ? api_allocate(call, room, sizeof *state->graded) : NULL;
  if (!state->graded)
    return false;
  state->claim_count = answers_read(output.bytes, output.size, state->input.count, witness, state->claims);
  for (size_t i = 0; i < state->claim_count; i++)
    state->graded[i] = (graded_case){.verdict = state->claims[i].flaw ? GRADE_WRONG : GRADE_UNKNOWN,
                                     .reason = MAZE_REASON_TIMEOUT};
  return true;
}

static bool open_grade(api_call *call, void *opaque) {
  grade_state *state = opaque;
  api_field fields[FIELD_COUNT] = {
      {.name = "input"}, {.name = "output"}, {.name = "witness", .in_query = true} AND_LEGEND_FIELDS};
  bool witness = false;
  if (!call->json && !call->request.file_count)
    return api_fail(
        &call->error, API_INVALID_JSON,
        "The body is not JSON. Send both texts in an object: {\"input\":\"...\",\"output\":\"...\"}.");
  if (!api_read_fields(call, fields, FIELD_COUNT) ||
      !api_read_boolean(&fields[FIELD_WITH_WALKS], &witness, &call->error) ||
      !read_input(call, fields, &state->input) || !read_output(call, &fields[FIELD_OUTPUT], witness, state))
    return false;
  call->task_count = state->claim_count < state->input.count ? state->claim_count : state->input.count;
  atomic_init(&state->first_wrong.task, SIZE_MAX);
  return true;
}

static void forget_wrong(graded_case *graded) {
  if (graded->wrong)
    maze_result_free(&graded->wrong->truth);
  free(graded->wrong);
  graded->wrong = NULL;
}

/* A valid walk is its own proof, so only the other claims are solved. */
static maze_status grade_case(const text_case *problem, const claim *said, const maze_limits *limits,
                              graded_case *graded) {
  wrong_case found = {.truth = {.answer = MAZE_UNKNOWN}};
  maze_status status = grade_inspect(problem, said, &found.finding);
  if (status == MAZE_OK && (found.finding.what || !said->moves.size))
    status = maze_solve(problem->grid, problem->time, said->answer == MAZE_NO, limits, &found.truth);
  if (status != MAZE_OK)
    return status;
  graded->verdict = grade_decide(said, found.truth.answer, &found.finding);
  graded->answer = graded->verdict == GRADE_ACCEPTED ? said->answer : found.truth.answer;
  graded->reason = found.truth.reason;
  if (graded->verdict == GRADE_WRONG && (graded->wrong = malloc(sizeof found))) {
    *graded->wrong = found;
    return MAZE_OK;
  }
  maze_result_free(&found.truth);
  return graded->verdict == GRADE_WRONG ? MAZE_OUT_OF_MEMORY : MAZE_OK;
}

static bool run_grade(const api_call *call, void *opaque, size_t task, const maze_limits *limits,
                      const maze_runner *runner) {
  (void)runner;
  (void)call;
  grade_state *state = opaque;
  if (first_failure_precedes(&state->first_wrong, task))
    return true;
  graded_case *graded = &state->graded[task];
  first_failure_watch watch = {&state->first_wrong, task, limits};
  maze_limits watched = first_failure_limits(&watch);
  forget_wrong(graded);
  graded->status = grade_case(&state->input.cases[task], &state->claims[task], &watched, graded);
  if (graded->verdict == GRADE_WRONG)
    first_failure_note(&state->first_wrong, task);
  return graded->status != MAZE_OK || api_settled(graded->reason) ||
         first_failure_precedes(&state->first_wrong, task);
}

/* A claim with a flaw is wrong even if its task never ran. */
static wrong_case wrong_case_at(const grade_state *state, size_t index) {
  const wrong_case *found = state->graded[index].wrong;
  return found ? *found : (wrong_case){.finding.what = state->claims[index].flaw};
}

static void gather_warnings(api_grading *result, const text_cases *input, size_t undecided) {
  char sentence[MAZE_DETAIL_SIZE];
  size_t size = sizeof *result->warnings;
  for (size_t i = 0; i < input->count && !result->warning_count; i++)
    if (grid_warning(input->cases[i].grid, sentence))
      snprintf(result->warnings[result->warning_count++], size, "Case %zu: %s", i + 1, sentence);
  if (input->warning[0])
    snprintf(result->warnings[result->warning_count++], size, "%s", input->warning);
  if (undecided < result->index)
    snprintf(result->warnings[result->warning_count++], size,
             "Case %zu could not be decided, and may be wrong too.", undecided + 1);
}

static bool conclude_grade(api_call *call, void *opaque) {
  grade_state *state = opaque;
  size_t wrong = SIZE_MAX, undecided = SIZE_MAX, cases = state->input.count;
  for (size_t i = 0; i < state->claim_count && wrong == SIZE_MAX; i++) {
    const graded_case *graded = &state->graded[i];
    if (graded->status != MAZE_OK)
      return api_fail_status(&call->error, graded->status);
    if (graded->verdict == GRADE_WRONG)
      wrong = i;
    if (graded->verdict == GRADE_UNKNOWN && undecided == SIZE_MAX)
      undecided = i;
    if (i < cases)
      call->result.tally.answers[state->input.cases[i].grid->kind][graded->answer]++;
  }
  api_grading *result = &state->result;
  *result = (api_grading){.verdict = GRADE_ACCEPTED, .cases = cases};
  if (wrong != SIZE_MAX) {
    wrong_case found = wrong_case_at(state, wrong);
    result->verdict = GRADE_WRONG;
    result->index = wrong;
    result->problem = wrong < cases ? &state->input.cases[wrong] : NULL;
    result->moves = found.truth.moves;
    grade_feedback(&state->claims[wrong], &found.finding, &found.truth, wrong, cases, result->detail);
  } else if (undecided != SIZE_MAX) {
    call->result.tally.undecided = true;
    result->verdict = GRADE_UNKNOWN;
    result->index = undecided;
    snprintf(result->detail, sizeof result->detail,
             "Case %zu could not be decided (%s), and no other is known to be wrong.", undecided + 1,
             api_reason_name(state->graded[undecided].reason));
  }
  gather_warnings(result, &state->input, undecided);
  call->result.grading = result;
  return true;
}

static void put_text_or_null(json_writer *w, const char *name, const char *text) {
  json_key(w, name);
  if (text)
    json_string(w, text);
  else
    json_encoded(w, span_of("null"));
}

static void write_wrong(json_writer *w, const grade_state *state) {
  size_t index = state->result.index;
  wrong_case wrong = wrong_case_at(state, index);
  char word[GRADE_WORD_SIZE];
  grade_quote(&state->claims[index], word);
  put_text_or_null(w, "expected", index < state->input.count ? maze_answer_name(wrong.truth.answer) : NULL);
  put_text_or_null(w, "got", word[0] ? word : NULL);
  json_put_string(w, "mistake", mistake_name(wrong.finding.what));
  json_put_string(w, "detail", state->result.detail);
  if (wrong.truth.answer == MAZE_NO)
    json_put_string(w, "reason", maze_reason_name(wrong.truth.reason));
  if (wrong.truth.moves)
    json_put_string(w, "moves", wrong.truth.moves);
  const text_case *problem = state->result.problem;
  if (problem) {
    json_key(w, "problem");
    json_open(w, '{');
    api_write_plain_problem(w, &(api_problem){.grid = problem->grid, .time = problem->time});
    json_close(w, '}');
  }
}

static bool write_grade(api_call *call, void *opaque) {
  const grade_state *state = opaque;
  const api_grading *result = &state->result;
  json_writer *w = api_begin_reply(call);
  json_put_string(w, "verdict", grade_verdict_name(result->verdict));
  json_put_integer(w, "cases", (int64_t)result->cases);
  if (result->verdict != GRADE_ACCEPTED)
    json_put_integer(w, "case", (int64_t)result->index + 1);
  if (result->verdict == GRADE_WRONG)
    write_wrong(w, state);
  if (result->verdict == GRADE_UNKNOWN) {
    json_put_string(w, "reason", api_reason_name(state->graded[result->index].reason));
    json_put_string(w, "detail", result->detail);
  }
  if (result->warning_count) {
    json_key(w, "warnings");
    json_open(w, '[');
    for (size_t i = 0; i < result->warning_count; i++)
      json_string(w, result->warnings[i]);
    json_close(w, ']');
  }
  json_close(w, '}');
  return true;
}

static void close_grade(api_call *call, void *opaque) {
  (void)call;
  grade_state *state = opaque;
  for (size_t i = 0; i < state->claim_count; i++)
    forget_wrong(&state->graded[i]);
  text_cases_free(&state->input);
}

const api_operation api_grade = {
    .state_size = sizeof(grade_state),
    .open = open_grade,
    .run = run_grade,
    .conclude = conclude_grade,
    .write = write_grade,
    .close = close_grade,
};
