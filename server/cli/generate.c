/* mazed generate: POST /v1/generate with no server. */
#include "server/cli/commands.h"
#include "server/cli/generation.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  generation_choices data;
  const char *answers;
  bool json;
} generate_choices;

static const option generate_flags[] = {
    GENERATION_OPTIONS(generate_choices, "10"),
    {OPTION_FLAG("stress", generate_choices, data.stress),
     .help = "make each NO an open grid, on which a search without pruning is slow"},
    {OPTION_FLAG("witness", generate_choices, data.witness), .help = "give each YES its moves"},
    {OPTION_TEXT("answers", generate_choices, answers), .argument = "FILE", .help = "write the answers here"},
    {OPTION_FLAG("json", generate_choices, json),
     .help = "print the service's reply, which holds both texts"},
    {0},
};

static const command_syntax generate_syntax = {
    .name = "generate",
    .about = "Prints judge input that is made to catch wrong solutions. Every answer is proved.\n",
    .options = generate_flags,
    .notes = "Example:\n"
             "  mazed generate --kind exact-time --seed 7 --count 40 --answers 1.out > 1.in\n\n"
             "Exit status: 0 done, 2 bad usage or a request that could not be met.\n",
};

static bool write_answers(const char *path, const char *answers) {
  FILE *file = fopen(path, "w");
  bool written = file && fputs(answers, file) != EOF;
  if (file && fclose(file) == 0 && written)
    return true;
  command_error(&generate_syntax, "cannot write %s: %s", path, strerror(errno));
  return false;
}

int generate_command(int argc, char **argv) {
  generate_choices chosen = {.data = generation_unset()};
  command_line line = options_parse(&generate_syntax, argc, argv, &chosen);
  maze_kind kind;
  if (!line.proceed)
    return line.exit_status;
  if (!generation_kind(&generate_syntax, &chosen.data, &kind))
    return EXIT_USAGE;
  generation made;
  int status = EXIT_USAGE;
  if (generation_run(&generate_syntax, &chosen.data, &made) &&
      (!chosen.answers || write_answers(chosen.answers, made.output))) {
    output_write(chosen.json ? made.call.reply.body : made.input,
                 chosen.json ? made.call.reply.body_size : strlen(made.input));
    status = cli_call_status(&made.call);
  }
  generation_free(&made);
  return status;
}
