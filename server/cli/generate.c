/* mazed generate: POST /v1/generate with no server. */
#include "core/kinds.h"
#include "server/cli/call.h"
#include "server/cli/commands.h"
#include "server/cli/generation.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  const char *answers;
  uint64_t timeout_ms, workers;
  bool json;
} generate_choices;

static const option generate_flags[] = {
    GENERATION_KIND_OPTION,
    GENERATION_QUESTION_OPTIONS,
    {OPTION_PASSED_TEXT("seed"), .help = "the same seed gives the same data (default: 0)"},
    {OPTION_PASSED_TEXT("count"), .argument = "N", .help = "how many cases (default: 10)"},
    GENERATION_SHAPE_OPTIONS,
    {OPTION_PASSED_FLAG("stress"),
     .help = "make each NO an open grid, on which a search without pruning is slow"},
    {OPTION_PASSED_FLAG("witness"), .help = "give each YES its moves"},
    {OPTION_PASSED_TEXT("as"), .argument = "FORM",
     .help = "text for a judge, or problems as JSON Lines (default: text)"},
    {OPTION_TEXT("answers", generate_choices, answers), .argument = "FILE", .help = "write the answers here"},
    {OPTION_FLAG("json", generate_choices, json),
     .help = "print the service's reply, which holds both texts"},
    CLI_TIMEOUT_OPTION(generate_choices),
    CLI_WORKERS_OPTION(generate_choices),
    {0},
};

static const command_syntax generate_syntax = {
    .name = "generate",
    .about = "Prints judge input that is made to catch wrong solutions. Every answer is proved.\n",
    .options = generate_flags,
    .notes = "Examples:\n"
             "  mazed generate --kind exact-time --seed 7 --count 40 --answers 1.out > 1.in\n"
             "  mazed generate --kind keys-doors --find shortest --min-doors 2 --as problems --answers "
             "labels.jsonl\n\n"
             "Exit status: 0 done, 2 bad usage or a request that could not be met.\n",
};

static bool write_answers(const char *path, span answers) {
  FILE *file = fopen(path, "w");
  bool written = file && fwrite(answers.bytes, 1, answers.size, file) == answers.size;
  if (file && fclose(file) == 0 && written)
    return true;
  command_error(&generate_syntax, "cannot write %s: %s", path, strerror(errno));
  return false;
}

int generate_command(int argc, char **argv) {
  generate_choices chosen = {0};
  command_line line = options_parse(&generate_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  if (!generation_read(&generate_syntax, &line.passed, &(generate_options){0}))
    return EXIT_USAGE;
  cli_call call = {.syntax = &generate_syntax,
                   .operation = api_find("generate"),
                   .parameters = line.passed,
                   .timeout_ms = chosen.timeout_ms,
                   .workers = chosen.workers};
  const api_test_data *data = cli_call_run(&call) ? call.result->test_data : NULL;
  int status = EXIT_USAGE;
  if (data && (!chosen.answers || write_answers(chosen.answers, data->output))) {
    if (!chosen.json)
      output_write(data->input.bytes, data->input.size);
    status = chosen.json ? cli_call_print(&call) : cli_call_status(&call);
  }
  cli_call_free(&call);
  return status;
}
