/* mazed verify: POST /v1/verify with no server. */
#include "api/operations/verify.h"
#include "server/cli/call.h"
#include "server/cli/commands.h"

enum { EXIT_INVALID_WALK = 1 };

static const option verify_options[] = {
    {OPTION_PASSED_TEXT("moves"), .argument = "LETTERS",
     .help = "the walk, as U, D, L and R, unless the input has one"},
    CLI_TIME_OPTION,
    {OPTION_PASSED_TEXT("find"), .argument = "WALK",
     .help = "shortest or longest: accept a valid walk of any length"},
    CLI_KIND_OPTION,
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax verify_syntax = {
    .name = "verify",
    .operands = "[FILE]",
    .max_operands = 1,
    .about = "Checks a walk against the rules, and names its earliest fault. FILE, or standard\n"
             "input, holds a JSON problem with its \"moves\" or \"path\"; or, with --moves, a bare\n"
             "grid or judge text of one case.\n",
    .options = verify_options,
    .notes = "Example:\n"
             "  printf 'S..\\nX.D\\n' | mazed verify --time 3 --moves RRD\n\n"
             "Exit status: 0 valid, 1 not valid, 2 bad input or usage.\n",
};

int verify_command(int argc, char **argv) {
  command_line line = options_parse(&verify_syntax, argc, argv, NULL);
  if (!line.proceed)
    return line.exit_status;
  cli_call call = {.syntax = &verify_syntax, .operation = api_find("verify"), .parameters = line.passed};
  bool ran = cli_call_read(&call, line.operands[0]) && cli_call_run(&call);
  int status = ran ? cli_call_print(&call) : EXIT_USAGE;
  if (status == 0 && api_verify_result(call.opened)->fault != MAZE_FAULT_NONE)
    status = EXIT_INVALID_WALK;
  cli_call_free(&call);
  return status;
}
