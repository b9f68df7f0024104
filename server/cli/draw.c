/* mazed draw: POST /v1/draw with no server. */
#include "server/cli/call.h"
#include "server/cli/commands.h"

static const option draw_options[] = {
    {.name = "walk",
     .type = OPTION_IS_FLAG,
     .passed = "witness",
     .fallback = "true",
     .help = "draw the walk; leave it out for a puzzle"},
    {OPTION_PASSED_FLAG("evidence"), .fallback = "true", .help = "shade the cells that a NO rests on"},
    CLI_MOVES_OPTIONS,
    CLI_QUESTION_OPTIONS,
    CLI_TIMEOUT_OPTION(cli_call),
    CLI_MEMORY_OPTION(cli_call),
    CLI_WORKERS_OPTION(cli_call),
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax draw_syntax = {
    .name = "draw",
    .operands = "[FILE]",
    .max_operands = 1,
    .about = "Solves the one maze in FILE, or on standard input, and prints an SVG picture of\n"
             "it with its walk and its answer. Given moves, it draws them and solves nothing.\n",
    .options = draw_options,
    .notes = "Example:\n"
             "  mazed draw --find shortest maze.txt > maze.svg\n\n"
             "Exit status: 0 proved or valid, 1 UNKNOWN, not proved or not valid, 2 bad input\n"
             "or usage.\n",
};

int draw_command(int argc, char **argv) {
  return cli_call_command(&draw_syntax, api_find("draw"), argc, argv, cli_call_print);
}
