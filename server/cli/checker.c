/* mazed checker: a checker for a judge's sandbox, as one C file. */
#include "server/cli/commands.h"
#include "server/cli/streams.h"
#include "server/export/templates.h"

typedef struct {
  const char *style;
  bool witness;
} checker_choices;

static const option checker_options[] = {
    {OPTION_TEXT("style", checker_choices, style), .argument = "STYLE",
     .help = CHECKER_STYLE_NAMES " (required)"},
    {OPTION_FLAG("witness", checker_choices, witness),
     .help = "each YES must be followed by its moves, and any valid walk is accepted"},
    {0},
};

static const command_syntax checker_syntax = {
    .name = "checker",
    .about =
        "Prints a checker for both kinds of maze, as one short file of C that is also C++. It takes its\n"
        "arguments, and gives its verdict, as the judges of that style expect.\n",
    .options = checker_options,
    .notes = "Styles:\n"
             "  icpc     INPUT ANSWER FEEDBACK_DIR < OUTPUT   Kattis, DOMjudge\n"
             "  testlib  INPUT OUTPUT ANSWER [REPORT]         Hydro, DMOJ, and others that use testlib\n"
             "  hustoj   INPUT ANSWER OUTPUT                  HUSTOJ\n\n"
             "Example:\n"
             "  mazed checker --style hustoj --witness > spj.c && cc -O2 -o spj spj.c\n",
};

int checker_command(int argc, char **argv) {
  checker_choices chosen = {0};
  command_line line = options_parse(&checker_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  const checker_style *style = chosen.style ? checker_style_find(chosen.style) : NULL;
  if (!style)
    return command_error(&checker_syntax, "give --style " CHECKER_STYLE_NAMES);
  write_checker(stdout, &(problem){.style = style, .witness = chosen.witness});
  return output_finish(&checker_syntax, 0);
}
