/* mazed read: POST /v1/read with no server. */
#include "server/cli/call.h"
#include "server/cli/commands.h"

static const option read_options[] = {
    CLI_QUESTION_OPTIONS,
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax read_syntax = {
    .name = "read",
    .operands = "[FILE]",
    .max_operands = 1,
    .about = "Reads whatever 'mazed solve' takes, from FILE or standard input, and prints the\n"
             "problems unsolved: as a JSON batch, in plain rows.\n",
    .options = read_options,
    .notes = "Example:\n"
             "  mazed read --wall 1 --start 0,0 --end -1,-1 --find shortest matrix.csv\n\n"
             "Exit status: 0 all were read, 2 bad input or usage.\n",
};

int read_command(int argc, char **argv) {
  return cli_call_command(&read_syntax, api_find("read"), argc, argv, cli_call_print);
}
