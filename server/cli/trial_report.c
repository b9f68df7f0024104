#include "server/cli/trial_report.h"

#include "server/cli/show.h"

enum { MOST_CASES_DRAWN = 4, LINES_AT_EACH_END = 10, LONGEST_LINE_SHOWN = 200 };

static bool draw_case(solve_goal goal, const generated_case *made, size_t index) {
  const solve_outcome *truth = &made->truth;
  if (!show_case(index + 1, made->grid, made->time, truth->moves))
    return false;
  char answer[GRADE_WORD_SIZE];
  grade_quote_truth(goal, truth, answer);
  if (truth->moves)
    output_format("%s, by the moves %s\n", answer, truth->moves);
  else
    output_format("%s. %s\n", answer, truth->detail);
  return true;
}

static void print_line(span line) {
  char shown[LONGEST_LINE_SHOWN];
  size_t size = line.size < sizeof shown ? line.size : sizeof shown;
  for (size_t i = 0; i < size; i++)
    shown[i] = (char)(line.bytes[i] == '\t' ? ' ' : line.bytes[i]);
  output_harmless((span){shown, size});
  output_text(line.size > LONGEST_LINE_SHOWN ? "...\n" : "\n");
}

/* Both ends of a long text, since Java names a crash's cause first and Python names it last. */
static void print_excerpt(const char *title, const file_contents *printed) {
  span text = {printed->bytes, printed->size};
  size_t lines = 0;
  for (span rest = text; rest.size; span_take_line(&rest))
    lines++;
  output_format("\n%s:\n%s", title, lines ? "" : "(nothing)\n");
  for (size_t i = 0; i < lines; i++) {
    span line = span_take_line(&text);
    if (i < LINES_AT_EACH_END || i + LINES_AT_EACH_END >= lines)
      print_line(line);
    else if (i == LINES_AT_EACH_END)
      output_text("...\n");
  }
}

bool trial_report(solve_goal goal, const generated_case *cases, size_t count, const trial *t) {
  output_format("%s\n", t->fault);
  for (size_t i = 0; count <= MOST_CASES_DRAWN && i < count; i++)
    if (!draw_case(goal, &cases[i], i))
      return false;
  output_format("\nInput:\n%s\nRight output:\n%s", t->input, t->right_output);
  print_excerpt("Its output", &t->run.output);
  if (t->run.errors.size)
    print_excerpt("Its standard error", &t->run.errors);
  return true;
}
