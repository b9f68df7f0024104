/* The grid at the top of a list, which serves each problem that has none of its own. */
#ifndef API_REQUEST_SHARED_GRID_H
#define API_REQUEST_SHARED_GRID_H

#include "api/request/problem.h"

typedef struct shared_grid shared_grid;

/* Gives `problem` its grid, which is its own or the list's, and fills in what a reply says of that. */
bool api_take_grid(api_call *call, const api_field *fields, const text_options *options, api_problem *problem,
                   api_error *error);

/* The same for a grid that has been read, which becomes the problem's own. */
bool api_give_grid(api_call *call, maze *grid, api_problem *problem, api_error *error);

void api_drop_grid(api_problem *problem);

/* Takes NULL. */
void shared_grid_close(shared_grid *shared);

#endif
