#include "server/cli/call.h"

#include "core/sentence.h"
#include "server/cli/commands.h"
#include "server/cli/progress.h"
#include "server/cli/tasks.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void cli_call_set(cli_call *call, const char *name, const char *value) {
  if (value)
    parameter_set(&call->parameters, name, value);
}

bool cli_call_read(cli_call *call, const char *path) {
  bool read = input_read(call->syntax, path, &call->input);
  call->body = call->input.bytes;
  call->body_size = call->input.size;
  return read;
}

bool cli_call_read_field(cli_call *call, const char *name, const char *path) {
  assert(call->file_count < sizeof call->files / sizeof *call->files);
  file_contents *file = &call->held_files[call->file_count];
  if (!input_read(call->syntax, path, file))
    return false;
  call->files[call->file_count++] = (api_file){name, {file->bytes, file->size}};
  return true;
}

static bool is_standard_input(const char *path) {
  return path && strcmp(path, "-") == 0;
}

static bool read_inputs(cli_call *call, const char *path) {
  if (is_standard_input(path ? path : "-") + is_standard_input(call->moves_path) +
          is_standard_input(call->proof_path) >
      1) {
    command_error(call->syntax, "only one of the files can be standard input");
    return false;
  }
  return (!call->moves_path || cli_call_read_field(call, "moves", call->moves_path)) &&
         (!call->proof_path || cli_call_read_field(call, "proof", call->proof_path)) &&
         cli_call_read(call, path);
}

static bool open_call(cli_call *call) {
  /* JSON's tree can be forty times its text, so that alone keeps a bound. */
  static const api_limits limits = {.max_parse_bytes = (size_t)2 << 30};
  api_init();
  if (call->timeout_ms) {
    snprintf(call->timeout_text, sizeof call->timeout_text, "%" PRIu64, call->timeout_ms);
    cli_call_set(call, "timeout_ms", call->timeout_text);
  }
  call->opened = api_open(call->operation, &(api_request){.body = call->body,
                                                          .body_size = call->body_size,
                                                          .parameters = call->parameters.items,
                                                          .parameter_count = call->parameters.count,
                                                          .limits = &limits,
                                                          .spelling = API_FLAGS,
                                                          .files = call->files,
                                                          .file_count = call->file_count});
  return call->opened;
}

static bool encode_reply(cli_call *call) {
  api_encode(call->opened, &call->reply);
  const api_error *error = call->result->error;
  if (!error)
    return true;
  if (call->input.bytes && call->result->from_json)
    output_write(call->reply.body, call->reply.body_size);
  output_finish(call->syntax, EXIT_USAGE);
  command_error(call->syntax, "%s", error->detail);
  return false;
}

bool cli_call_run(cli_call *call) {
  nanoseconds began = clock_now();
  const pool_config config = tasks_fit_pool(call->workers, call->solver_memory);
  if (!open_call(call) || !tasks_run(call->syntax->name, call->opened, began, &config)) {
    command_error(call->syntax, "out of memory");
    return false;
  }
  call->result = api_finish(call->opened);
  return !call->result->error || encode_reply(call);
}

int cli_call_print(cli_call *call) {
  if (!encode_reply(call))
    return EXIT_USAGE;
  output_write(call->reply.body, call->reply.body_size);
  output_flush();
  if (call->reply.warning)
    command_error(call->syntax, "warning: %s", call->reply.warning);
  return cli_call_status(call);
}

int cli_call_status(const cli_call *call) {
  api_tally summary = call->result->tally;
  int status = output_finish(call->syntax, summary.undecided || summary.invalid_claims ? EXIT_UNDECIDED : 0);
  if (summary.refused_problems)
    return command_error(call->syntax,
                         "%" PRIu32 " bad problem%s in the batch; the results say what is wrong",
                         summary.refused_problems, sentence_plural(summary.refused_problems));
  return status;
}

void cli_call_free(cli_call *call) {
  api_close(call->opened);
  api_reply_free(&call->reply);
  free(call->input.bytes);
  for (size_t i = 0; i < call->file_count; i++)
    free(call->held_files[i].bytes);
}

int cli_call_command(const command_syntax *syntax, const api_operation *operation, int argc, char **argv,
                     int (*report)(cli_call *call)) {
  cli_call call = {.syntax = syntax, .operation = operation};
  command_line line = options_parse(syntax, argc, argv, &call);
  if (!line.proceed)
    return line.exit_status;
  call.parameters = line.passed;
  int status = read_inputs(&call, line.operands[0]) && cli_call_run(&call) ? report(&call) : EXIT_USAGE;
  cli_call_free(&call);
  return status;
}
