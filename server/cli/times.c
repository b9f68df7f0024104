/* mazed times: POST /v1/times with no server. */
#include "server/cli/call.h"
#include "server/cli/commands.h"

typedef struct {
  uint64_t timeout_ms, solver_memory;
} times_choices;

static const option times_options[] = {
    {OPTION_PASSED_FLAG("compact"), .help = "give the ranges in the largest step that fits the maze"},
    CLI_TIMEOUT_OPTION(times_choices),
    CLI_MEMORY_OPTION(times_choices),
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax times_syntax = {
    .name = "times",
    .operands = "[FILE]",
    .max_operands = 1,
    .about = "Lists every time at which a walk can reach the exit of an exact-time maze. FILE,\n"
             "or standard input, holds a bare grid, judge text of one case, or JSON such as\n"
             "{\"grid\":[\"S..\",\"..D\"]}.\n",
    .options = times_options,
    .notes = "The reply is JSON. A range [5,9] in it stands for the times 5, 7 and 9.\n"
             "Ctrl-C prints what is known so far.\n\n"
             "Exit status: 0 complete, 1 some times undecided, 2 bad input or usage.\n",
};

int times_command(int argc, char **argv) {
  times_choices chosen = {0};
  command_line line = options_parse(&times_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  cli_call call = {.syntax = &times_syntax,
                   .operation = api_find("times"),
                   .parameters = line.passed,
                   .timeout_ms = chosen.timeout_ms,
                   .solver_memory = chosen.solver_memory};
  bool ran = cli_call_read(&call, line.operands[0]) && cli_call_run(&call);
  int status = ran ? cli_call_print(&call) : EXIT_USAGE;
  cli_call_free(&call);
  return status;
}
