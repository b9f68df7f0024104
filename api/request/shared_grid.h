/* The grid at the top of a list, which serves each problem that has none of its own. */
#ifndef API_REQUEST_SHARED_GRID_H
#define API_REQUEST_SHARED_GRID_H

#include "api/request/problem.h"

typedef struct shared_grid shared_grid;

/* Sets the call's `shared`, or its `error`. */
bool shared_grid_open(api_call *call, const api_field *grid);

/* Gives a problem its view of the grid. With `may_wait`, it may have no maze until its task runs. */
bool shared_grid_give(api_call *call, const api_field *fields, const text_options *options, bool may_wait,
                      api_problem *problem, api_error *error);

/* Whether a problem's maze is made in its task. */
bool shared_grid_waits(const api_problem *problem);

/* Makes the maze of such a problem, runs its task as api_run_task does, and frees the maze. */
bool shared_grid_run(const api_call *call, size_t task, const maze_limits *limits, const maze_runner *runner);

/* Takes NULL. */
void shared_grid_close(shared_grid *shared);

#endif
