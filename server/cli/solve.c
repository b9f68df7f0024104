/* mazed solve: POST /v1/solve or /v1/batch with no server. */
#include "server/cli/call.h"
#include "server/cli/commands.h"
#include "server/cli/show.h"

static const option solve_options[] = {
    {OPTION_PASSED_FLAG("witness"),
     .help = "give a walk with each YES; --witness=moves leaves the path out of JSON"},
    {OPTION_PASSED_FLAG("proof"), .help = "give a proof with each NO and each upper bound, in JSON"},
    {OPTION_PASSED_FLAG("evidence"), .help = "give the cells that each NO rests on, in JSON"},
    {OPTION_PASSED_FLAG("show"),
     .help = "draw each maze with its walk or its reason, instead of printing the reply"},
    {OPTION_PASSED_FLAG("stats"), .help = "report each method's work, memory and result on standard error"},
    CLI_QUESTION_OPTIONS,
    CLI_TIMEOUT_OPTION(cli_call),
    CLI_MEMORY_OPTION(cli_call),
    CLI_WORKERS_OPTION(cli_call),
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax solve_syntax = {
    .name = "solve",
    .operands = "[FILE]",
    .max_operands = 1,
    .about = "Solves the mazes in FILE, or on standard input, and prints what the service\n"
             "would reply. Judge text or a bare grid gives a line of YES, NO or UNKNOWN a\n"
             "case. A JSON problem or batch gives JSON, and JSON Lines a result a line.\n",
    .options = solve_options,
    .notes = "Examples:\n"
             "  mazed solve < 1.in > 1.out\n"
             "  printf 'S.X.\\n..X.\\n...D\\n' | mazed solve --time 5 --show\n"
             "  mazed solve --find longest --timeout-ms 5000 maze.txt\n"
             "  mazed solve --wall '#' --start A --end B --find shortest maze.txt\n"
             "  echo '{\"grid\":[\"aSAG\"]}' | mazed solve --witness\n\n"
             "With --find a line reads YES 7, or YES 1887..1893 if the length is not proved,\n"
             "and Ctrl-C prints the best so far.\n\n"
             "Exit status: 0 all proved, 1 some UNKNOWN or not proved, 2 bad input or usage.\n",
};

static void point_out_open_answers(const api_result *result) {
  size_t unknown = 0, unproved = 0;
  bool hopeful = false;
  for (size_t at = 0; at < result->entry_count; at++) {
    const api_entry *entry = &result->entries[at];
    if (entry->error || outcome_is_proved(entry->outcome))
      continue;
    if (entry->outcome->answer == MAZE_YES)
      unproved++;
    else
      unknown++;
    hopeful |= entry->outcome->reason != MAZE_REASON_TOO_HARD;
  }
  const char *outlook = hopeful ? "more time or memory may" : "no method here can";
  if (unknown)
    command_error(&solve_syntax, "%zu answer%s UNKNOWN; %s decide %s", unknown,
                  unknown == 1 ? " is" : "s are", outlook, unknown == 1 ? "it" : "them");
  if (unproved)
    command_error(&solve_syntax, "%zu walk%s only the best so far; %s close the gap", unproved,
                  unproved == 1 ? " is" : "s are", outlook);
}

static int report(cli_call *call) {
  int status = EXIT_USAGE;
  if (!parameter_is_on(&call->parameters, "show"))
    status = cli_call_print(call);
  else if (show_results(call->syntax, call->result))
    status = cli_call_status(call);
  if (parameter_is_on(&call->parameters, "stats"))
    show_statistics(call->result);
  point_out_open_answers(call->result);
  return status;
}

int solve_command(int argc, char **argv) {
  return cli_call_command(&solve_syntax, &api_solve_command, argc, argv, report);
}
