/* Reads a walk that a request brings, as "moves", as a "path", or as both. */
#ifndef API_REQUEST_WALK_H
#define API_REQUEST_WALK_H

#include "api/operation.h"

/* It lasts as long as the call. */
typedef struct {
  span moves;      /* letters of "UDLR"; no bytes if they were not given */
  walk_cell *path; /* or NULL */
  size_t path_cells;
} api_walk;

/* Either field may be absent, and `path` may be NULL. If both are given, they are the same steps. */
bool api_read_walk(api_call *call, const api_field *moves, const api_field *path, api_walk *walk,
                   api_error *error);

/* Replays a walk that was given. With `find`, any length will do. */
maze_status api_check_walk(const api_problem *problem, const maze *grid, const api_walk *walk,
                           maze_verdict *verdict);

#endif
