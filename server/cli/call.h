/* Runs an API operation in this process, for the commands that need no server.
 *
 * After cli_call_run, `call.result` is the result as a value. A function
 * that returns false has said why on standard error. The service's limits on size and time do not apply here.
 */
#ifndef SERVER_CLI_CALL_H
#define SERVER_CLI_CALL_H

#include "core/kinds.h"
#include "server/cli/streams.h"
#include "server/machine.h"

/* Rows for a command's table of options. The owner is a struct with fields of these names. */
/* clang-format off */
#define CLI_TIMEOUT_OPTION(owner) \
  {OPTION_NUMBER("timeout-ms", owner, timeout_ms), .min = 1, .max = INT32_MAX, \
   .help = "give up after this long (default: never)"}
#define CLI_MEMORY_OPTION(owner) \
  {OPTION_BYTES("max-problem-memory-bytes", owner, solver_memory), .min = 1, .fallback = "512M", \
   .help = "solver memory for one problem"}
#define CLI_WORKERS_OPTION(owner) \
  {OPTION_NUMBER("workers", owner, workers), .min = 1, .max = MAX_WORKERS, \
   .help = "CPUs to use (default: what affinity and the cgroup quota allow)"}
#define CLI_QUESTION_OPTIONS \
  {OPTION_PASSED_TEXT("time"), .argument = "N", .help = "the time, for a grid that comes without one"}, \
  {OPTION_PASSED_TEXT("find"), .argument = "WALK", .help = "shortest or longest, in place of a time"}, \
  {OPTION_PASSED_TEXT("kind"), .argument = "KIND", \
   .help = KIND_NAMES " (default: exact-time if there is a time)"}
#define CLI_MOVES_OPTIONS \
  {OPTION_PASSED_TEXT("moves"), .argument = "LETTERS", .help = "the walk, as U, D, L and R"}, \
  {OPTION_TEXT("moves-file", cli_call, moves_path), .argument = "FILE", \
   .help = "the same from a file, which may be a line of 'mazed solve --witness'"}
#define CLI_LEGEND_OPTION(name, argument_, help_) \
  {OPTION_PASSED_TEXT(#name), .argument = (argument_), .help = (help_)},
/* The rows of the legend, and the one that ends a table. */
#define CLI_LEGEND_OPTIONS_AND_END LEGEND_FIELDS(CLI_LEGEND_OPTION) {0}
/* clang-format on */

typedef struct {
  const command_syntax *syntax;
  const api_operation *operation;
  parameter_list parameters;
  const char *body; /* set by cli_call_read, or by the command; must outlive the call */
  size_t body_size;
  uint64_t timeout_ms;                 /* 0 for none; a JSON body's own wins */
  uint64_t solver_memory;              /* 0 for the service's default */
  uint64_t workers;                    /* likewise */
  const char *moves_path, *proof_path; /* for cli_call_command; NULL unless an option gave them */
  api_file files[3];
  size_t file_count;

  api_call *opened; /* set by cli_call_run */
  const api_result *result;
  api_reply reply; /* set by cli_call_print */

  char timeout_text[24];
  file_contents input, held_files[3];
} cli_call;

/* Gives a parameter, unless `value` is NULL. Both strings must outlive the call. */
void cli_call_set(cli_call *call, const char *name, const char *value);

/* Takes the body from `path`, or from standard input when that is NULL or "-". */
bool cli_call_read(cli_call *call, const char *path);

/* Takes a text field from a file likewise. `name` must outlive the call. */
bool cli_call_read_field(cli_call *call, const char *name, const char *path);

/* Decodes the request, runs its tasks and concludes it. False when it is refused; if cli_call_read's input
 * was JSON, the error goes to standard output as well, as the service would send it. Where the best so far is
 * worth having, SIGINT and SIGTERM end the work as a deadline does. */
bool cli_call_run(cli_call *call);

/* Encodes the reply, and prints it and its warning. Returns 0, EXIT_UNDECIDED, or EXIT_USAGE for a refused
 * problem or a failed write. */
int cli_call_print(cli_call *call);

/* For a command that prints the result in its own way: flushes the output, and returns the same status. */
int cli_call_status(const cli_call *call);

void cli_call_free(cli_call *call);

/* For a command of one FILE whose options' owner is cli_call: parses the arguments, reads and runs. Unless
 * that fails or only help was asked for, the exit status is what `report` gives. */
int cli_call_command(const command_syntax *syntax, const api_operation *operation, int argc, char **argv,
                     int (*report)(cli_call *call));

#endif
