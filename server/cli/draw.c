/* mazed draw: POST /v1/draw with no server. */
#include "server/cli/call.h"
#include "server/cli/commands.h"

typedef struct {
  bool no_walk;
  uint64_t timeout_ms, solver_memory;
} draw_choices;

static const option draw_options[] = {
    {OPTION_FLAG("no-walk", draw_choices, no_walk), .help = "leave the walk out, as for a puzzle"},
    CLI_TIME_OPTION,
    CLI_FIND_OPTION,
    CLI_KIND_OPTION,
    CLI_TIMEOUT_OPTION(draw_choices),
    CLI_MEMORY_OPTION(draw_choices),
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax draw_syntax = {
    .name = "draw",
    .operands = "[FILE]",
    .max_operands = 1,
    .about = "Solves the one maze in FILE, or on standard input, and prints an SVG picture of\n"
             "it with its walk and its answer.\n",
    .options = draw_options,
    .notes = "Example:\n"
             "  mazed draw --find shortest maze.txt > maze.svg\n\n"
             "Exit status: 0 proved, 1 UNKNOWN or not proved, 2 bad input or usage.\n",
};

int draw_command(int argc, char **argv) {
  draw_choices chosen = {0};
  command_line line = options_parse(&draw_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  cli_call call = {.syntax = &draw_syntax,
                   .operation = api_find("draw"),
                   .parameters = line.passed,
                   .timeout_ms = chosen.timeout_ms,
                   .solver_memory = chosen.solver_memory};
  cli_call_set(&call, "witness", chosen.no_walk ? "false" : NULL);
  bool ran = cli_call_read(&call, line.operands[0]) && cli_call_run(&call);
  int status = ran ? cli_call_print(&call) : EXIT_USAGE;
  cli_call_free(&call);
  return status;
}
