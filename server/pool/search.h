/* A search is one task's run in the hard lane, for as long as it needs. */
#ifndef SERVER_POOL_SEARCH_H
#define SERVER_POOL_SEARCH_H

#include "server/pool/turns.h"

/* Searches the job's next hard task, until it is settled, gives way or is stopped. It needs the pool's lock.
 */
void search_next_task(worker *w);

#endif
