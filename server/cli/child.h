/* Runs a program of the user's, with no shell, under limits on its time and its output. When a run is over,
 * so is every process that it started. */
#ifndef SERVER_CLI_CHILD_H
#define SERVER_CLI_CHILD_H

#include "core/span.h"
#include "server/clock.h"

enum { CHILD_OUTPUT_LIMIT = 16 << 20, CHILD_ERRORS_KEPT = 1024 };

typedef enum {
  CHILD_NOT_RUN, /* `number` is the errno */
  CHILD_EXITED,  /* `number` is the status */
  CHILD_KILLED,  /* `number` is the signal */
  CHILD_TOO_SLOW,
  CHILD_TOO_MUCH_OUTPUT,
  CHILD_INTERRUPTED, /* this process was told to stop */
} child_end;

typedef struct {
  child_end end;
  int number;
  nanoseconds took;
  char *output; /* from malloc, and followed by a NUL; NULL if it was not run */
  size_t output_size;
  char errors[CHILD_ERRORS_KEPT + 1]; /* the end of its standard error */
} child_result;

/* From the first call on, the signals that would end this process interrupt a run instead. */
void child_run(char *const *command, span input, nanoseconds limit, child_result *result);

#endif
