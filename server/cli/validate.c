/* mazed validate: POST /v1/validate with no server. */
#include "core/kinds.h"
#include "core/sentence.h"
#include "server/cli/call.h"
#include "server/cli/commands.h"
#include "server/cli/generation.h"

#include <string.h>

enum { EXIT_INVALID_INPUT = 1, EXIT_ICPC_VALID = 42, EXIT_ICPC_INVALID = 43 };

typedef struct {
  bool icpc, json;
} validate_choices;

static const option validate_options[] = {
    {OPTION_PASSED_TEXT("kind"), .argument = "KIND", .help = KIND_NAMES " (default: as the text shows)"},
    GENERATION_QUESTION_OPTIONS,
    GENERATION_ONE_DOOR_OPTION,
    {OPTION_PASSED_AS("max-size", "max_size"), .argument = "N",
     .help = "the most rows, and the most columns"},
    {OPTION_PASSED_AS("max-time", "max_time"), .argument = "N", .help = "the longest time"},
    {OPTION_PASSED_AS("max-cases", "max_cases"), .argument = "N",
     .help = "the most cases in a file; 0 for any number"},
    {OPTION_PASSED_AS("max-keys", "max_keys"), .argument = "N",
     .help = "the most keys in a maze; 0 for any number"},
    {OPTION_FLAG("icpc", validate_choices, icpc),
     .help = "exit as an ICPC input validator does: 42 valid, 43 not"},
    {OPTION_FLAG("json", validate_choices, json), .help = "print the service's reply, a line for each file"},
    {0},
};

static const command_syntax validate_syntax = {
    .name = "validate",
    .operands = "[FILE...]",
    .max_operands = INT32_MAX,
    .about =
        "Checks judge input, from files or standard input, byte by byte against a problem's format and\n"
        "limits, and lists the faults by line and column. The limits are the exported problem's, unless\n"
        "they are given. Problems in JSON, as 'mazed read' prints them, are held to the limits alone.\n",
    .options = validate_options,
    .notes = "Example:\n"
             "  mazed validate data/*.in\n\n"
             "Exit status: 0 all valid, 1 some not, 2 a file that cannot be read, or bad usage.\n",
};

static void print_report(span name, const api_validation *result) {
  const input_report *report = &result->report;
  for (size_t at = 0; at < report->fault_count; at++) {
    const input_fault *fault = &report->faults[at];
    output_harmless(name);
    output_format(":%zu:%zu: %s\n", fault->line, fault->column, fault->detail);
  }
  if (report->truncated) {
    output_harmless(name);
    output_text(": there are more faults than these\n");
  }
  if (!report->fault_count) {
    output_harmless(name);
    output_format(": valid, %zu %s case%s\n", report->cases, maze_kind_name(result->kind),
                  sentence_plural(report->cases));
  }
}

static int validate_file(const command_line *line, bool as_json, const char *path) {
  cli_call call = {.syntax = &validate_syntax, .operation = api_find("validate"), .parameters = line->passed};
  int status = EXIT_USAGE;
  if (cli_call_read(&call, path) && cli_call_run(&call) && (!as_json || cli_call_print(&call) == 0)) {
    const api_validation *result = call.result->validation;
    if (!as_json)
      print_report(span_of(strcmp(path, "-") == 0 ? "stdin" : path), result);
    status = result->report.fault_count ? EXIT_INVALID_INPUT : 0;
  }
  cli_call_free(&call);
  return status;
}

int validate_command(int argc, char **argv) {
  validate_choices chosen = {0};
  command_line line = options_parse(&validate_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  int worst = line.operand_count ? 0 : validate_file(&line, chosen.json, "-");
  for (int i = 0; i < line.operand_count; i++) {
    int status = validate_file(&line, chosen.json, line.operands[i]);
    worst = status > worst ? status : worst;
  }
  if (chosen.icpc && worst != EXIT_USAGE)
    worst = worst ? EXIT_ICPC_INVALID : EXIT_ICPC_VALID;
  return output_finish(&validate_syntax, worst);
}
