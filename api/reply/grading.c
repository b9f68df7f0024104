#include "api/reply/grading.h"

#include "api/reply/plain_problem.h"
#include "api/reply/reply.h"

#include <stdio.h>

static void report_unknown(const api_graded_case *graded, size_t number, api_case_report *report) {
  const api_grade_grounds *grounds = graded->grounds;
  if (!grounds || !grounds->finding.truth_refuted)
    snprintf(report->detail, sizeof report->detail, "Case %zu could not be decided (%s).", number,
             graded->reason);
  else if (grounds->finding.what)
    snprintf(report->detail, sizeof report->detail,
             "Case %zu: the jury's walk is not valid, or not of the length that it gives.", number);
  else
    snprintf(report->detail, sizeof report->detail,
             "Case %zu: the jury says %s, but the contestant's walk is valid.", number, report->expected);
}

void api_report_case(const api_grading *grading, size_t index, api_case_report *report) {
  const api_graded_case *graded = &grading->graded[index];
  const grade_subject *subject = &graded->subject;
  *report = (api_case_report){.what = MISTAKE_NONE};
  grade_quote_claim(subject, report->got);
  if (graded->verdict == GRADE_ACCEPTED)
    return;
  /* A claim with a flaw is wrong even if its task never ran. */
  const api_grade_grounds flaw_alone = {.finding.what = subject->said->flaw};
  const api_grade_grounds *grounds = graded->grounds ? graded->grounds : &flaw_alone;
  if (subject->grid)
    grade_quote_truth(subject->goal, &grounds->truth, report->expected);
  if (graded->verdict == GRADE_UNKNOWN) {
    report_unknown(graded, index + 1, report);
    return;
  }
  report->what = grounds->finding.what;
  report->moves = grounds->truth.moves;
  grade_feedback(subject, &grounds->finding, &grounds->truth, index, grading->cases, report->detail);
}

static void put_text_or_null(json_writer *w, const char *name, const char *text) {
  json_key(w, name);
  if (*text)
    json_string(w, text);
  else
    json_encoded(w, span_of("null"));
}

static void put_score(json_writer *w, double score) {
  char digits[32];
  snprintf(digits, sizeof digits, "%.15g", score);
  json_key(w, "score");
  json_encoded(w, span_of(digits));
}

/* The members that say why a case is not accepted. */
static void write_grounds(json_writer *w, const api_grading *grading, size_t index) {
  const api_graded_case *graded = &grading->graded[index];
  api_case_report report;
  api_report_case(grading, index, &report);
  json_put_integer(w, "case", (int64_t)index + 1);
  if (graded->verdict == GRADE_UNKNOWN) {
    json_put_string(w, "reason", graded->reason);
    json_put_string(w, "detail", report.detail);
    return;
  }
  put_text_or_null(w, "expected", report.expected);
  put_text_or_null(w, "got", report.got);
  json_put_string(w, "mistake", mistake_name(report.what));
  json_put_string(w, "detail", report.detail);
  const solve_outcome *truth = graded->grounds ? &graded->grounds->truth : NULL;
  if (truth && truth->answer == MAZE_NO && truth->reason)
    json_put_string(w, "reason", maze_reason_name(truth->reason));
  if (report.moves)
    json_put_string(w, "moves", report.moves);
  const grade_subject *subject = &graded->subject;
  if (subject->grid) {
    json_key(w, "problem");
    json_open(w, '{');
    api_write_plain_problem(
        w, &(api_problem){.grid = subject->grid, .goal = subject->goal, .time = subject->time});
    json_close(w, '}');
  }
}

static void write_each(json_writer *w, const api_grading *grading) {
  json_put_integer(w, "passed", (int64_t)grading->passed);
  put_score(w, grading->score);
  json_key(w, "results");
  json_open(w, '[');
  for (size_t i = 0; i < grading->cases; i++) {
    const api_graded_case *graded = &grading->graded[i];
    json_open(w, '{');
    json_put_string(w, "verdict", grade_verdict_name(graded->verdict));
    put_score(w, graded->score);
    if (graded->verdict != GRADE_ACCEPTED)
      write_grounds(w, grading, i);
    json_close(w, '}');
  }
  json_close(w, ']');
}

bool grading_write(api_call *call, void *state) {
  (void)state;
  const api_grading *grading = call->result.grading;
  json_writer *w = api_begin_reply(call);
  json_put_string(w, "verdict", grade_verdict_name(grading->verdict));
  json_put_integer(w, "cases", (int64_t)grading->cases);
  if (grading->verdict != GRADE_ACCEPTED)
    write_grounds(w, grading, grading->index);
  if (grading->each)
    write_each(w, grading);
  const char *warnings[sizeof grading->warnings / sizeof *grading->warnings];
  for (size_t i = 0; i < grading->warning_count; i++)
    warnings[i] = grading->warnings[i];
  api_put_warnings(w, warnings, grading->warning_count);
  json_close(w, '}');
  return true;
}
