/* A job is what the pool works on: it is opened into independent tasks, those are run, and it is finished.
 * Whoever submits it says how, and the pool says when and on which threads. */
#ifndef SERVER_POOL_JOB_H
#define SERVER_POOL_JOB_H

#include "core/maze.h"
#include "server/clock.h"
#include "server/pool/memory.h"

#include <sys/queue.h>

/* In the order in which a job passes through them. work.c moves it on. */
typedef enum {
  JOB_NEW,
  JOB_OPENING,
  JOB_TRYING,    /* each task has a short first try */
  JOB_SEARCHING, /* the tasks that are left have as long as they need */
  JOB_FINISHING,
  JOB_DONE,
} job_state;

/* Why a job ends before its tasks are settled. The first reason given stands. */
typedef enum {
  JOB_NOT_STOPPED,
  /* These are answered with what is known so far. */
  JOB_PAST_DEADLINE,
  JOB_CLIENT_GONE,
  JOB_SHUT_DOWN,
  /* These are refused. */
  JOB_QUEUE_FULL,
  JOB_OUT_OF_MEMORY,
  JOB_FIRST_REFUSAL = JOB_QUEUE_FULL,
} job_stop;

typedef struct job job;

/* Only `run` is required. */
typedef struct {
  /* Sets `task_count` and the fields beside it. If it leaves the job `abandoned`, it may be called again. */
  void (*open)(job *j);
  /* False if the limits ended it first. It may be called again for the same task, and must then give the
   * same result. Different tasks run at the same time. `runner` is NULL for a first try. */
  bool (*run)(job *j, size_t task, const maze_limits *limits, const maze_runner *runner);
  /* The task has had its last run. */
  void (*settle)(job *j, size_t task);
  /* Called every few milliseconds while tasks run, by one thread at a time. It must be quick. */
  void (*tick)(job *j);
  /* Called once, when no task runs any more. */
  void (*finish)(job *j);
} job_steps;

/* A task that waits for a search. */
typedef struct {
  uint32_t index;
  uint32_t turns; /* the most that an earlier search of it had */
} hard_task;

TAILQ_HEAD(worker_list, worker);

struct job {
  /* The submitter sets these. */
  const job_steps *steps;
  size_t weight; /* what opening it costs, as the size of a body */
  reservation memory;
  nanoseconds received;

  /* The submitter or `open` sets these. */
  size_t task_count;
  _Atomic nanoseconds deadline;
  bool streams;         /* its results are taken while it runs */
  bool runs_to_the_end; /* nobody wants a part of its results, so no task need make way for another */

  /* The pool sets these. The atomic ones may be read at any time. */
  _Atomic job_state state;
  _Atomic job_stop stop;
  atomic_bool is_hard; /* it counts against the limit on hard jobs */
  bool abandoned;      /* its opening was cut short */
  nanoseconds waited;  /* with no thread at work on it */

  /* These are the pool's own. */
  struct {
    atomic_size_t next; /* the first that has had no try */
    hard_task *hard;    /* a ring with room for all */
    size_t first_hard, hard_count;
    size_t searches;      /* under way */
    bool are_large;       /* some search has needed much memory */
    uint32_t usual_turns; /* a moving average, over the searches that were settled */
  } tasks;
  struct {
    size_t count;
    size_t arriving;           /* given a turn, but not yet awake */
    size_t running;            /* whose turn it is */
    struct worker_list paused; /* that wait for a turn */
    nanoseconds idle_since;
  } threads;
  struct lane *queue; /* where it waits for a turn, if it does */
  TAILQ_ENTRY(job) link;
};

TAILQ_HEAD(job_list, job);
typedef struct job_list job_list;

/* A job that is received now, with no tasks and no deadline. */
void job_init(job *j, const job_steps *steps);

/* May be called from a signal handler. */
void job_ask_to_stop(job *j, job_stop why);

/* Also notices the deadline. */
bool job_is_stopped(job *j, nanoseconds now);

/* For the pool, under its lock. */
void job_push_hard_task(job *j, hard_task task);
hard_task job_pop_hard_task(job *j);

static inline size_t job_untried_tasks(const job *j) {
  size_t next = j->tasks.next;
  return next < j->task_count ? j->task_count - next : 0;
}

#endif
