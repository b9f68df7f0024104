/* A reply sent as lines while its tasks run. The caller's side of it is in api.h. */
#ifndef API_REPLY_STREAM_H
#define API_REPLY_STREAM_H

#include "api/operation.h"
#include "core/solve.h"

typedef struct api_stream api_stream;

/* These two take NULL. */
void stream_finish(api_stream *stream);
void stream_close(api_stream *stream);

/* What one task has found so far. */
typedef struct {
  size_t task;
  /* What the best walk's length and its bound are called: these differ with the question. */
  const char *steps_name, *bound_name;
  bool with_moves;
  solve_progress known; /* `moves` is NULL unless they were asked for */
  api_stream *stream;
} task_progress;

/* Makes `question` report to the call's stream, if it has one. `progress` has its first four members set, and
 * must outlive the search. */
void stream_follow(const api_call *call, task_progress *progress, solve_question *question);

#endif
