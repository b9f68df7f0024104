#include "server/export/sample.h"

#include "core/judge/generate.h"
#include "core/text/text.h"
#include "server/export/templates.h"

#include <assert.h>

enum { MOST_SAMPLE_CASES = 4 };

bool sample_make(export_problem *p, const generate_options *options) {
  const judge_problem *type = p->type;
  const char *text = problem_text(p->type->story, "sample.in");
  text_options how = {.has_kind = true, .kind = type->kind, .time_optional = !type->has_time};
  text_cases read;
  if (text_read(text, strlen(text), &how, &read, &(text_error){0}) != MAZE_OK)
    return false;
  assert(read.count <= MOST_SAMPLE_CASES);
  generated_case cases[MOST_SAMPLE_CASES] = {0};
  size_t count = read.count;
  bool solved = true;
  for (size_t i = 0; i < count; i++) {
    cases[i] = (generated_case){.grid = read.cases[i].grid, .time = read.cases[i].time};
    read.cases[i].grid = NULL;
    solved = solved && judge_finish_grid(cases[i].grid, &p->rules) &&
             generated_case_solve(&cases[i], type->goal, NULL) == MAZE_OK &&
             cases[i].truth.answer != MAZE_UNKNOWN;
  }
  if (solved)
    p->sample = (test_file){generated_text(generated_input, options, cases, count),
                            generated_text(generated_output, options, cases, count)};
  for (size_t i = 0; i < count; i++)
    generated_case_free(&cases[i]);
  text_cases_free(&read);
  return p->sample.input && p->sample.output;
}
