#include "server/cli/show.h"

#include "api/operations/solve.h"
#include "core/sentence.h"
#include "server/cli/picture.h"
#include "server/cli/streams.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_MOVES_SHOWN = 40 };

static void print_heading(size_t number, const api_result *result) {
  output_format("%sCase %zu", number > 1 ? "\n" : "", number);
  if (result->id.text.size) {
    output_text(" (");
    output_harmless(result->id.text);
    output_text(")");
  }
  const maze *grid = result->problem.grid;
  if (grid)
    output_format(": %s, %d x %d", maze_kind_name(grid->kind), grid->rows, grid->columns);
  if (grid && result->problem.time >= 0)
    output_format(", time %d", result->problem.time);
  if (grid && result->problem.goal != SOLVE_DECIDE)
    output_text(result->problem.goal == SOLVE_LONGEST ? ", longest walk" : ", shortest walk");
  output_text("\n");
}

bool show_case(size_t number, maze *grid, int32_t time, const char *moves) {
  picture_style style = picture_choose_style();
  output_text(number > 1 ? "" : "\n");
  print_heading(number, &(api_result){.problem = {.grid = grid, .time = time}});
  return picture_draw(&style, grid, moves ? moves : "");
}

static void print_answer(const picture_style *style, const api_result *result) {
  static const picture_ink inks[] = {[MAZE_UNKNOWN] = INK_KEY, [MAZE_YES] = INK_GOOD, [MAZE_NO] = INK_BAD};
  picture_print(style, inks[result->answer], maze_answer_name(result->answer));
  size_t steps = (size_t)result->steps;
  if (result->answer == MAZE_YES)
    output_format(" in %zu step%s: %.*s%s\n", steps, sentence_plural(steps), MOST_MOVES_SHOWN, result->moves,
                  steps > MOST_MOVES_SHOWN ? "..." : "");
  else
    output_format(" (%s): %s\n", result_reason(result), result_detail(result));
  if (result->answer == MAZE_YES && !result_is_proved(result))
    output_format("Not proved (%s): %s\n", result_reason(result), result_detail(result));
}

static void print_error(const picture_style *style, const api_result *result) {
  api_error error;
  api_fail_status(&error, result->status);
  picture_print(style, INK_BAD, "Error");
  output_text(": ");
  output_harmless(span_of(result->problem.grid ? error.detail : result->refusal_detail));
  output_text("\n");
}

bool show_results(const command_syntax *syntax, const api_call *call) {
  const api_results *results = api_solve_results(call);
  picture_style style = picture_choose_style();
  for (size_t i = 0; i < results->count; i++) {
    const api_result *result = &results->items[i];
    print_heading(i + 1, result);
    if (result_is_error(result)) {
      print_error(&style, result);
      continue;
    }
    if (!picture_draw(&style, result->problem.grid, result->moves ? result->moves : "")) {
      command_error(syntax, "out of memory");
      return false;
    }
    print_answer(&style, result);
    char warning[MAZE_DETAIL_SIZE];
    if (grid_warning(result->problem.grid, warning)) {
      output_flush();
      command_error(syntax, "warning: Case %zu: %s", i + 1, warning);
    }
  }
  output_flush();
  if (call->warning)
    command_error(syntax, "warning: %s", call->warning);
  return true;
}

void show_statistics(const api_results *results) {
  output_flush();
  fprintf(stderr, "%4s  %-14s %12s %10s  %s\n", "case", "method", "work", "bytes", "result");
  for (size_t i = 0; i < results->count; i++) {
    const api_result *result = &results->items[i];
    for (size_t m = 0; m < result->method_count; m++) {
      const solve_method_report *report = &result->methods[m];
      fprintf(stderr, "%4zu  %-14s %12" PRIu64 " %10zu  %s\n", i + 1, report->name, report->work,
              report->memory, report->result);
    }
  }
}
