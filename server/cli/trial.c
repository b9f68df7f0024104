#include "server/cli/trial.h"

#include "core/text/decode.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* These three are false when out of memory. */
static bool find_mistake(solve_goal goal, const claim *claims, size_t claim_count,
                         const generated_case *cases, size_t count, trial *t) {
  for (size_t i = 0; i < claim_count; i++) {
    const generated_case *right = i < count ? &cases[i] : &(generated_case){0};
    grade_subject subject = {right->grid, right->time, goal, &claims[i]};
    grade_finding finding;
    if (grade_inspect(&subject, &finding) != MAZE_OK)
      return false;
    /* The report shows the right walk by itself. */
    solve_outcome truth = {
        .answer = right->truth.answer, .steps = right->truth.steps, .bound = right->truth.bound};
    grade_decide(&subject, &truth, &finding);
    if (finding.verdict == GRADE_WRONG) {
      int used = snprintf(t->fault, sizeof t->fault, "Wrong answer. ");
      grade_feedback(&subject, &finding, &truth, i, count, t->fault + used);
      break;
    }
  }
  return true;
}

static bool grade_output(const trial_rules *rules, const generated_case *cases, size_t count, trial *t) {
  decoded_text text;
  const file_contents *output = &t->run.output;
  if (text_decode(output->bytes, output->size, &text, &(text_error){0}) != MAZE_OK)
    text = (decoded_text){output->bytes, output->size, NULL};
  claim *claims = calloc(count + 1, sizeof *claims);
  output_form form = {.goal = rules->options.problem->goal, .witness = rules->options.witness};
  bool graded = claims && find_mistake(form.goal, claims,
                                       answers_read((span){text.bytes, text.size}, &form, count, claims),
                                       cases, count, t);
  free(claims);
  free(text.storage);
  return graded;
}

static bool judge(const trial_rules *rules, const generated_case *cases, size_t count, trial *t) {
  const child_result *run = &t->run;
  if (run->end == CHILD_TOO_SLOW)
    snprintf(t->fault, sizeof t->fault, "Too slow: it ran for more than %g s.",
             (double)rules->limit / SECOND);
  else if (run->end == CHILD_TOO_MUCH_OUTPUT)
    snprintf(t->fault, sizeof t->fault, "Too much output: it printed more than %d MiB on standard %s.",
             CHILD_OUTPUT_LIMIT >> 20, run->number == STDOUT_FILENO ? "output" : "error");
  else if (run->end == CHILD_KILLED)
    snprintf(t->fault, sizeof t->fault, "Crashed: signal %d (%s).", run->number, strsignal(run->number));
  else if (run->end == CHILD_EXITED && run->number)
    snprintf(t->fault, sizeof t->fault, "Crashed: exit status %d.", run->number);
  else if (run->end == CHILD_EXITED)
    return grade_output(rules, cases, count, t);
  return true;
}

void trial_run(const trial_rules *rules, const generated_case *cases, size_t count, trial *t) {
  *t = (trial){.input = generated_text(generated_input, &rules->options, cases, count),
               .right_output = generated_text(generated_output, &rules->options, cases, count)};
  bool has_texts = t->input && t->right_output;
  if (has_texts)
    child_run(rules->command, span_of(t->input), rules->limit, &t->run);
  if (!has_texts || !judge(rules, cases, count, t)) {
    t->run.end = CHILD_NOT_RUN;
    t->run.number = ENOMEM;
  }
}

void trial_free(trial *t) {
  free(t->input);
  free(t->right_output);
  child_result_free(&t->run);
}
