/* Whose turn it is, and the threads that take the turns. All of this runs under the pool's lock.
 *
 * A lane is a queue of jobs, not of threads, so a batch gets the same share as a single problem. A job's turn
 * goes to a new thread if it has work for one, and otherwise to the one that has been paused longest. */
#include "server/pool/turns.h"

#include <assert.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

/* Decoding and encoding cannot pause. At these sizes they take about 1 ms and 30 ms. */
enum { SMALL_BODY = 32 << 10, MEDIUM_BODY = 1 << 20 };

enum { JOB_THREADS_A_WORKER = 4 };

#define SPARE_LIFETIME SECOND

static void *thread_main(void *its_worker);

/* A job's first thread is bounded by the limit on hard jobs; this bounds the further ones. */
bool turns_allow_another_thread(const pool *p, const job *j) {
  size_t most = JOB_THREADS_A_WORKER * p->config.workers;
  return j->threads < most && p->search_count < p->config.max_hard_jobs + most;
}

/* A task that was short of memory waits until there is enough, or until it is the oldest, which takes it. */
bool turns_allow_search(const pool *p, const job *j) {
  if (j->stop || !j->is_hard || !j->hard_count)
    return false;
  const run *oldest = TAILQ_FIRST(&p->searches);
  return job_next_hard_task(j)->memory <= memory_available(&p->solver_memory) || !oldest ||
         j->received < oldest->job->received;
}

static bool has_work_for_a_new_thread(const pool *p, const job *j) {
  if (j->threads && !turns_allow_another_thread(p, j))
    return false;
  if (j->lane == &p->lanes[LANE_HARD])
    return turns_allow_search(p, j);
  return !j->threads || job_has_untried_tasks(j);
}

/* NULL if the job has no use for a turn: its threads are all running, and it has no task for another. */
static lane *lane_for(pool *p, const job *j) {
  bool untried = job_has_untried_tasks(j), searching = j->is_hard && !untried && !j->stop;
  bool has_task = untried || (searching && j->hard_count);
  if (j->threads && TAILQ_EMPTY(&j->paused) && !has_task)
    return NULL;
  if (searching)
    return &p->lanes[LANE_HARD];
  size_t size = j->request.body_size;
  return &p->lanes[size <= SMALL_BODY ? LANE_SMALL : size <= MEDIUM_BODY ? LANE_MEDIUM : LANE_LARGE];
}

static void leave_lane(job *j) {
  if (!j->lane)
    return;
  TAILQ_REMOVE(&j->lane->jobs, j, link);
  j->lane->job_count--;
  j->lane = NULL;
}

/* A job that is stopped only has to be answered, and that is due, so it goes first. */
void turns_queue_job(pool *p, job *j) {
  lane *l = lane_for(p, j);
  if (l == j->lane)
    return;
  leave_lane(j);
  if (!l)
    return;
  if (j->stop && j->decoded)
    TAILQ_INSERT_HEAD(&l->jobs, j, link);
  else
    TAILQ_INSERT_TAIL(&l->jobs, j, link);
  l->job_count++;
  j->lane = l;
}

static void send_back(pool *p, job *j) {
  assert(!j->threads && !j->running && !j->patient_searches && TAILQ_EMPTY(&j->paused));
  assert(!j->lane && p->hard_job_count >= j->is_hard);
  p->hard_job_count -= j->is_hard;
  TAILQ_INSERT_TAIL(&p->finished, j, link);
  if (p->submitter_sleeps)
    eventfd_write(p->config.wake_descriptor, 1);
  p->submitter_sleeps = false;
}

/* NULL if memory or threads ran out. */
static worker *take_spare_thread(pool *p) {
  worker *w = TAILQ_FIRST(&p->spares);
  if (w) {
    TAILQ_REMOVE(&p->spares, w, link);
    return w;
  }
  if (!(w = malloc(sizeof *w)))
    return NULL;
  *w = (worker){.pool = p};
  clock_init_condition(&w->called);
  pthread_t thread;
  if (pthread_create(&thread, NULL, thread_main, w) != 0) {
    free(w);
    return NULL;
  }
  pthread_detach(thread);
  p->thread_count++;
  return w;
}

static void begin_turn(worker *w, lane *l) {
  job *j = w->job;
  assert(j->lane == l && !w->lane);
  leave_lane(j);
  w->lane = l;
  w->turn_began = clock_now();
  l->running++;
  if (j->running++ == 0)
    j->waited += w->turn_began - j->idle_since;
  assert(l->running <= w->pool->config.workers && j->running <= j->threads);
  pthread_cond_signal(&w->called);
}

static void end_turn(worker *w) {
  assert(w->lane->running && w->job->running);
  w->lane->running--;
  w->lane = NULL;
  if (--w->job->running == 0)
    w->job->idle_since = clock_now();
}

/* A new thread queues its job again only once it has taken a task, and so knows whether any is left. */
static void offer_turn(pool *p, lane *l, job *j) {
  bool wants_thread = has_work_for_a_new_thread(p, j);
  worker *w = wants_thread ? take_spare_thread(p) : NULL;
  if (w) {
    w->job = j;
    j->threads++;
    begin_turn(w, l);
    return;
  }
  if (l == &p->lanes[LANE_HARD] && j->hard_count > 1 && !turns_allow_search(p, j))
    job_push_hard_task(j, job_pop_hard_task(j)); /* the next may need less memory */
  if ((w = TAILQ_FIRST(&j->paused))) {
    TAILQ_REMOVE(&j->paused, w, link);
    begin_turn(w, l);
    turns_queue_job(p, j);
  } else if (wants_thread && !j->threads) {
    leave_lane(j);
    job_ask_to_stop(j, JOB_OUT_OF_MEMORY);
    job_encode(j);
    send_back(p, j);
  }
}

/* A job that is given a turn may go to the end of its lane, so the last one is followed by the first. */
void turns_give_out(pool *p) {
  for (lane *l = p->lanes; l < p->lanes + LANE_COUNT; l++)
    for (job *j = TAILQ_FIRST(&l->jobs), *next; j && l->running < p->config.workers; j = next) {
      size_t running = l->running;
      next = TAILQ_NEXT(j, link);
      offer_turn(p, l, j);
      if (!next && l->running > running)
        next = TAILQ_FIRST(&l->jobs);
    }
}

void turns_pause(worker *w, nanoseconds at_least) {
  pool *p = w->pool;
  end_turn(w);
  if (at_least) {
    turns_give_out(p);
    struct timespec until = clock_timespec(clock_now() + at_least);
    pthread_cond_timedwait(&w->called, &p->lock, &until);
  }
  TAILQ_INSERT_TAIL(&w->job->paused, w, link);
  turns_queue_job(p, w->job);
  turns_give_out(p);
  while (!w->lane)
    pthread_cond_wait(&w->called, &p->lock);
}

static void leave_job(worker *w, bool finished) {
  job *j = w->job;
  end_turn(w);
  w->job = NULL;
  j->threads--;
  if (finished)
    send_back(w->pool, j);
  else
    turns_queue_job(w->pool, j);
}

static void trim_if_due(pool *p) {
  if (!memory_trim_is_due())
    return;
  turns_give_out(p);
  pthread_mutex_unlock(&p->lock);
  memory_trim();
  pthread_mutex_lock(&p->lock);
}

/* The thread is the first spare when turns are given out, so it often goes on without sleeping. */
static bool await_job(worker *w) {
  pool *p = w->pool;
  TAILQ_INSERT_HEAD(&p->spares, w, link);
  turns_give_out(p);
  struct timespec until = clock_timespec(clock_now() + SPARE_LIFETIME);
  while (!w->job && !p->closing)
    if (pthread_cond_timedwait(&w->called, &p->lock, &until) != 0)
      break;
  if (!w->job)
    TAILQ_REMOVE(&p->spares, w, link);
  return w->job != NULL;
}

/* A batch thread does not preempt the one that wakes it, which thus gets to hand over more at once. It also
 * gives way to the submitter, though not so far that other programs would starve it. */
static void lower_priority(const pool *p) {
  enum { NICER = 5 };
  pthread_setname_np(pthread_self(), "worker");
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
  setpriority(PRIO_PROCESS, (id_t)gettid(), p->nice_level + NICER);
}

static void *thread_main(void *its_worker) {
  worker *w = its_worker;
  pool *p = w->pool;
  lower_priority(p);
  pthread_mutex_lock(&p->lock);
  do {
    leave_job(w, p->work(w));
    trim_if_due(p);
  } while (await_job(w));
  trim_if_due(p); /* for the replies that have been sent since */
  pthread_cond_destroy(&w->called);
  free(w);
  p->thread_count--;
  pthread_cond_signal(&p->thread_ended);
  pthread_mutex_unlock(&p->lock);
  return NULL;
}
