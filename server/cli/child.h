/* Runs a program of the user's, with no shell, under limits on its time and its output. When a run is over,
 * so is every process that it started. */
#ifndef SERVER_CLI_CHILD_H
#define SERVER_CLI_CHILD_H

#include "core/span.h"
#include "server/cli/streams.h"
#include "server/clock.h"

enum { CHILD_OUTPUT_LIMIT = 16 << 20 }; /* for each of its two streams */

typedef enum {
  CHILD_NOT_RUN, /* `number` is the errno */
  CHILD_EXITED,  /* `number` is the status */
  CHILD_KILLED,  /* `number` is the signal */
  CHILD_TOO_SLOW,
  CHILD_TOO_MUCH_OUTPUT, /* `number` is the descriptor of the stream */
  CHILD_INTERRUPTED,     /* this process was told to stop */
} child_end;

typedef struct {
  child_end end;
  int number;
  nanoseconds took;
  file_contents output, errors; /* each up to the limit */
} child_result;

/* From the first call on, the signals that would end this process interrupt a run instead. */
void child_run(char *const *command, span input, nanoseconds limit, child_result *result);
void child_result_free(child_result *result);

#endif
