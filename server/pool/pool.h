/* The worker pool. A job waits in a lane, and each lane lets `workers` threads run at once, in turns of a few
 * milliseconds that go round its jobs. The kernel shares the CPUs among the lanes.
 *
 * A job is decoded, and each of its tasks has a short first try, in the lane for its body's size, so it never
 * waits behind a much larger one. That settles nearly all tasks. The rest are searched in the hard lane. A
 * search keeps its thread, which sleeps between turns where the solver polls, so no work is lost.
 *
 * One thread, the submitter, calls everything here. It hands jobs over and takes them back in batches. */
#ifndef SERVER_POOL_POOL_H
#define SERVER_POOL_POOL_H

#include "server/pool/job.h"

typedef struct pool pool;

typedef enum { LANE_SMALL, LANE_MEDIUM, LANE_LARGE, LANE_HARD, LANE_COUNT } lane_id;

typedef struct {
  size_t workers;
  size_t max_hard_jobs;
  size_t problem_memory, solver_memory; /* for one search, and for all; the first is the smaller */
  int wake_descriptor;                  /* an eventfd; see pool_prepare_to_sleep */
} pool_config;

typedef struct {
  struct {
    const char *name;
    size_t waiting_jobs, busy_threads;
  } lanes[LANE_COUNT];
  uint64_t restarts; /* searches that gave up their work, to begin again */
  size_t hard_jobs, solver_memory;
} pool_status;

/* NULL when out of memory. Threads come and go as they are needed. */
pool *pool_new(const pool_config *config);

/* Every job must have come back. */
void pool_free(pool *p);

/* Handing over costs more than solving a small maze, so the submitter spends some microseconds on a tiny body
 * itself. True if that finished the job; otherwise it is to be handed over. */
bool pool_try_at_once(pool *p, job *j);

/* Hands over the jobs of `fresh`, which is left empty, and adds the finished ones to `finished`. */
void pool_exchange(pool *p, job_list *fresh, job_list *finished);

/* False if finished jobs are waiting. Otherwise the wake descriptor is written to when there are some. */
bool pool_prepare_to_sleep(pool *p);

/* Makes a job come back soon. Only a running job notices its deadline by itself. */
void pool_stop_job(pool *p, job *j, job_stop why);

pool_status pool_read_status(pool *p);

#endif
