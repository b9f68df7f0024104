/* A request's call of an operation, as a job for the pool. The library may end the request at any time, so
 * this owns the body and a copy of the query, and may outlive it. */
#ifndef SERVER_HTTP_SUBMISSION_H
#define SERVER_HTTP_SUBMISSION_H

#include "api/api.h"
#include "server/pool/pool.h"

typedef struct {
  job job;

  /* The I/O thread sets these. */
  struct request *owner; /* NULL once it has ended */
  const api_operation *operation;
  api_request request;
  char *body;            /* from malloc; freed as soon as the reply is made */
  const char *form_type; /* the Content-Type of a form that has yet to be read; else NULL */
  bool wants_stream;

  /* These are the I/O thread's to read once the job is done. */
  api_call *call;  /* NULL unless it streams, and then it may be read as soon as the job is hard */
  api_reply reply; /* its status is 0 if there is none */
  api_code refusal;
  api_tally tally;
  nanoseconds finished;

  /* Of a stream. */
  span unsent;
  bool stream_ended;
  nanoseconds last_progress;

  api_parameter parameters[]; /* and after them, their text */
} submission;

static inline submission *submission_of(job *j) {
  return (submission *)j;
}

/* With room for that many parameters, and for `text_size` bytes after them. NULL when out of memory. */
submission *submission_new(size_t parameter_count, size_t text_size);
void submission_free(submission *s);

/* Puts a stream's next lines in `unsent`, unless it holds some. False if nothing can be sent yet. */
bool submission_pull_lines(submission *s, nanoseconds now);

#endif
