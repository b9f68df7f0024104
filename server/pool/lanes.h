/* What the pool's own files share. */
#ifndef SERVER_POOL_LANES_H
#define SERVER_POOL_LANES_H

#include "server/pool/pool.h"

#include <pthread.h>

typedef struct lane {
  pool *pool;
  lane_id id;
  job_list jobs;
  size_t job_count;
  pthread_cond_t has_work;
  pthread_t *threads;
  size_t thread_count, idle_threads;
} lane;

/* One attempt at one task. */
typedef struct run {
  pool *pool;
  job *job;
  job_task task;
  nanoseconds started;
  bool interruptible, interrupted;
  size_t allocated;    /* by the solver */
  memory_share memory; /* of the quota that all solvers share */
  bool lacked_memory;  /* because other runs held it */
  TAILQ_ENTRY(run) link;
} run;

struct pool {
  pool_config config;
  memory_quota solver_memory;

  pthread_mutex_t lock; /* guards all below, and the pool's part of every job */
  lane lanes[LANE_COUNT];
  job_list finished;
  TAILQ_HEAD(run_list, run) hard_runs; /* the oldest first */
  size_t hard_run_count, hard_job_count;
  uint64_t interruptions;
  bool submitter_sleeps, closing;
};

/* schedule.c: these need the lock. */
void lane_add(lane *l, job *j);
void lane_remove(job *j);
lane *lane_for_size(pool *p, const job *j);
bool schedule_job(pool *p, job *j);
void schedule_return(pool *p, job *j);

/* worker.c: a thread of the lane that it is given. */
void *worker_main(void *its_lane);

/* hard_lane.c: the first two need the lock, and the last takes it. */
job *hard_lane_begin_run(pool *p, run *r);
void hard_lane_end_run(pool *p, run *r, bool settled);
bool hard_lane_must_yield(pool *p, const run *r, nanoseconds now);

/* run.c: without the lock. False if the task is not settled; `r->task` then says what it needs. */
run run_prepare(pool *p, job *j, job_task task);
bool run_perform(run *r, uint64_t work);

#endif
