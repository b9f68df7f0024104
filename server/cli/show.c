#include "server/cli/show.h"

#include "core/sentence.h"
#include "server/cli/picture.h"
#include "server/cli/streams.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_MOVES_SHOWN = 40 };

static void print_heading(size_t number, const api_problem *problem) {
  output_format("%sCase %zu", number > 1 ? "\n" : "", number);
  if (problem->id.text.size) {
    output_text(" (");
    output_harmless(problem->id.text);
    output_text(")");
  }
  const maze *grid = problem->grid;
  if (grid)
    output_format(": %s, %d x %d%s", maze_kind_name(grid->kind), grid_height(grid), grid_width(grid),
                  grid->rooms ? " rooms" : "");
  if (grid && problem->time >= 0)
    output_format(", time %d", problem->time);
  if (grid && problem->goal != SOLVE_DECIDE)
    output_text(problem->goal == SOLVE_LONGEST ? ", longest walk" : ", shortest walk");
  if (grid && grid->goal == GOAL_KEYS)
    output_text(grid->then_end ? ", to every key and then the end" : ", to every key");
  if (grid && grid->then_end && grid->exit >= 0) /* it may lie under the start, a key or a door */
    output_format(" at [%d,%d]", grid_place(grid, grid->exit).row, grid_place(grid, grid->exit).column);
  output_text("\n");
}

bool show_case(size_t number, maze *grid, int32_t time, const char *moves) {
  picture_style style = picture_choose_style();
  output_text(number > 1 ? "" : "\n");
  print_heading(number, &(api_problem){.grid = grid, .time = time});
  return picture_draw(&style, grid, moves ? moves : "", NULL);
}

static void print_answer(const picture_style *style, const solve_outcome *outcome) {
  static const picture_ink inks[] = {[MAZE_UNKNOWN] = INK_KEY, [MAZE_YES] = INK_GOOD, [MAZE_NO] = INK_BAD};
  picture_print(style, inks[outcome->answer], maze_answer_name(outcome->answer));
  size_t steps = (size_t)outcome->steps;
  if (outcome->answer == MAZE_YES)
    output_format(" in %zu step%s: %.*s%s\n", steps, sentence_plural(steps), MOST_MOVES_SHOWN, outcome->moves,
                  steps > MOST_MOVES_SHOWN ? "..." : "");
  if (outcome->reason)
    output_format("%s (%s): %s\n", outcome->answer == MAZE_YES ? "Not proved" : "",
                  api_reason_name(outcome->reason), outcome->detail);
}

static void print_error(const picture_style *style, const api_error *error) {
  picture_print(style, INK_BAD, "Error");
  output_text(": ");
  output_harmless(span_of(error->detail));
  output_text("\n");
}

bool show_results(const command_syntax *syntax, const api_result *result) {
  picture_style style = picture_choose_style();
  for (size_t i = 0; i < result->entry_count; i++) {
    const api_entry *entry = &result->entries[i];
    print_heading(i + 1, &entry->problem);
    if (entry->error) {
      print_error(&style, entry->error);
      continue;
    }
    if (!picture_draw(&style, entry->problem.grid, entry->outcome->moves ? entry->outcome->moves : "",
                      entry->evidence)) {
      command_error(syntax, "out of memory");
      return false;
    }
    print_answer(&style, entry->outcome);
    if (entry->evidence)
      output_format("%s\n", entry->evidence->caption);
    const char *warning = entry->problem.warning;
    if (warning) {
      output_flush();
      command_error(syntax, "warning: Case %zu: %s", i + 1, warning);
    }
  }
  output_flush();
  if (result->warning)
    command_error(syntax, "warning: %s", result->warning);
  return true;
}

void show_statistics(const api_result *result) {
  output_flush();
  fprintf(stderr, "%4s  %-14s %12s %10s  %s\n", "case", "method", "work", "bytes", "result");
  for (size_t i = 0; i < result->entry_count; i++) {
    const solve_statistics *statistics = result->entries[i].statistics;
    for (size_t m = 0; statistics && m < statistics->count; m++) {
      const solve_method_report *report = &statistics->methods[m];
      fprintf(stderr, "%4zu  %-14s %12" PRIu64 " %10zu  %s\n", i + 1, report->name, report->work,
              report->memory, report->result);
    }
  }
}
