/* POST /v1/grade: a verdict on a contestant's output. Each case that the output answers is one task. The
 * truth is the jury's answer if there is one, and otherwise the solvers'. */
#include "api/operations/grade.h"

#include "api/operations/first_failure.h"
#include "api/reply/grading.h"
#include "api/request/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* The input stands where a problem has its grid. */
enum { FIELD_INPUT = FIELD_GRID, FIELD_OUTPUT = PROBLEM_FIELD_COUNT, FIELD_ANSWER, FIELD_EACH, FIELD_COUNT };

typedef struct {
  api_grading result;
  output_form form;
  text_cases input;
  size_t claim_count;
  claim *jury; /* NULL without an answer */
  first_failure first_wrong;
} grade_state;

/* Reading the request */

static bool read_text_field(api_call *call, const api_field *field, const char *example, span *text) {
  return api_require(field, example, &call->error) && api_read_file(call, field, text, &call->error);
}

static bool read_input(api_call *call, const api_field *fields, const text_options *options,
                       text_cases *input) {
  const api_field *field = &fields[FIELD_INPUT];
  if (!read_text_field(call, field, "\"2 2 1\\nSD\\n..\\n0 0 0\\n\"", &call->text))
    return false;
  bool good = api_read_cases(call, options, input);
  call->text = (span){NULL, 0};
  if (good || !api_code_blames_request(call->error.code))
    return good;
  const char *of_legend = call->error.parameter;
  call->error.parameter = NULL;
  return api_blame(&call->error, of_legend ? api_legend_field(fields, of_legend) : field);
}

static bool read_output(api_call *call, const api_field *field, grade_state *state) {
  span output;
  size_t cases = state->input.count;
  if (!read_text_field(call, field, "\"YES\\n\"", &output))
    return false;
  claim *claims = api_allocate(call, cases + 1, sizeof *claims);
  api_graded_case *graded = claims ? api_allocate(call, cases + 1, sizeof *graded) : NULL;
  if (!graded)
    return false;
  state->result.graded = graded;
  state->claim_count = answers_read(output, &state->form, cases, claims);
  for (size_t i = 0; i < state->claim_count; i++) {
    graded[i] = (api_graded_case){.subject = {.time = -1, .goal = state->form.goal, .said = &claims[i]},
                                  .verdict = claims[i].flaw ? GRADE_WRONG : GRADE_UNKNOWN,
                                  .reason = api_reason_name(MAZE_REASON_TIMEOUT)};
    if (i < cases)
      graded[i].subject.grid = state->input.cases[i].grid;
    if (i < cases && state->form.goal == SOLVE_DECIDE)
      graded[i].subject.time = state->input.cases[i].time;
  }
  return !state->form.each || account_charge(&call->account, cases * sizeof(api_grade_grounds)) ||
         api_fail_memory(&call->error);
}

static bool read_jury(api_call *call, const api_field *field, grade_state *state) {
  if (!api_given(field))
    return true;
  span answer;
  size_t cases = state->input.count;
  if (!api_read_file(call, field, &answer, &call->error) ||
      !(state->jury = api_allocate(call, cases + 1, sizeof *state->jury)))
    return false;
  size_t count =
      answers_read(answer, &(output_form){.goal = state->form.goal, .of_jury = true}, cases, state->jury);
  const claim *last = count ? &state->jury[count - 1] : NULL;
  if (!last || !last->flaw)
    return true;
  char feedback[GRADE_FEEDBACK_SIZE];
  grade_feedback(&(grade_subject){.said = last}, &(grade_finding){.what = last->flaw}, NULL, count - 1, cases,
                 feedback);
  api_fail(&call->error, API_INVALID_VALUE, "The jury's answer does not fit the input. %.400s", feedback);
  return api_blame(&call->error, field);
}

static bool open_grade(api_call *call, void *opaque) {
  grade_state *state = opaque;
  api_field fields[FIELD_COUNT] = {
      PROBLEM_FIELDS, {.name = "output"}, {.name = "answer"}, {.name = "each", .in_query = true}};
  fields[FIELD_INPUT] = (api_field){.name = "input"};
  if (!call->json && !call->request.file_count)
    return api_fail(
        &call->error, API_INVALID_JSON,
        "The body is not JSON. Send both texts in an object: {\"input\":\"...\",\"output\":\"...\"}.");
  api_problem asked = {0};
  text_options options;
  if (!api_read_fields(call, fields, FIELD_COUNT) ||
      !api_read_question(call, &(problem_rules){0}, fields, &asked, &options, &call->error) ||
      !api_read_boolean(&fields[FIELD_EACH], &state->form.each, &call->error))
    return false;
  state->form.goal = asked.goal;
  state->form.witness = asked.witness != WITNESS_NONE;
  if (!read_input(call, fields, &options, &state->input) ||
      !read_output(call, &fields[FIELD_OUTPUT], state) || !read_jury(call, &fields[FIELD_ANSWER], state))
    return false;
  state->result.cases = state->input.count;
  state->result.each = state->form.each;
  call->task_count = state->claim_count < state->input.count ? state->claim_count : state->input.count;
  atomic_init(&state->first_wrong.task, SIZE_MAX);
  return true;
}

/* Grading one case */

/* Where any walk will do, a valid one is its own proof, and nothing is solved. */
static maze_status grade_by_solving(const grade_subject *subject, const maze_limits *limits,
                                    const maze_runner *runner, api_grade_grounds *found) {
  bool has_length = subject->goal != SOLVE_DECIDE;
  solve_question question = {.goal = subject->goal,
                             .time = subject->time,
                             .witness = has_length || subject->said->answer == MAZE_NO,
                             .runner = runner};
  maze_status status = MAZE_OK;
  if (has_length || !found->finding.has_walk)
    status = solve_maze(subject->grid, &question, limits, &found->truth);
  grade_decide(subject, &found->truth, &found->finding);
  return found->finding.truth_refuted ? MAZE_INTERNAL_ERROR : status;
}

static void forget_grounds(api_graded_case *graded) {
  if (graded->grounds)
    solve_outcome_free(&graded->grounds->truth);
  free(graded->grounds);
  graded->grounds = NULL;
}

/* Takes `found` over. */
static void keep_verdict(api_graded_case *graded, api_grade_grounds *found) {
  forget_grounds(graded);
  graded->verdict = found->finding.verdict;
  graded->score = found->finding.score;
  if (graded->verdict != GRADE_ACCEPTED && !(graded->grounds = malloc(sizeof *found)))
    graded->status = MAZE_OUT_OF_MEMORY;
  if (graded->grounds)
    *graded->grounds = *found;
  else
    solve_outcome_free(&found->truth);
}

/* False if more work could change the verdict or its grounds. */
static bool grade_case(const grade_state *state, size_t index, const maze_limits *limits,
                       const maze_runner *runner) {
  api_graded_case *graded = &state->result.graded[index];
  const grade_subject *subject = &graded->subject;
  api_grade_grounds found = {.truth.answer = MAZE_UNKNOWN};
  graded->status = grade_inspect(subject, &found.finding);
  if (graded->status == MAZE_OK && state->jury)
    graded->status = grade_by_jury(subject, &state->jury[index], &found.truth, &found.finding);
  else if (graded->status == MAZE_OK)
    graded->status = grade_by_solving(subject, limits, runner, &found);

  const solve_outcome *truth = &found.truth;
  bool meets_bound =
      found.finding.has_walk && truth->answer == MAZE_YES && subject->said->steps == truth->bound;
  bool settled = api_settled(truth->reason) || meets_bound;
  /* A later run that is cut short may know less than an earlier one did. */
  if (graded->status != MAZE_OK ||
      (found.finding.verdict == GRADE_UNKNOWN && graded->verdict != GRADE_UNKNOWN)) {
    solve_outcome_free(&found.truth);
    return settled || graded->status != MAZE_OK;
  }
  graded->unproved = found.finding.has_walk && truth->answer == MAZE_YES && truth->reason && !meets_bound;
  if (!state->jury)
    graded->reason = api_reason_name(truth->reason);
  else
    graded->reason = found.finding.truth_refuted ? "jury-wrong" : "jury-undecided";
  keep_verdict(graded, &found);
  return settled;
}

static bool refutes_jury(const api_graded_case *graded) {
  return graded->grounds && graded->grounds->finding.truth_refuted;
}

static bool run_grade(const api_call *call, void *opaque, size_t task, const maze_limits *limits,
                      const maze_runner *runner) {
  (void)call;
  grade_state *state = opaque;
  if (first_failure_precedes(&state->first_wrong, task))
    return true;
  first_failure_watch watch = {&state->first_wrong, task, limits};
  maze_limits watched = first_failure_limits(&watch);
  bool settled = grade_case(state, task, &watched, runner);
  if (!state->form.each && state->result.graded[task].verdict == GRADE_WRONG)
    first_failure_note(&state->first_wrong, task);
  return settled || first_failure_precedes(&state->first_wrong, task);
}

/* The verdict on the whole */

/* The first case of each sort, or SIZE_MAX. */
typedef struct {
  size_t wrong, undecided, refuting, unproved;
} first_cases;

static void note_first(size_t *first, size_t index, bool is_of_the_sort) {
  if (is_of_the_sort && *first == SIZE_MAX)
    *first = index;
}

SENTENCE_FORMAT(2) static void warn(api_grading *result, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(result->warnings[result->warning_count++], sizeof *result->warnings, format, arguments);
  va_end(arguments);
}

static void gather_warnings(api_grading *result, const text_cases *input, const first_cases *first) {
  char sentence[MAZE_DETAIL_SIZE];
  for (size_t i = 0; i < input->count && !result->warning_count; i++)
    if (grid_warning(input->cases[i].grid, sentence))
      warn(result, "Case %zu: %s", i + 1, sentence);
  if (input->warning[0])
    warn(result, "%s", input->warning);
  if (result->verdict == GRADE_WRONG && first->undecided != SIZE_MAX)
    warn(result, "Case %zu could not be decided, and %s.", first->undecided + 1,
         result->each ? "scores 0 until it is" : "may be wrong too");
  if (first->unproved != SIZE_MAX)
    warn(result,
         "Case %zu was judged against the best walk found before a limit. For a score that repeats, give the "
         "jury's answer.",
         first->unproved + 1);
}

static maze_answer answer_of(const api_graded_case *graded) {
  if (graded->verdict == GRADE_ACCEPTED)
    return graded->subject.said->answer;
  return graded->grounds ? graded->grounds->truth.answer : MAZE_UNKNOWN;
}

/* A certain mistake outweighs an undecided case. A jury that is shown to be wrong outweighs both. */
static bool conclude_grade(api_call *call, void *opaque) {
  grade_state *state = opaque;
  api_grading *result = &state->result;
  first_cases first = {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX};
  for (size_t i = 0; i < state->claim_count && (result->each || first.wrong == SIZE_MAX); i++) {
    const api_graded_case *graded = &result->graded[i];
    if (graded->status != MAZE_OK)
      return api_fail_status(&call->error, graded->status);
    note_first(&first.wrong, i, graded->verdict == GRADE_WRONG);
    note_first(&first.undecided, i, graded->verdict == GRADE_UNKNOWN);
    note_first(&first.refuting, i, refutes_jury(graded));
    note_first(&first.unproved, i, graded->unproved);
    result->passed += graded->verdict == GRADE_ACCEPTED;
    result->score += graded->score;
    if (graded->subject.grid && !state->jury)
      call->result.tally.answers[graded->subject.grid->kind][answer_of(graded)]++;
  }
  result->score = result->cases ? result->score / (double)result->cases : 1;
  result->index = first.refuting;
  if (result->index == SIZE_MAX)
    result->index = first.wrong != SIZE_MAX ? first.wrong : first.undecided;
  result->verdict = result->index == SIZE_MAX ? GRADE_ACCEPTED : result->graded[result->index].verdict;
  call->result.tally.undecided = first.undecided != SIZE_MAX || first.unproved != SIZE_MAX;
  gather_warnings(result, &state->input, &first);
  call->result.grading = result;
  return true;
}

static void close_grade(api_call *call, void *opaque) {
  (void)call;
  grade_state *state = opaque;
  for (size_t i = 0; i < state->claim_count; i++)
    forget_grounds(&state->result.graded[i]);
  text_cases_free(&state->input);
}

const api_operation api_grade = {
    .state_size = sizeof(grade_state),
    .open = open_grade,
    .run = run_grade,
    .conclude = conclude_grade,
    .write = grading_write,
    .close = close_grade,
};
