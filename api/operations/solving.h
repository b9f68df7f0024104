/* What the operations that solve have in common. Each problem is one task. */
#ifndef API_OPERATIONS_SOLVING_H
#define API_OPERATIONS_SOLVING_H

#include "api/request/problem.h"

#include <stdatomic.h>

/* An operation's state. */
typedef struct {
  bool show, stats;          /* the command's parameters */
  atomic_size_t total_steps; /* of all the witnesses found */
} solving;

/* Makes a task of each entry that has been read. */
bool solving_begin(api_call *call);

/* As struct api_operation has them. */
bool solving_run(const api_call *call, void *state, size_t task, const maze_limits *limits,
                 const maze_runner *runner);
bool solving_conclude(api_call *call, void *state);
void solving_close(api_call *call, void *state);

/* False, with the call's error set, if the moves alone were too many for a reply. */
bool solving_kept_all_moves(api_call *call, solving *s);

#endif
