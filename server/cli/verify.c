/* mazed verify: POST /v1/verify with no server. */
#include "server/cli/call.h"
#include "server/cli/commands.h"

static const option verify_options[] = {
    CLI_MOVES_OPTIONS,
    {OPTION_PASSED_TEXT("proof"), .help = "a proof that the answer is NO, in place of a walk"},
    {OPTION_TEXT("proof-file", cli_call, proof_path), .argument = "FILE", .help = "the same from a file"},
    {OPTION_PASSED_AS("upper-bound", "upper_bound"), .argument = "N",
     .help = "with --find longest: the proof shows that no walk is longer"},
    CLI_QUESTION_OPTIONS,
    CLI_TIMEOUT_OPTION(cli_call),
    CLI_MEMORY_OPTION(cli_call),
    CLI_WORKERS_OPTION(cli_call),
    CLI_LEGEND_OPTIONS_AND_END,
};

static const command_syntax verify_syntax = {
    .name = "verify",
    .operands = "[FILE]",
    .max_operands = 1,
    .about = "Checks a walk or a proof, and names its earliest fault. FILE, or standard input,\n"
             "holds one maze, or a list in JSON. A JSON problem may bring its own \"moves\",\n"
             "\"path\" or \"proof\". With --find, a walk of any length is valid.\n",
    .options = verify_options,
    .notes = "Examples:\n"
             "  printf 'S..\\nX.D\\n' | mazed verify --time 3 --moves RRD\n"
             "  mazed verify --time 40 --proof-file proof.txt maze.txt\n\n"
             "Exit status: 0 all valid, 1 some not, 2 bad input or usage.\n",
};

int verify_command(int argc, char **argv) {
  return cli_call_command(&verify_syntax, api_find("verify"), argc, argv, cli_call_print);
}
