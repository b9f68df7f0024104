/* The worker pool. A job waits in a lane, and each lane lets `workers` threads run at once, in turns of 2 ms
 * that go round its jobs. A job is opened, and each task has a short first try, in the lane for its weight,
 * so it never waits behind a much heavier one. The few tasks that are left are searched in the hard lane. A
 * search keeps its thread, which sleeps between turns, so no work is lost. A turn that no job wants goes to
 * help a search. The kernel shares the CPUs among the lanes. */
#ifndef SERVER_POOL_POOL_H
#define SERVER_POOL_POOL_H

#include "server/pool/job.h"

typedef struct pool pool;

typedef struct {
  size_t workers;
  size_t max_hard_jobs;
  size_t problem_memory, solver_memory; /* for one search, and for all; the first is the smaller */
} pool_config;

/* What a pool needs beside a thread for each hard job. */
enum { POOL_THREADS_A_WORKER = 8, POOL_STACK_SIZE = 1 << 20 };

/* For a command: runs one job to its end, on this thread and as many others as help and can be had. */
void pool_run(const pool_config *config, job *j);

/* For the service. One thread, the submitter, hands jobs over and takes them back in batches. */

/* `wake_descriptor` is an eventfd. NULL, with errno set, if memory or threads ran out. */
pool *pool_new(const pool_config *config, int wake_descriptor);

/* Every job must have come back. */
void pool_free(pool *p);

/* Handing over costs more than solving a small maze, so the submitter spends some microseconds on a tiny job
 * itself. True if that finished the job; otherwise it is to be handed over. */
bool pool_try_at_once(pool *p, job *j);

/* Hands over the jobs of `fresh`, which is left empty, and adds those that are done to `done`. */
void pool_exchange(pool *p, job_list *fresh, job_list *done);

/* False if jobs are done already. Otherwise the wake descriptor is written to when some are. */
bool pool_prepare_to_sleep(pool *p);

/* Makes a job come back soon. Only a running job notices its deadline by itself. */
void pool_stop_job(pool *p, job *j, job_stop why);

/* Hooks for a job's own steps, with the job as their context. Either may leave it `abandoned` while it is
 * opened: if its client has gone, or if it proves too heavy for where it is. */
bool pool_reserve_for_job(void *its_job, ptrdiff_t bytes);
bool pool_job_is_abandoned(void *its_job);

typedef enum { LANE_SMALL, LANE_MEDIUM, LANE_LARGE, LANE_HARD, LANE_COUNT } lane_id;

typedef struct {
  struct {
    const char *name;
    size_t waiting_jobs, busy_threads;
  } lanes[LANE_COUNT];
  uint64_t restarts; /* searches that gave up their work, to begin again */
  size_t hard_jobs, solver_memory;
} pool_status;

pool_status pool_read_status(pool *p);

#endif
