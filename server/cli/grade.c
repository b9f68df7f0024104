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
  uint64_t timeout_ms, solver_memory;
} grade_choices;

static const option grade_options[] = {
    {OPTION_PASSED_FLAG("witness"),
     .help = "each YES must be followed by its moves, and any valid walk is accepted"},
    {OPTION_FLAG("json", grade_choices, json), .help = "print the service's reply"},
    CLI_TIMEOUT_OPTION(grade_choices),
    CLI_MEMORY_OPTION(grade_choices),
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
    .notes = "Example:\n"
             "  ./solution < 1.in | mazed grade 1.in -\n\n"
             "Exit status: 0 accepted, 1 wrong answer, 2 bad input or usage, 3 unknown.\n",
};

static bool read_files(cli_call *call, char **paths, file_contents files[2]) {
  static const char *const names[] = {"input", "output"};
  if (strcmp(paths[0], "-") == 0 && strcmp(paths[1], "-") == 0) {
    command_error(&grade_syntax, "INPUT and OUTPUT cannot both be standard input");
    return false;
  }
  for (size_t i = 0; i < 2; i++) {
    if (!input_read(&grade_syntax, paths[i], &files[i]))
      return false;
    call->files[call->file_count++] = (api_file){names[i], {files[i].bytes, files[i].size}};
  }
  return true;
}

static bool read_request(cli_call *call, const char *path) {
  if (!cli_call_read(call, path))
    return false;
  if (memchr(call->body, '{', call->body_size))
    return true;
  command_error(&grade_syntax, "this is no JSON request; to grade files, give two: INPUT OUTPUT");
  return false;
}

static bool print_verdict(const api_grading *result) {
  const char *verdict = grade_verdict_name(result->verdict);
  if (result->verdict == GRADE_ACCEPTED)
    output_format("%s: %zu case%s\n", verdict, result->cases, sentence_plural(result->cases));
  else
    output_format("%s: %s\n", verdict, result->detail);
  const text_case *wrong = result->problem;
  if (wrong && wrong->grid->rows <= LONGEST_SIDE_DRAWN && wrong->grid->columns <= LONGEST_SIDE_DRAWN &&
      !show_case(result->index + 1, wrong->grid, wrong->time, result->moves))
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
                   .solver_memory = chosen.solver_memory};
  file_contents files[2] = {0};
  bool two_files = line.operand_count == 2;
  bool ready = two_files ? read_files(&call, line.operands, files)
                         : read_request(&call, line.operand_count ? line.operands[0] : NULL);
  int status = ready && cli_call_run(&call) ? report(&call, chosen.json || !two_files) : EXIT_USAGE;
  cli_call_free(&call);
  free(files[0].bytes);
  free(files[1].bytes);
  return status;
}
