#include "server/settings.h"

#include "server/cli/commands.h"
#include "server/cli/streams.h"
#include "server/machine.h"
#include "server/pool/pool.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#define MIB (UINT64_C(1) << 20)

enum { DAY_MS = 86400000, OTHER_DESCRIPTORS = 16, OTHER_THREADS = 2 };

#define COUNT_LIMIT(name, field) OPTION_NUMBER(name, settings, field), .listed = true
#define SIZE_LIMIT(name, field) OPTION_BYTES(name, settings, field), .listed = true, .max = SIZE_MAX / 2

static const option options[] = {
    {OPTION_TEXT("host", settings, host), .argument = "ADDRESS", .fallback = DEFAULT_HOST,
     .help = "address to listen on; 0.0.0.0 or :: for all"},
    {OPTION_NUMBER("port", settings, port), .max = 65535, .fallback = DEFAULT_PORT,
     .help = "port to listen on; 0 takes a free one"},
    {OPTION_NUMBER("workers", settings, workers), .min = 1, .max = MAX_WORKERS,
     .help = "CPUs to size the pool for (default: what affinity and the cgroup quota allow)"},
    {OPTION_TEXT("token-file", settings, token_file), .argument = "FILE",
     .help = "file with the bearer token that /v1/* and /metrics then need"},
    {OPTION_TEXT("cors-origins", settings, cors_origins), .argument = "LIST",
     .help = "origins whose pages may call the service, with commas between; * for any"},
    {OPTION_FLAG("access-log", settings, access_log), .fallback = "true",
     .help = "write a JSON line for each request to standard output"},

    {SIZE_LIMIT("max-body-bytes", max_body_bytes), .min = 1, .fallback = "32M",
     .help = "largest request body"},
    {COUNT_LIMIT("max-cells", max_cells), .min = 2, .max = 1 << 28, .fallback = "4194304",
     .help = "most cells in a grid"},
    {COUNT_LIMIT("max-problems", max_problems), .min = 1, .max = INT32_MAX, .fallback = "100000",
     .help = "most problems in a request"},
    /* The moves and path of a walk over the largest grid take about 52 MB. */
    {SIZE_LIMIT("max-reply-bytes", max_reply_bytes), .min = 1, .fallback = "64M",
     .help = "largest reply; past it, paths are left out"},
    /* The largest grid, sent in a batch as arrays of one-character strings, makes a tree of 302 MB. */
    {SIZE_LIMIT("max-parse-bytes", max_parse_bytes), .min = 1, .fallback = "384M",
     .help = "memory for reading one request's JSON"},
    {COUNT_LIMIT("default-timeout-ms", default_timeout_ms), .min = 1, .max = DAY_MS, .fallback = "5000",
     .help = "timeout_ms of a request that names none"},
    {COUNT_LIMIT("max-timeout-ms", max_timeout_ms), .min = 1, .max = DAY_MS, .fallback = "60000",
     .help = "largest timeout_ms"},

    {SIZE_LIMIT("max-problem-memory-bytes", max_problem_memory_bytes), .min = 1, .fallback = "512M",
     .help = "solver memory for one problem"},
    {SIZE_LIMIT("max-solver-memory-bytes", max_solver_memory_bytes), .min = MIB,
     .help = "solver memory for all problems together (default: from the memory limit)"},
    {SIZE_LIMIT("max-request-memory-bytes", max_request_memory_bytes), .min = MIB,
     .help = "memory for all bodies, decoded requests and replies together (default: from the memory limit)"},
    {COUNT_LIMIT("max-queue", max_queue), .min = 1, .max = 1000000, .fallback = "256",
     .help = "most hard requests at once, running or waiting"},
    {COUNT_LIMIT("max-connections", max_connections), .min = 1, .max = 1000000, .fallback = "1024",
     .help = "most open connections"},
    {COUNT_LIMIT("idle-timeout-ms", idle_timeout_ms), .min = 1, .max = DAY_MS, .fallback = "30000",
     .help = "how long a client may idle or trickle"},
    {COUNT_LIMIT("grace-ms", grace_ms), .max = DAY_MS, .fallback = "5000",
     .help = "how long accepted work may go on after SIGTERM"},
    {0},
};

const command_syntax serve_syntax = {
    .name = "serve",
    .about = "Runs the HTTP service until SIGTERM or Ctrl-C, and prints the URL it listens on.\n",
    .options = options,
    .notes = "A SIZE is in bytes, or in K, M or G of 1024. Every option is also a variable:\n"
             "--max-cells is MAZED_MAX_CELLS, and the flag wins. The token may be given as\n"
             "MAZED_TOKEN instead of in a file.\n",
    .variables = true,
};

/* No message here shows any of the token. */
static bool keep_token(settings *s, const char *text, size_t length, const char *source) {
  for (; length && isspace((unsigned char)*text); length--)
    text++;
  while (length && isspace((unsigned char)text[length - 1]))
    length--;
  bool usable = length > 0 && length <= MAX_TOKEN_LENGTH;
  for (size_t i = 0; usable && i < length; i++)
    usable = isgraph((unsigned char)text[i]);
  if (usable)
    memcpy(s->token, text, length);
  else
    command_error(&serve_syntax, "%s must hold a token of 1 to %d ASCII characters, with no spaces", source,
                  MAX_TOKEN_LENGTH);
  return usable;
}

static bool read_token_file(settings *s, const char *path) {
  char text[2 * MAX_TOKEN_LENGTH];
  FILE *file = fopen(path, "re");
  size_t length = file ? fread(text, 1, sizeof text, file) : 0;
  bool failed = !file || ferror(file);
  if (failed)
    command_error(&serve_syntax, "cannot read the token file %s: %s", path, strerror(errno));
  if (file)
    fclose(file);
  return !failed && keep_token(s, text, length, path);
}

static bool read_token(settings *s) {
  if (s->token_file)
    return read_token_file(s, s->token_file);
  const char *folder = getenv("CREDENTIALS_DIRECTORY"); /* from systemd's LoadCredential */
  char credential[PATH_MAX];
  snprintf(credential, sizeof credential, "%s/mazed.token", folder ? folder : "");
  if (folder && (access(credential, F_OK) == 0 || errno != ENOENT))
    return read_token_file(s, credential);
  const char *text = getenv("MAZED_TOKEN");
  return !text || !*text || keep_token(s, text, strlen(text), "MAZED_TOKEN");
}

/* Browsers send "scheme://host[:port]", so anything else would silently never match. */
static bool check_origins(const char *list) {
  while (list && *(list += strspn(list, ", "))) {
    size_t length = strcspn(list, ", "), scheme = strcspn(list, ":/, ");
    bool is_origin = scheme && strncmp(list + scheme, "://", 3) == 0 && length > scheme + 3 &&
                     strcspn(list + scheme + 3, "/*, ") == length - scheme - 3;
    if (!is_origin && !(length == 1 && *list == '*')) {
      command_error(&serve_syntax,
                    "--cors-origins takes * or origins such as https://example.org, not '%.*s'", (int)length,
                    list);
      return false;
    }
    list += length;
  }
  return true;
}

/* A quarter of the memory and 16 MiB are left for what is not counted: code, stacks, connections, socket
 * buffers and the allocator's slack. With no limit of our own we leave half of the machine to others. */
static void fit_memory(settings *s, const machine_limits *machine) {
  uint64_t ours = machine->memory_is_shared ? machine->memory_bytes / 2 : machine->memory_bytes;
  uint64_t counted = MAX(ours / 4 * 3, 24 * MIB) - 16 * MIB;
  uint64_t half = counted / 2 / MIB * MIB;
  if (!s->max_solver_memory_bytes)
    s->max_solver_memory_bytes = half;
  if (!s->max_request_memory_bytes)
    s->max_request_memory_bytes = half;
  /* No one problem or body may shut out all others. */
  s->max_problem_memory_bytes = MIN(s->max_problem_memory_bytes, s->max_solver_memory_bytes / 4 * 3);
  s->max_body_bytes = MIN(s->max_body_bytes, s->max_request_memory_bytes / 2);
}

/* Each hard request keeps a thread. One that found none would wait, and might never have a turn. */
static void fit_queue(settings *s, uint64_t threads) {
  uint64_t besides = MIN(POOL_THREADS_A_WORKER * s->workers + OTHER_THREADS, threads / 2);
  s->max_queue = MIN(s->max_queue, threads - besides);
}

/* With no descriptor left to accept them on, clients would hang rather than be refused. */
static bool fit_connections(settings *s) {
  const rlim_t besides = SPARE_CONNECTIONS + OTHER_DESCRIPTORS;
  struct rlimit files;
  if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= s->max_connections + besides)
    return true;
  struct rlimit raised = {MIN(s->max_connections + besides, files.rlim_max), files.rlim_max};
  rlim_t allowed = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
  if (allowed <= besides) {
    command_error(&serve_syntax, "the limit of %ju open files is too low; raise it with ulimit -n",
                  (uintmax_t)allowed);
    return false;
  }
  s->max_connections = allowed - besides;
  return true;
}

command_line settings_read(settings *s, int argc, char **argv) {
  *s = (settings){0};
  command_line line = options_parse(&serve_syntax, argc, argv, s);
  if (!line.proceed)
    return line;
  if (!read_token(s) || !check_origins(s->cors_origins) || !fit_connections(s))
    return (command_line){.exit_status = EXIT_USAGE};

  machine_limits machine = machine_read_limits();
  if (!s->workers)
    s->workers = machine.cpus;
  fit_memory(s, &machine);
  fit_queue(s, machine.threads);
  s->default_timeout_ms = MIN(s->default_timeout_ms, s->max_timeout_ms);
  s->api = (api_limits){
      .max_cells = (size_t)s->max_cells,
      .max_problems = (size_t)s->max_problems,
      .max_reply_bytes = (size_t)s->max_reply_bytes,
      .max_parse_bytes = (size_t)s->max_parse_bytes,
      .default_timeout_ms = (uint32_t)s->default_timeout_ms,
      .max_timeout_ms = (uint32_t)s->max_timeout_ms,
  };
  return line;
}
