#include "server/pool/work.h"

#include "server/pool/rounds.h"
#include "server/pool/search.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* About a quarter of a millisecond. Judge-size problems nearly always need under half of it. */
enum { FIRST_TRY_WORK = 50000 };

enum { MOST_TRIES_AT_ONCE = 32 };
#define QUICK_TRIES (200 * MICROSECOND)

/* A first try has this much without asking, so that hard problems cannot take the memory of easy ones. */
enum { FIRST_TRY_MEMORY = 512 << 10 };

/* What the submitter takes on itself. */
enum { TINY_WEIGHT = 1 << 10, TINY_WORK = 10000 };
#define TINY_TIME (50 * MICROSECOND)

/* Few bodies take more than this many times their size once they are read. A compressed picture does. */
enum { MEMORY_PER_WEIGHT = 32 };

/* Jobs that are being opened or finished end well within this. Others may hold their memory for long. */
#define LONGEST_WAIT_FOR_MEMORY SECOND
#define MEMORY_RETRY (2 * MILLISECOND)

/* JOB_OPENING */

bool pool_job_is_abandoned(void *its_job) {
  job *j = its_job;
  if (j->stop == JOB_CLIENT_GONE)
    j->abandoned = true;
  return j->abandoned;
}

/* The memory that an opening asks for shows its true weight before the work is done. */
static bool may_open_here(job *j, size_t memory) {
  size_t limit = this_worker ? turns_weight_limit(j->weight) : TINY_WEIGHT;
  if (memory / MEMORY_PER_WEIGHT > limit) {
    j->weight = memory / MEMORY_PER_WEIGHT;
    j->abandoned = true;
  }
  return !pool_job_is_abandoned(j);
}

/* If each of several jobs were refused for the memory that the others hold, none would succeed. So the first
 * that runs short claims what it needs and waits, while the others finish or are refused. */
static bool wait_for_memory(worker *w, size_t bytes) {
  job *j = w->job;
  if (!reservation_claim(&j->memory, bytes))
    return false;
  nanoseconds give_up = clock_now() + LONGEST_WAIT_FOR_MEMORY;
  bool granted = false;
  pthread_mutex_lock(&w->pool->lock);
  turns_end(w);
  while (!granted && j->stop != JOB_CLIENT_GONE && clock_now() < give_up) {
    turns_sleep(w, MEMORY_RETRY);
    granted = reservation_resize(&j->memory, bytes);
  }
  reservation_drop_claim(&j->memory);
  turns_ask(w);
  turns_await(w);
  pthread_mutex_unlock(&w->pool->lock);
  return granted;
}

bool pool_reserve_for_job(void *its_job, ptrdiff_t bytes) {
  job *j = its_job;
  size_t wanted = j->memory.held + (size_t)bytes;
  if (bytes > 0 && j->state == JOB_OPENING && !may_open_here(j, wanted))
    return false;
  return reservation_resize(&j->memory, wanted) || (this_worker && wait_for_memory(this_worker, wanted));
}

static bool make_ring(job *j) {
  assert(j->task_count <= UINT32_MAX);
  size_t size = j->task_count * sizeof *j->tasks.hard;
  if (!j->memory.quota || reservation_resize(&j->memory, j->memory.held + size))
    j->tasks.hard = malloc(size);
  return j->tasks.hard != NULL;
}

/* Gives the job's next state. One that proved too heavy begins anew, in the lane for its true weight. */
static job_state open_job(job *j) {
  j->abandoned = false;
  if (j->steps->open)
    j->steps->open(j);
  if (j->abandoned)
    return j->stop == JOB_CLIENT_GONE ? JOB_FINISHING : JOB_NEW;
  if (j->task_count && !make_ring(j))
    job_ask_to_stop(j, JOB_OUT_OF_MEMORY);
  return JOB_TRYING;
}

/* JOB_TRYING */

typedef struct {
  job *job;
  size_t memory;
  bool was_refused;
} first_try;

static bool try_should_stop(void *its_try) {
  first_try *t = its_try;
  return t->was_refused || job_is_stopped(t->job, clock_now());
}

static bool try_reserve_memory(void *its_try, ptrdiff_t bytes) {
  first_try *t = its_try;
  if (t->memory + (size_t)bytes > FIRST_TRY_MEMORY) {
    t->was_refused = true;
    return false;
  }
  t->memory += (size_t)bytes;
  return true;
}

/* True if it settles the task. */
static bool try_task(const pool *p, job *j, size_t task, uint64_t work) {
  first_try t = {.job = j};
  const maze_limits limits = {.memory_bytes = p->config.problem_memory,
                              .work = work,
                              .should_stop = try_should_stop,
                              .reserve_memory = try_reserve_memory,
                              .context = &t};
  bool settled = j->steps->run(j, task, &limits, NULL) && !t.was_refused;
  if (settled && j->steps->settle)
    j->steps->settle(j, task);
  return settled;
}

static void try_next_tasks(pool *p, job *j, size_t count) {
  size_t first = atomic_fetch_add(&j->tasks.next, count), end = MIN(first + count, j->task_count);
  for (size_t task = first; task < end && !j->stop; task++) {
    if (try_task(p, j, task, FIRST_TRY_WORK))
      continue;
    pthread_mutex_lock(&p->lock);
    job_push_hard_task(j, (hard_task){.index = (uint32_t)task});
    pthread_mutex_unlock(&p->lock);
  }
}

/* For one turn, beside any other threads that do the same. Tasks that prove quick are taken several at a
 * time, or the clock and the shared count would cost as much as they do. */
static void try_tasks(pool *p, job *j) {
  pthread_mutex_unlock(&p->lock);
  nanoseconds now = clock_now(), turn_ends = now + TURN_LENGTH;
  size_t count = 1;
  while (now < turn_ends && !job_is_stopped(j, now) && job_untried_tasks(j)) {
    nanoseconds began = now;
    try_next_tasks(p, j, count);
    now = clock_now();
    count = now - began < QUICK_TRIES ? MIN(2 * count, MOST_TRIES_AT_ONCE) : 1;
  }
  pthread_mutex_lock(&p->lock);
  if (j->steps->tick)
    j->steps->tick(j);
}

static bool admit(pool *p, job *j) {
  if (!j->is_hard && p->hard_job_count < p->config.max_hard_jobs) {
    p->hard_job_count++;
    j->is_hard = true;
  }
  return j->is_hard;
}

/* JOB_FINISHING */

static void finish_job(job *j) {
  free(j->tasks.hard);
  j->tasks.hard = NULL;
  if (j->steps->finish)
    j->steps->finish(j);
}

/* From state to state. */

void work_advance(pool *p, job *j) {
  if (j->state != JOB_TRYING && j->state != JOB_SEARCHING)
    return;
  if (!j->stop && job_untried_tasks(j))
    return;
  if (!j->stop && j->tasks.hard_count && !admit(p, j))
    job_ask_to_stop(j, JOB_QUEUE_FULL);
  j->state = j->tasks.hard_count && !j->stop ? JOB_SEARCHING : JOB_FINISHING;
}

/* Most jobs pass through all their states in their first turn. */
void work_on_job(worker *w) {
  pool *p = w->pool;
  job *j = w->job;
  if (j->state == JOB_NEW) {
    j->state = JOB_OPENING;
    pthread_mutex_unlock(&p->lock);
    job_state next = open_job(j);
    pthread_mutex_lock(&p->lock);
    j->state = next;
  }
  if (j->state == JOB_TRYING) {
    try_tasks(p, j);
    /* A stream cannot be refused once it has begun, so it takes its place early, and begins then. */
    if (j->streams && !j->stop && job_untried_tasks(j))
      admit(p, j);
  } else if (j->state == JOB_SEARCHING) {
    if (j->tasks.hard_count && !j->stop && turns_room_for_searches(p, j))
      search_next_task(w);
    else
      rounds_help(w);
  }
  if (j->threads.count == 1)
    work_advance(p, j);
  if (j->state == JOB_FINISHING && w->lane != &p->lanes[LANE_HARD]) {
    turns_update(p, j);
    pthread_mutex_unlock(&p->lock);
    finish_job(j);
    pthread_mutex_lock(&p->lock);
    j->state = JOB_DONE;
  }
}

bool pool_try_at_once(pool *p, job *j) {
  if (j->weight > TINY_WEIGHT)
    return false;
  j->state = JOB_OPENING;
  j->state = open_job(j);
  if (j->state != JOB_TRYING || j->stop)
    return false;
  size_t task = 0;
  while (task < j->task_count && (!task || clock_now() - j->received < TINY_TIME) &&
         try_task(p, j, task, TINY_WORK))
    task++;
  if (task < j->task_count) {
    j->tasks.next = task;
    j->threads.idle_since = clock_now();
    return false;
  }
  finish_job(j);
  j->state = JOB_DONE;
  return true;
}
