/* Runs the tasks of a command's call on the pool, with a line of progress. */
#ifndef SERVER_CLI_TASKS_H
#define SERVER_CLI_TASKS_H

#include "api/api.h"
#include "server/pool/pool.h"

/* A pool that fits the machine. 0 gives either setting its default. */
pool_config tasks_fit_pool(uint64_t workers, uint64_t problem_memory);

/* The call's time is counted from `began`. False when out of memory. */
bool tasks_run(const char *command, api_call *call, nanoseconds began, const pool_config *config);

#endif
