/* The pool's lanes and threads, and whose turn it is. Every function here needs the pool's lock. */
#ifndef SERVER_POOL_TURNS_H
#define SERVER_POOL_TURNS_H

#include "server/pool/pool.h"

#define TURN_LENGTH (2 * MILLISECOND)

typedef struct lane {
  job_list jobs; /* that wait for a turn, in order */
  size_t job_count;
  size_t threads, running; /* at its jobs, and of those the ones whose turn it is */
} lane;

/* A thread. It is spare, or it does one piece of work for a job, in one turn or several. */
typedef struct worker {
  pool *pool;
  job *job; /* NULL while it is spare */
  lane *lane;
  atomic_bool has_turn;
  nanoseconds turn_began;
  pthread_cond_t called;
  TAILQ_ENTRY(worker) link; /* among the spares, or its job's paused threads */
} worker;

/* Parts of a search that may run side by side. It is on offer while some are not yet taken. */
typedef struct search_round {
  worker *owner;
  maze_task *part;
  void *argument;
  size_t count, taken, ended;
  bool is_awaited; /* its owner has ended its turn, and waits for the last part */
  TAILQ_ENTRY(search_round) link;
} search_round;

struct pool {
  pool_config config;
  void (*work)(worker *w); /* what a thread does for the job that it is given */
  int wake_descriptor;     /* -1 if there is no submitter, and the pool closes when its one job is done */
  int nice_level;

  pthread_mutex_t lock; /* guards all below, and the pool's part of every job */
  lane lanes[LANE_COUNT];
  job_list done;
  size_t hard_job_count;
  bool submitter_sleeps, closing;

  struct worker_list spares; /* the latest first */
  size_t thread_count;
  nanoseconds no_threads_until; /* since the system has refused one */
  pthread_cond_t thread_ended;

  TAILQ_HEAD(, search_round) offers;
  TAILQ_HEAD(, search) searches; /* the oldest job's first */
  memory_quota solver_memory;
  uint64_t restarts;
};

/* NULL on a thread that is not the pool's. */
extern _Thread_local worker *this_worker;

/* The most that a job may weigh in the lane where one of this weight is opened. */
size_t turns_weight_limit(size_t weight);

/* Puts the job in the lane where it belongs now, or in none, and gives out the turns that are free. */
void turns_update(pool *p, job *j);

/* How many more searches the job may have at once. */
size_t turns_room_for_searches(const pool *p, const job *j);

/* Whether one more of the job's tasks could be searched without one of its searches ending first. */
bool turns_allow_search(const pool *p, const job *j);

/* To wait for something, a thread ends its turn. Then it, or another on its behalf, asks for the next. */
void turns_end(worker *w);
void turns_ask(worker *w);
void turns_await(worker *w);

/* Before turns_await, where the wait is likely to be short. */
void turns_linger(worker *w);

/* Lets the others have their turns, if any wait. */
void turns_pause(worker *w);

/* Sleeps without the lock. The thread must have ended its turn. */
void turns_sleep(worker *w, nanoseconds time);

/* Starts the threads that a service never goes without. False, with errno set, on failure. */
bool turns_start_threads(pool *p);

/* Makes the calling thread one of the pool's, and gives it `j`. */
void turns_serve(pool *p, job *j);

/* Tells the spare threads to end. */
void turns_close(pool *p);

#endif
