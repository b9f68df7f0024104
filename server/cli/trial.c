#include "server/cli/trial.h"

#include "core/grid.h"
#include "core/text/decode.h"
#include "server/cli/show.h"
#include "server/cli/streams.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CASES_DRAWN = 4, MOST_LINES_SHOWN = 20, LONGEST_LINE_SHOWN = 200 };

/* These two are false when out of memory. */
static bool find_mistake(const claim *claims, size_t claim_count, const generated_case *cases, size_t count,
                         trial *t) {
  for (size_t i = 0; i < claim_count; i++) {
    const generated_case *right = i < count ? &cases[i] : &(generated_case){0};
    grade_finding finding;
    if (grade_inspect(&(text_case){.grid = right->grid, .time = right->time}, &claims[i], &finding) !=
        MAZE_OK)
      return false;
    if (grade_decide(&claims[i], right->answer, &finding) == GRADE_WRONG) {
      int used = snprintf(t->fault, sizeof t->fault, "Wrong answer. ");
      grade_feedback(&claims[i], &finding, &(maze_result){.answer = right->answer}, i, count,
                     t->fault + used);
      break;
    }
  }
  return true;
}

static bool grade_output(const trial_rules *rules, const generated_case *cases, size_t count, trial *t) {
  decoded_text text;
  if (text_decode(t->run.output, t->run.output_size, &text, &(text_error){0}) != MAZE_OK)
    text = (decoded_text){t->run.output, t->run.output_size, NULL};
  claim *claims = calloc(count + 1, sizeof *claims);
  bool graded =
      claims && find_mistake(claims, answers_read(text.bytes, text.size, count, rules->witness, claims),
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
    snprintf(t->fault, sizeof t->fault, "Too much output: it printed more than %d MiB.",
             CHILD_OUTPUT_LIMIT >> 20);
  else if (run->end == CHILD_KILLED)
    snprintf(t->fault, sizeof t->fault, "Crashed: signal %d (%s).", run->number, strsignal(run->number));
  else if (run->end == CHILD_EXITED && run->number)
    snprintf(t->fault, sizeof t->fault, "Crashed: exit status %d.", run->number);
  else if (run->end == CHILD_EXITED)
    return grade_output(rules, cases, count, t);
  return true;
}

void trial_run(const trial_rules *rules, const generated_case *cases, size_t count, trial *t) {
  maze_kind kind = cases->grid->kind;
  *t = (trial){.input = calloc(generated_input(kind, cases, count, NULL) + 1, 1)};
  if (t->input)
    child_run(rules->command, (span){t->input, generated_input(kind, cases, count, t->input)}, rules->limit,
              &t->run);
  if (!t->input || !judge(rules, cases, count, t)) {
    t->run.end = CHILD_NOT_RUN;
    t->run.number = ENOMEM;
  }
}

void trial_free(trial *t) {
  free(t->input);
  free(t->run.output);
}

static bool draw_case(const generated_case *made, size_t index) {
  maze_result truth = {0};
  bool drawn = maze_solve(made->grid, made->time, false, NULL, &truth) == MAZE_OK &&
               show_case(index + 1, made->grid, made->time, made->moves);
  output_format("%s%s %s\n", maze_answer_name(made->answer), made->moves ? ", by the moves" : ".",
                made->moves ? made->moves : truth.detail);
  maze_result_free(&truth);
  return drawn;
}

static void print_excerpt(const char *title, const char *text) {
  output_format("\n%s:\n%s", title, *text ? "" : "(nothing)\n");
  for (int lines = 0; *text && lines < MOST_LINES_SHOWN; lines++) {
    char line[LONGEST_LINE_SHOWN + 1];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\r\n"), text);
    show_harmless(line);
    output_text("\n");
    text += strcspn(text, "\n");
    text += *text == '\n';
  }
  output_text(*text ? "...\n" : "");
}

bool trial_report(const trial_rules *rules, const generated_case *cases, size_t count, const trial *t) {
  output_format("%s\n", t->fault);
  if (count > 1 && t->run.end != CHILD_TOO_SLOW)
    output_format("It takes %zu cases in one input. Is something left over from one case to the next?\n",
                  count);
  for (size_t i = 0; count <= MOST_CASES_DRAWN && i < count; i++)
    if (!draw_case(&cases[i], i))
      return false;
  output_format("\nInput:\n%s\nRight output:\n", t->input);
  for (size_t i = 0; i < count; i++) {
    const char *moves = rules->witness ? cases[i].moves : NULL;
    output_format("%s%s%s\n", maze_answer_name(cases[i].answer), moves ? " " : "", moves ? moves : "");
  }
  print_excerpt("Its output", t->run.output);
  if (t->run.errors[0] && t->run.end != CHILD_TOO_SLOW && (t->run.end != CHILD_EXITED || t->run.number))
    print_excerpt("Its standard error", t->run.errors);
  return true;
}
