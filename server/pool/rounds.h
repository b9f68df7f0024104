/* Lends idle workers to a search. The solver offers the parts of a round, and takes them one by one itself.
 * A turn that no job wants brings a helper, which runs one part as a thread of the search's own job. So it
 * pauses as that job's other threads do, and the job's share stays the same under load. */
#ifndef SERVER_POOL_ROUNDS_H
#define SERVER_POOL_ROUNDS_H

#include "server/pool/turns.h"

/* For a search, on one of the pool's threads. */
extern const maze_runner rounds_runner;

/* Runs a part that the thread's job has on offer, if there still is one. It needs the pool's lock. */
void rounds_help(worker *w);

#endif
