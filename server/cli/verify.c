/* mazed verify: POST /v1/verify with no server. */
#include "server/cli/call.h"
#include "server/cli/commands.h"

enum { EXIT_INVALID_WALK = 1 };

static const option verify_options[] = {
    {OPTION_PASSED_TEXT("moves"), .argument = "LETTERS",
     .help = "the walk, as U, D, L and R, unless the input has one"},
    CLI_QUESTION_OPTIONS,
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax verify_syntax = {
    .name = "verify",
    .operands = "[FILE]",
    .max_operands = 1,
    .about = "Checks a walk against the rules, and names its earliest fault. FILE, or standard\n"
             "input, holds a JSON problem with its \"moves\" or \"path\"; or, with --moves, a bare\n"
             "grid or judge text of one case. With --find, a walk of any length is valid.\n",
    .options = verify_options,
    .notes = "Example:\n"
             "  printf 'S..\\nX.D\\n' | mazed verify --time 3 --moves RRD\n\n"
             "Exit status: 0 valid, 1 not valid, 2 bad input or usage.\n",
};

static int report(cli_call *call) {
  int status = cli_call_print(call);
  return status == 0 && call->result->tally.invalid_walks ? EXIT_INVALID_WALK : status;
}

int verify_command(int argc, char **argv) {
  return cli_call_command(&verify_syntax, api_find("verify"), argc, argv, report);
}
