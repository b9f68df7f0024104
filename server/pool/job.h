/* One call of an operation, on its way through the pool: decoded, a first try of each task, a search for
 * those that need one, encoded. The pool says when, and on which thread. */
#ifndef SERVER_POOL_JOB_H
#define SERVER_POOL_JOB_H

#include "api/api.h"
#include "server/clock.h"
#include "server/pool/memory.h"

#include <sys/queue.h>

/* Why a job ends before its tasks are settled. The first reason given stands. */
typedef enum {
  JOB_NOT_STOPPED,
  /* These are answered with what is known so far. Only a client that has gone may get no reply. */
  JOB_PAST_DEADLINE,
  JOB_CLIENT_GONE,
  JOB_SHUT_DOWN,
  /* These leave no reply: the submitter refuses the request. */
  JOB_QUEUE_FULL,
  JOB_OUT_OF_MEMORY,
  JOB_FIRST_REFUSAL = JOB_QUEUE_FULL,
} job_stop;

/* A task, and what its earlier runs showed that it needs. */
typedef struct {
  size_t index;
  nanoseconds time;
  size_t memory;
} job_task;

TAILQ_HEAD(worker_list, worker);
typedef struct worker_list worker_list;

typedef struct job {
  /* The submitter sets these. */
  const api_operation *operation;
  api_request request;
  char *body;          /* from malloc; freed as soon as the reply is made */
  memory_share memory; /* for the body, the decoded call, and at last the reply */
  bool wants_stream;
  void *owner; /* the pool never looks at this */

  /* Any thread may read these. */
  _Atomic nanoseconds deadline; /* NEVER until the request is decoded */
  _Atomic job_stop stop;
  atomic_bool is_hard;  /* it counts against the queue's limit */
  nanoseconds received; /* when its last byte came */

  /* Once it is hard or has come back, the submitter may read the call's lines, if it `streams`. */
  api_call *call;
  bool streams;

  /* These are the submitter's to read once the job has come back. */
  api_reply reply; /* its status is 0 if there is none */
  api_tally tally;
  nanoseconds finished;
  nanoseconds waited; /* with no thread at work on it */

  /* These are the pool's. */
  bool decoded;
  size_t task_count;
  atomic_size_t next_task; /* the first that nobody has tried */
  job_task *hard_tasks;    /* a ring of those that wait for a search */
  memory_share ring_memory;
  size_t first_hard, hard_count;
  size_t threads, running; /* at work on it, and of those the ones whose turn it is */
  size_t patient_searches;
  worker_list paused;
  struct worker *stage_worker; /* the thread that is decoding or encoding it, if that may wait for memory */
  nanoseconds idle_since;      /* when the last turn ended */
  struct lane *lane;           /* where it waits, if it does */
  TAILQ_ENTRY(job) link;

  api_parameter parameters[]; /* and after them, their text */
} job;

TAILQ_HEAD(job_list, job);
typedef struct job_list job_list;

/* With room for the parameters and for `text_size` bytes after them. NULL when out of memory. */
job *job_new(size_t parameter_count, size_t text_size);
void job_free(job *j);

void job_ask_to_stop(job *j, job_stop why);

/* For the reasons that are answered. */
const char *job_stop_name(job_stop why);

/* Also notices the deadline. */
bool job_is_stopped(job *j, nanoseconds now);

void job_decode(job *j);

/* A stream is only concluded: the submitter has it encoded as it is read. */
void job_encode(job *j);

/* The pool's lock guards the ring. A task that cannot be kept stops the job. */
void job_push_hard_task(job *j, job_task task);
job_task job_pop_hard_task(job *j);

static inline bool job_has_untried_tasks(const job *j) {
  return j->decoded && !j->stop && j->next_task < j->task_count;
}

static inline const job_task *job_next_hard_task(const job *j) {
  return &j->hard_tasks[j->first_hard];
}

#endif
