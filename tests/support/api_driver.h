/* Runs an operation from its first byte to its reply, as a server would, and aborts if the call keeps any of
 * the pool's memory. */
#ifndef TESTS_SUPPORT_API_DRIVER_H
#define TESTS_SUPPORT_API_DRIVER_H

#include "api/api.h"

/* The service's own. */
static const api_limits api_default_limits = {.max_cells = 4194304,
                                              .max_problems = 100000,
                                              .max_reply_bytes = 64 << 20,
                                              .max_parse_bytes = 384 << 20,
                                              .default_timeout_ms = 5000,
                                              .max_timeout_ms = 60000};

/* Only `operation` must be set. */
typedef struct {
  const char *operation; /* such as "solve" */
  const char *query;     /* such as "time=5&witness", with no escapes */
  const char *body;
  size_t body_size;         /* 0: up to the NUL */
  const api_limits *limits; /* NULL: the defaults */
  maze_limits solver;

  uint64_t first_work;               /* if set, each task is first tried with only this much */
  void (*on_lines)(api_lines lines); /* if set, a stream is asked for; its reply then has no body */
  bool skip_tasks;
  size_t pool_bytes; /* 0 for no limit */
  api_tally *tally;  /* if set, it is filled in */
} api_drive;

/* Free the reply with api_reply_free. */
api_reply drive_api(api_drive drive);

/* Finishes, encodes and closes a call. */
api_reply drive_to_reply(api_call *call);

#endif
