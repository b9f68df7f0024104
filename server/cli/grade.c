/* mazed grade: POST /v1/grade with no server. */
#include "core/sentence.h"
#include "server/cli/call.h"
#include "server/cli/commands.h"
#include "server/cli/show.h"

#include <stdio.h>
#include <stdlib.h>

/* A script must be able to tell "wrong" from "not known", so the second is not EXIT_UNDECIDED here. */
enum { EXIT_WRONG_ANSWER = 1, EXIT_VERDICT_UNKNOWN = 3 };

enum { LONGEST_SIDE_DRAWN = 100 };

typedef struct {
  bool json;
  const char *answer;
  uint64_t timeout_ms, solver_memory, workers;
} grade_choices;

static const option grade_options[] = {
    CLI_QUESTION_OPTIONS,
    {OPTION_PASSED_FLAG("witness"), .help = "each YES must be followed by its moves"},
    {OPTION_PASSED_FLAG("each"), .help = "go on past a mistake, and score every case"},
    {OPTION_TEXT("answer", grade_choices, answer), .argument = "FILE",
     .help = "the jury's output, so that nothing is solved"},
    {OPTION_FLAG("json", grade_choices, json), .help = "print the service's reply"},
    CLI_TIMEOUT_OPTION(grade_choices),
    CLI_MEMORY_OPTION(grade_choices),
    CLI_WORKERS_OPTION(grade_choices),
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax grade_syntax = {
    .name = "grade",
    .operands = "[INPUT OUTPUT | REQUEST]",
    .max_operands = 2,
    .about =
        "Judges a contestant's OUTPUT for the judge text in INPUT, and explains the first mistake.\n"
        "Either may be - for standard input. Given one file or none, it reads a JSON request and prints\n"
        "the JSON reply.\n",
    .options = grade_options,
    .notes = "Examples:\n"
             "  ./solution < 1.in | mazed grade 1.in -\n"
             "  mazed grade --find longest --witness --each --answer 1.out 1.in theirs.out\n\n"
             "Exit status: 0 accepted, 1 wrong answer, 2 bad input or usage, 3 unknown.\n",
};

enum { FILE_INPUT, FILE_OUTPUT, FILE_ANSWER, FILE_COUNT };

/* A NULL path is passed over. */
static bool read_files(cli_call *call, const char *const paths[FILE_COUNT], file_contents files[FILE_COUNT]) {
  static const char *const names[FILE_COUNT] = {"input", "output", "answer"};
  for (size_t i = 0; i < FILE_COUNT; i++) {
    if (!paths[i])
      continue;
    if (!input_read(&grade_syntax, paths[i], &files[i]))
      return false;
    call->files[call->file_count++] = (api_file){names[i], {files[i].bytes, files[i].size}};
  }
  return true;
}

static bool has_one_standard_input(const command_line *line, const char *answer) {
  int count = (line->operand_count == 0) + (answer && strcmp(answer, "-") == 0);
  for (int i = 0; i < line->operand_count; i++)
    count += strcmp(line->operands[i], "-") == 0;
  if (count > 1)
    command_error(&grade_syntax, "two files cannot both be standard input");
  return count <= 1;
}

static bool read_request(cli_call *call, const char *path) {
  if (!cli_call_read(call, path))
    return false;
  if (memchr(call->body, '{', call->body_size))
    return true;
  command_error(&grade_syntax, "this is no JSON request; to grade files, give two: INPUT OUTPUT");
  return false;
}

static void print_table(const api_grading *result) {
  output_text(" case  verdict       score  output          why\n");
  for (size_t i = 0; i < result->cases; i++) {
    const api_graded_case *graded = &result->graded[i];
    api_case_report report;
    api_report_case(result, i, &report);
    output_format("%5zu  %-12s  %5.3f  ", i + 1, grade_verdict_name(graded->verdict), graded->score);
    const char *after_number = strchr(report.detail, ':');
    if (graded->verdict == GRADE_ACCEPTED)
      output_format("%s\n", report.got);
    else
      output_format("%-14s  %s\n", report.got, after_number ? after_number + 2 : graded->reason);
  }
  output_format("\n%s: %zu of %zu case%s passed, and the score is %.3f\n",
                grade_verdict_name(result->verdict), result->passed, result->cases,
                sentence_plural(result->cases), result->score);
  if (result->index == result->cases)
    output_text("The output goes on after the last case.\n");
}

/* False when out of memory. */
static bool print_first_mistake(const api_grading *result) {
  api_case_report report;
  api_report_case(result, result->index, &report);
  output_format("%s: %s\n", grade_verdict_name(result->verdict), report.detail);
  const grade_subject *wrong = &result->graded[result->index].subject;
  bool is_drawn = result->verdict == GRADE_WRONG && wrong->grid && wrong->grid->rows <= LONGEST_SIDE_DRAWN &&
                  wrong->grid->columns <= LONGEST_SIDE_DRAWN;
  return !is_drawn || show_case(result->index + 1, wrong->grid, wrong->time, report.moves);
}

static bool print_verdict(const api_grading *result) {
  if (result->each)
    print_table(result);
  else if (result->verdict == GRADE_ACCEPTED)
    output_format("accepted: %zu case%s\n", result->cases, sentence_plural(result->cases));
  else if (!print_first_mistake(result))
    return false;
  output_flush();
  for (size_t i = 0; i < result->warning_count; i++)
    command_error(&grade_syntax, "warning: %s", result->warnings[i]);
  return true;
}

static int report(cli_call *call, bool as_json) {
  static const int statuses[] = {[GRADE_WRONG] = EXIT_WRONG_ANSWER, [GRADE_UNKNOWN] = EXIT_VERDICT_UNKNOWN};
  const api_grading *result = call->result->grading;
  if (!as_json && !print_verdict(result))
    return command_error(&grade_syntax, "out of memory");
  int status = as_json ? cli_call_print(call) : cli_call_status(call);
  return status == EXIT_USAGE ? status : statuses[result->verdict];
}

int grade_command(int argc, char **argv) {
  grade_choices chosen = {0};
  command_line line = options_parse(&grade_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  cli_call call = {.syntax = &grade_syntax,
                   .operation = api_find("grade"),
                   .parameters = line.passed,
                   .timeout_ms = chosen.timeout_ms,
                   .solver_memory = chosen.solver_memory,
                   .workers = chosen.workers};
  file_contents files[FILE_COUNT] = {0};
  bool two_files = line.operand_count == 2;
  const char *paths[FILE_COUNT] = {[FILE_ANSWER] = chosen.answer};
  if (two_files) {
    paths[FILE_INPUT] = line.operands[0];
    paths[FILE_OUTPUT] = line.operands[1];
  }
  bool ready = has_one_standard_input(&line, chosen.answer) && read_files(&call, paths, files) &&
               (two_files || read_request(&call, line.operands[0]));
  int status = ready && cli_call_run(&call) ? report(&call, chosen.json || !two_files) : EXIT_USAGE;
  cli_call_free(&call);
  for (size_t i = 0; i < FILE_COUNT; i++)
    free(files[i].bytes);
  return status;
}
