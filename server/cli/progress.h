/* A line of progress on standard error. It shows only on a terminal, and only once a run has proved long. */
#ifndef SERVER_CLI_PROGRESS_H
#define SERVER_CLI_PROGRESS_H

#include "api/api.h"
#include "server/clock.h"

typedef struct {
  const char *command;
  api_call *call;
  bool watched; /* the call has a stream, so its best walk and bound are shown */
  size_t done;  /* the caller counts the settled tasks here */
  nanoseconds began, next_draw;
  bool drawn;
} progress;

bool progress_is_visible(void);

progress progress_begin(const char *command, api_call *call);

/* Cheap enough to call every microsecond. */
void progress_show(progress *p);

/* The same for work that is no call. */
void progress_say(progress *p, const char *status);

/* Wipes the line. Call it before printing anything else. */
void progress_end(progress *p);

#endif
