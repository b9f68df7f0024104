/* mazed checker: a checker for a judge's sandbox, as one C file. */
#include "server/cli/commands.h"
#include "server/cli/generation.h"
#include "server/cli/streams.h"
#include "server/export/templates.h"

typedef struct {
  const char *style;
  bool witness, each;
} checker_choices;

static const option checker_options[] = {
    {OPTION_TEXT("style", checker_choices, style), .argument = "STYLE",
     .help = CHECKER_STYLE_NAMES ", or proof (required)"},
    {OPTION_PASSED_TEXT("kind"), .argument = "KIND",
     .help = "makes no difference, since a checker serves both"},
    GENERATION_QUESTION_OPTIONS,
    {OPTION_FLAG("witness", checker_choices, witness), .help = "each YES must be followed by its moves"},
    {OPTION_FLAG("each", checker_choices, each),
     .help = "go on past a mistake, and give the judge the score that grade --each gives"},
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
             "  hustoj   INPUT ANSWER OUTPUT                  HUSTOJ\n"
             "  proof    MAZE PROOF                           no judge: it checks a proof of a NO, and is C "
             "alone\n\n"
             "Example:\n"
             "  mazed checker --style hustoj --witness > spj.c && cc -O2 -o spj spj.c\n",
};

static int print_proof_checker(const checker_choices *chosen, const command_line *line) {
  if (chosen->witness || chosen->each || line->passed.count)
    return command_error(&checker_syntax,
                         "the proof checker takes its options when it runs; give only --style");
  write_proof_checker(stdout);
  return output_finish(&checker_syntax, 0);
}

int checker_command(int argc, char **argv) {
  checker_choices chosen = {0};
  command_line line = options_parse(&checker_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  if (chosen.style && span_is(span_of(chosen.style), "proof"))
    return print_proof_checker(&chosen, &line);
  const checker_style *style = chosen.style ? checker_style_find(chosen.style) : NULL;
  if (!style)
    return command_error(&checker_syntax, "give --style " CHECKER_STYLE_NAMES ", or proof");
  const char *find = generation_given(&line.passed, "find");
  bool has_longest = find && span_is(span_of(find), "longest");
  if (!generation_given(&line.passed, "kind") && !has_longest)
    parameter_set(&line.passed, "kind", maze_kind_name(MAZE_KEYS_DOORS));
  generate_options options;
  if (!generation_read(&checker_syntax, &line.passed, &options))
    return EXIT_USAGE;
  write_checker(stdout, &(export_problem){.type = options.problem,
                                          .rules = options.rules,
                                          .witness = chosen.witness,
                                          .scored = chosen.each,
                                          .style = style});
  return output_finish(&checker_syntax, 0);
}
