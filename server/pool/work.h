/* The states of a job, and what a thread does in each. */
#ifndef SERVER_POOL_WORK_H
#define SERVER_POOL_WORK_H

#include "server/pool/turns.h"

/* Does the next piece of work for the thread's job. It needs the pool's lock. */
void work_on_job(worker *w);

/* Moves the job on if it has nothing left to do in its state. It needs the pool's lock, and no other thread
 * may be at the job. */
void work_advance(pool *p, job *j);

#endif
