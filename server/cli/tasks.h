/* Runs the tasks of a call on this thread, with a line of progress. */
#ifndef SERVER_CLI_TASKS_H
#define SERVER_CLI_TASKS_H

#include "api/api.h"
#include "server/clock.h"

/* The call's time is counted from `began`. False when out of memory. */
bool tasks_run(const char *command, api_call *call, nanoseconds began, size_t solver_memory);

#endif
