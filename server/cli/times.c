/* mazed times: POST /v1/times with no server. */
#include "server/cli/call.h"
#include "server/cli/commands.h"

static const option times_options[] = {
    {OPTION_PASSED_FLAG("compact"), .help = "give the ranges in the largest step that fits the maze"},
    CLI_TIMEOUT_OPTION(cli_call),
    CLI_MEMORY_OPTION(cli_call),
    CLI_WORKERS_OPTION(cli_call),
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax times_syntax = {
    .name = "times",
    .operands = "[FILE]",
    .max_operands = 1,
    .about = "Lists every time at which a walk can reach the exit of an exact-time maze. FILE,\n"
             "or standard input, holds whatever 'mazed solve' takes; its times are not used.\n",
    .options = times_options,
    .notes = "The reply is JSON. A range [5,9] in it stands for the times 5, 7 and 9.\n"
             "Ctrl-C prints what is known so far.\n\n"
             "Exit status: 0 complete, 1 some times undecided, 2 bad input or usage.\n",
};

int times_command(int argc, char **argv) {
  return cli_call_command(&times_syntax, api_find("times"), argc, argv, cli_call_print);
}
