/* mazed validate: POST /v1/validate with no server. */
#include "server/cli/call.h"
#include "server/cli/commands.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

enum { EXIT_INVALID_INPUT = 1, EXIT_ICPC_VALID = 42, EXIT_ICPC_INVALID = 43 };

typedef struct {
  const char *kind;
  bool icpc, json;
} validate_choices;

static const option validate_options[] = {
    {OPTION_TEXT("kind", validate_choices, kind), .argument = "KIND",
     .help = "exact-time or keys-doors (default: as the first header says)"},
    {OPTION_FLAG("icpc", validate_choices, icpc),
     .help = "exit as an ICPC input validator does: 42 valid, 43 not"},
    {OPTION_FLAG("json", validate_choices, json), .help = "print the service's reply, a line for each file"},
    {0},
};

static const command_syntax validate_syntax = {
    .name = "validate",
    .operands = "[FILE...]",
    .max_operands = INT32_MAX,
    .about = "Checks judge input, from files or standard input, byte by byte against the original problem's "
             "format\n"
             "and limits, and lists the faults by line and column.\n",
    .options = validate_options,
    .notes = "Example:\n"
             "  mazed validate data/*.in\n\n"
             "Exit status: 0 all valid, 1 some not, 2 a file that cannot be read, or bad usage.\n",
};

static double number_in(const cJSON *object, const char *name) {
  return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

static void print_report(const char *name, const cJSON *report) {
  const cJSON *fault;
  cJSON_ArrayForEach(fault, cJSON_GetObjectItem(report, "errors")) {
    printf("%s:%.0f:%.0f: %s\n", name, number_in(fault, "line"), number_in(fault, "column"),
           cJSON_GetStringValue(cJSON_GetObjectItem(fault, "detail")));
  }
  if (cJSON_IsTrue(cJSON_GetObjectItem(report, "truncated")))
    printf("%s: there are more faults than these\n", name);
  if (cJSON_IsTrue(cJSON_GetObjectItem(report, "valid")))
    printf("%s: valid, %.0f %s case%s\n", name, number_in(report, "cases"),
           cJSON_GetStringValue(cJSON_GetObjectItem(report, "kind")),
           number_in(report, "cases") == 1 ? "" : "s");
}

static int validate_file(const validate_choices *chosen, const char *path) {
  cli_call call = {.syntax = &validate_syntax, .operation = api_find("validate")};
  cli_call_set(&call, "kind", chosen->kind);
  int status = EXIT_USAGE;
  if (cli_call_read(&call, path) && cli_call_run(&call) && cli_call_encode(&call)) {
    cJSON *report = cJSON_ParseWithLength(call.reply.body, call.reply.body_size);
    if (chosen->json)
      output_write(call.reply.body, call.reply.body_size);
    else
      print_report(strcmp(path, "-") == 0 ? "stdin" : path, report);
    status = cJSON_IsTrue(cJSON_GetObjectItem(report, "valid")) ? 0 : EXIT_INVALID_INPUT;
    if (!report)
      status = command_error(&validate_syntax, "out of memory");
    cJSON_Delete(report);
  }
  cli_call_free(&call);
  return status;
}

int validate_command(int argc, char **argv) {
  validate_choices chosen = {0};
  command_line line = options_parse(&validate_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  int worst = line.operand_count ? 0 : validate_file(&chosen, "-");
  for (int i = 0; i < line.operand_count; i++) {
    int status = validate_file(&chosen, line.operands[i]);
    worst = status > worst ? status : worst;
  }
  if (chosen.icpc && worst != EXIT_USAGE)
    worst = worst ? EXIT_ICPC_INVALID : EXIT_ICPC_VALID;
  return output_finish(&validate_syntax, worst);
}
