/* mazed grade: POST /v1/grade with no server. */
#include "api/operations/grade.h"
#include "api/reply/json_writer.h"
#include "core/sentence.h"
#include "core/text/decode.h"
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

/* Output that cannot be decoded is passed on as it is: that is a wrong answer, not the caller's error. */
static bool put_file(json_writer *w, const char *field, const char *path, bool must_decode) {
  file_contents file;
  if (!input_read(&grade_syntax, path, &file))
    return false;
  decoded_text text;
  text_error error;
  maze_status status = text_decode(file.bytes, file.size, &text, &error);
  bool usable = status == MAZE_OK || (status == MAZE_BAD_INPUT && !must_decode);
  if (usable)
    json_put_span(w, field,
                  status == MAZE_OK ? (span){text.bytes, text.size} : (span){file.bytes, file.size});
  else
    command_error(&grade_syntax, "%s: %s", path, status == MAZE_BAD_INPUT ? error.detail : "out of memory");
  if (status == MAZE_OK)
    free(text.storage);
  free(file.bytes);
  return usable;
}

static bool build_request(cli_call *call, json_writer *w, const char *input, const char *output) {
  if (strcmp(input, "-") == 0 && strcmp(output, "-") == 0) {
    command_error(&grade_syntax, "INPUT and OUTPUT cannot both be standard input");
    return false;
  }
  json_open(w, '{');
  if (!put_file(w, "input", input, true) || !put_file(w, "output", output, false))
    return false;
  json_close(w, '}');
  if (w->state != JSON_WRITER_OK)
    command_error(&grade_syntax, "out of memory");
  call->body = w->bytes;
  call->body_size = w->size;
  return w->state == JSON_WRITER_OK;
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
  const api_grading *result = api_grade_result(call->opened);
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
  json_writer request = {0};
  bool two_files = line.operand_count == 2;
  bool ready = two_files ? build_request(&call, &request, line.operands[0], line.operands[1])
                         : read_request(&call, line.operand_count ? line.operands[0] : NULL);
  int status = ready && cli_call_run(&call) ? report(&call, chosen.json || !two_files) : EXIT_USAGE;
  cli_call_free(&call);
  json_writer_free(&request);
  return status;
}
