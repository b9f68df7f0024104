/* One JSON line a request. A thread of its own formats and writes them in batches, so that a slow or stuck
 * reader costs lines and never holds up the service. */
#ifndef SERVER_ACCESS_LOG_H
#define SERVER_ACCESS_LOG_H

#include "server/clock.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct access_log access_log;

/* The strings may hold any bytes. `code` and `outcome` are static. */
typedef struct {
  const char *id, *client, *method, *path;
  int status;
  const char *code;    /* of an error; or NULL */
  const char *outcome; /* why the request was refused or cut short; or NULL */
  uint64_t bytes_in, bytes_out;
  nanoseconds duration;
} access_entry;

/* NULL, with errno set, if memory or threads ran out. */
access_log *access_log_start(int descriptor);

/* For one thread only. */
void access_log_add(access_log *log, const access_entry *entry);

/* Those that found no room, or that could not be written. */
uint64_t access_log_dropped_lines(const access_log *log);

/* Writes what is left, unless the reader is stuck. */
void access_log_free(access_log *log);

#endif
