/* What the pool's own files share. */
#ifndef SERVER_POOL_TURNS_H
#define SERVER_POOL_TURNS_H

#include "server/pool/pool.h"

#include <pthread.h>

#define TURN_LENGTH (2 * MILLISECOND)

/* How long a thread that lacks memory stays out of its lane before it looks again. */
#define MEMORY_RETRY (2 * MILLISECOND)

typedef struct lane {
  job_list jobs; /* that wait for a turn, in order */
  size_t job_count;
  size_t running; /* threads whose turn it is */
} lane;

/* A thread. It is spare, or at a job: running, or paused between turns. */
typedef struct worker {
  pool *pool;
  job *job;   /* NULL while it is spare */
  lane *lane; /* NULL unless it is running */
  nanoseconds turn_began;
  pthread_cond_t called;
  TAILQ_ENTRY(worker) link; /* among the spares, or its job's paused threads */
} worker;

/* One attempt at one task: a first try, or a search. */
typedef struct run {
  pool *pool;
  job *job;
  bool was_refused;         /* memory */
  size_t allocated;         /* by the solver */
  atomic_bool must_restart; /* to stop now, and be begun again later */

  /* These are for a search. */
  worker *worker;
  job_task task;
  nanoseconds spent;
  bool is_patient;     /* it never gives way to another task of its job */
  memory_share memory; /* of the quota for all searches */
  size_t set_aside;    /* the least that it holds, since an earlier search ran short */
  TAILQ_ENTRY(run) link;
} run;

struct pool {
  pool_config config;
  /* What a thread does with a turn, called with the lock. True if the job is then finished. It is a pointer
   * so that turns.c depends on none of the files that use it. */
  bool (*work)(worker *w);
  int nice_level;

  pthread_mutex_t lock; /* guards all below, and the pool's part of every job */
  lane lanes[LANE_COUNT];
  job_list finished;
  worker_list spares;         /* the latest first */
  TAILQ_HEAD(, run) searches; /* by the age of their jobs, the oldest first */
  memory_quota solver_memory;
  size_t thread_count, search_count, hard_job_count;
  uint64_t restarts;
  bool submitter_sleeps, closing;
  pthread_cond_t thread_ended;
};

/* turns.c. All of these need the lock. */
void turns_queue_job(pool *p, job *j); /* in the lane where it belongs now, or in none */
void turns_give_out(pool *p);
void turns_pause(worker *w, nanoseconds at_least); /* until its next turn */
bool turns_allow_another_thread(const pool *p, const job *j);
bool turns_allow_search(const pool *p, const job *j); /* of its next hard task */

/* run.c. A first try needs no lock, and is true if it settles the task. A search is called with it. */
bool run_first_try(pool *p, job *j, size_t task, uint64_t work);
void run_search(worker *w);

/* work.c */
bool work_on_job(worker *w);

#endif
