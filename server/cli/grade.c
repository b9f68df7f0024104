/* mazed grade: POST /v1/grade with no server. */
#include "api/reply/json_writer.h"
#include "core/text/decode.h"
#include "server/cli/call.h"
#include "server/cli/commands.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

/* A script must be able to tell "wrong" from "not known", so the second is not EXIT_UNDECIDED here. */
enum { EXIT_WRONG_ANSWER = 1, EXIT_VERDICT_UNKNOWN = 3 };

typedef struct {
  bool witness, json;
  uint64_t timeout_ms, solver_memory;
} grade_choices;

static const option grade_options[] = {
    {OPTION_FLAG("witness", grade_choices, witness),
     .help = "each YES must be followed by its moves, and any valid walk is accepted"},
    {OPTION_FLAG("json", grade_choices, json), .help = "print the service's reply"},
    CLI_TIMEOUT_OPTION(grade_choices),
    CLI_MEMORY_OPTION(grade_choices),
    {0},
};

static const command_syntax grade_syntax = {
    .name = "grade",
    .operands = "[INPUT OUTPUT | REQUEST]",
    .max_operands = 2,
    .about =
        "Judges a contestant's OUTPUT for the judge text in INPUT, and explains the first mistake. Either "
        "may be\n"
        "- for standard input. Given one file or none, it reads a JSON request and prints the JSON reply.\n",
    .options = grade_options,
    .notes = "Example:\n"
             "  ./solution < 1.in | mazed grade 1.in -\n\n"
             "Exit status: 0 accepted, 1 wrong answer, 2 bad input or usage, 3 unknown.\n",
};

/* Output that cannot be decoded is passed on as it is: that is a wrong answer, not an error of the caller's.
 */
static bool put_file(json_writer *w, const char *field, const char *path, bool must_decode) {
  file_contents file;
  if (!input_read(&grade_syntax, path, &file))
    return false;
  decoded_text text;
  text_error error;
  maze_status status = text_decode(file.bytes, file.size, &text, &error);
  bool usable = status == MAZE_OK || (status == MAZE_BAD_INPUT && !must_decode);
  if (usable)
    json_put_span(w, field,
                  status == MAZE_OK ? (span){text.bytes, text.size} : (span){file.bytes, file.size});
  else
    command_error(&grade_syntax, "%s: %s", path, status == MAZE_BAD_INPUT ? error.detail : "out of memory");
  if (status == MAZE_OK)
    free(text.storage);
  free(file.bytes);
  return usable;
}

static bool build_request(cli_call *call, json_writer *w, const char *input, const char *output) {
  if (strcmp(input, "-") == 0 && strcmp(output, "-") == 0) {
    command_error(&grade_syntax, "INPUT and OUTPUT cannot both be standard input");
    return false;
  }
  json_open(w, '{');
  if (!put_file(w, "input", input, true) || !put_file(w, "output", output, false))
    return false;
  json_close(w, '}');
  if (w->state != JSON_WRITER_OK)
    command_error(&grade_syntax, "out of memory");
  call->body = w->bytes;
  call->body_size = w->size;
  return w->state == JSON_WRITER_OK;
}

static bool read_request(cli_call *call, const char *path) {
  if (!cli_call_read(call, path))
    return false;
  if (memchr(call->body, '{', call->body_size))
    return true;
  command_error(&grade_syntax, "this is no JSON request; to grade files, give two: INPUT OUTPUT");
  return false;
}

static void print_verdict(const cJSON *reply, const char *verdict) {
  const char *detail = cJSON_GetStringValue(cJSON_GetObjectItem(reply, "detail"));
  double cases = cJSON_GetNumberValue(cJSON_GetObjectItem(reply, "cases"));
  if (detail)
    printf("%s: %s\n", verdict, detail);
  else
    printf("%s: %.0f case%s\n", verdict, cases, cases == 1 ? "" : "s");
  const cJSON *warning;
  cJSON_ArrayForEach(warning, cJSON_GetObjectItem(reply, "warnings")) {
    command_error(&grade_syntax, "warning: %s", cJSON_GetStringValue(warning));
  }
}

static int report(const cli_call *call, bool as_json) {
  cJSON *reply = cJSON_ParseWithLength(call->reply.body, call->reply.body_size);
  const char *verdict = cJSON_GetStringValue(cJSON_GetObjectItem(reply, "verdict"));
  if (!verdict)
    return command_error(&grade_syntax, "out of memory");
  if (as_json)
    output_write(call->reply.body, call->reply.body_size);
  else
    print_verdict(reply, verdict);
  int status = call->reply.undecided              ? EXIT_VERDICT_UNKNOWN
               : strcmp(verdict, "accepted") == 0 ? 0
                                                  : EXIT_WRONG_ANSWER;
  cJSON_Delete(reply);
  return output_finish(&grade_syntax, status);
}

int grade_command(int argc, char **argv) {
  grade_choices chosen = {0};
  command_line line = options_parse(&grade_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  cli_call call = {.syntax = &grade_syntax,
                   .operation = api_find("grade"),
                   .timeout_ms = chosen.timeout_ms,
                   .solver_memory = chosen.solver_memory};
  cli_call_set(&call, "witness", chosen.witness ? "true" : NULL);
  json_writer request = {0};
  bool two_files = line.operand_count == 2;
  bool ready = two_files ? build_request(&call, &request, line.operands[0], line.operands[1])
                         : read_request(&call, line.operand_count ? line.operands[0] : NULL);
  int status = ready && cli_call_run(&call) && cli_call_encode(&call)
                   ? report(&call, chosen.json || !two_files)
                   : EXIT_USAGE;
  cli_call_free(&call);
  json_writer_free(&request);
  return status;
}
