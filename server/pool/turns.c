/* A lane is a queue of jobs, not of threads, so a batch gets the same share as a single problem. A job's turn
 * goes to a new thread if it has a task for one, and otherwise to the one that has been paused longest. If no
 * thread can be had, the job keeps its place and waits. */
#include "server/pool/turns.h"

#include <assert.h>
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

/* Opening and finishing cannot pause. At these weights they take about 1 ms and 30 ms. */
static const size_t weight_limits[LANE_HARD] = {
    [LANE_SMALL] = 32 << 10, [LANE_MEDIUM] = 1 << 20, [LANE_LARGE] = SIZE_MAX};

enum { JOB_SEARCHES_A_WORKER = 4 };

/* One for the hard lane, and one that searches may never take. */
enum { LASTING_THREADS = 2 };

#define SPARE_LIFETIME SECOND
#define LINGER_TIME (200 * MICROSECOND)
#define THREAD_RETRY (100 * MILLISECOND)

_Thread_local worker *this_worker;

static void *thread_main(void *its_worker);

/* What a job wants. */

static lane_id lane_for_weight(size_t weight) {
  lane_id id = LANE_SMALL;
  while (weight > weight_limits[id])
    id++;
  return id;
}

size_t turns_weight_limit(size_t weight) {
  return weight_limits[lane_for_weight(weight)];
}

/* Searches beyond one a worker spare the tasks a wait, at a cost in memory. That is not worth it for large
 * ones in a long batch. */
size_t turns_room_for_searches(const pool *p, const job *j) {
  size_t most = p->config.workers * JOB_SEARCHES_A_WORKER;
  if (j->runs_to_the_end || (j->tasks.are_large && j->task_count > most))
    most = p->config.workers;
  return most - MIN(most, j->tasks.searches);
}

/* A job's first thread is bounded by the limit on hard jobs. This bounds the further ones. */
static bool hard_lane_is_full(const pool *p) {
  return p->lanes[LANE_HARD].threads >= p->config.max_hard_jobs + JOB_SEARCHES_A_WORKER * p->config.workers;
}

bool turns_allow_search(const pool *p, const job *j) {
  return turns_room_for_searches(p, j) && !hard_lane_is_full(p) && clock_now() >= p->no_threads_until;
}

static bool wants_new_thread(const pool *p, const job *j) {
  if (!j->threads.count)
    return true;
  if (j->stop)
    return false;
  if (j->state == JOB_TRYING)
    return job_untried_tasks(j) > j->threads.arriving;
  return j->state == JOB_SEARCHING &&
         MIN(j->tasks.hard_count, turns_room_for_searches(p, j)) > j->threads.arriving;
}

static void leave_queue(job *j) {
  if (!j->queue)
    return;
  TAILQ_REMOVE(&j->queue->jobs, j, link);
  j->queue->job_count--;
  j->queue = NULL;
}

/* A job that only has to be answered goes first, since that is due. Any other keeps its place. */
static void queue_job(pool *p, job *j) {
  lane *l = NULL;
  if (wants_new_thread(p, j) || !TAILQ_EMPTY(&j->threads.paused))
    l = &p->lanes[j->state == JOB_SEARCHING ? LANE_HARD : lane_for_weight(j->weight)];
  bool is_due = j->state == JOB_FINISHING || (j->state == JOB_SEARCHING && j->stop);
  if (l == j->queue && !is_due)
    return;
  leave_queue(j);
  if (!l)
    return;
  if (is_due)
    TAILQ_INSERT_HEAD(&l->jobs, j, link);
  else
    TAILQ_INSERT_TAIL(&l->jobs, j, link);
  l->job_count++;
  j->queue = l;
}

/* Giving out turns. */

static void worker_init(worker *w, pool *p) {
  *w = (worker){.pool = p};
  clock_init_condition(&w->called);
}

/* The new thread is the first spare. */
static bool start_thread(pool *p) {
  worker *w = malloc(sizeof *w);
  if (!w)
    return false;
  worker_init(w, p);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, POOL_STACK_SIZE);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  int error = pthread_create(&(pthread_t){0}, &attributes, thread_main, w);
  pthread_attr_destroy(&attributes);
  if (error) {
    free(w);
    errno = error;
    return false;
  }
  TAILQ_INSERT_HEAD(&p->spares, w, link);
  p->thread_count++;
  return true;
}

bool turns_start_threads(pool *p) {
  while (p->thread_count < LASTING_THREADS)
    if (!start_thread(p))
      return false;
  return true;
}

static bool has_submitter(const pool *p) {
  return p->wake_descriptor >= 0;
}

/* NULL if the system allows no more threads. */
static worker *take_spare(pool *p, const lane *l) {
  bool is_last_for_light_work =
      has_submitter(p) && l == &p->lanes[LANE_HARD] && l->threads + 1 == p->thread_count;
  if (TAILQ_EMPTY(&p->spares) || is_last_for_light_work) {
    nanoseconds now = clock_now();
    if (now < p->no_threads_until)
      return NULL;
    if (!start_thread(p)) {
      p->no_threads_until = now + THREAD_RETRY;
      return NULL;
    }
  }
  worker *w = TAILQ_FIRST(&p->spares);
  TAILQ_REMOVE(&p->spares, w, link);
  return w;
}

static void begin_turn(worker *w) {
  job *j = w->job;
  assert(!w->has_turn && w->lane->running < w->pool->config.workers);
  w->turn_began = clock_now();
  w->lane->running++;
  if (j->threads.running++ == 0)
    j->waited += w->turn_began - j->threads.idle_since;
  w->has_turn = true;
  pthread_cond_signal(&w->called);
}

static void end_turn(worker *w) {
  assert(w->has_turn);
  w->has_turn = false;
  w->lane->running--;
  if (--w->job->threads.running == 0)
    w->job->threads.idle_since = clock_now();
}

static bool call_new_thread(pool *p, lane *l, job *j) {
  if (j->threads.count && l == &p->lanes[LANE_HARD] && hard_lane_is_full(p))
    return false;
  worker *w = take_spare(p, l);
  if (!w)
    return false;
  w->job = j;
  w->lane = l;
  l->threads++;
  j->threads.count++;
  j->threads.arriving++;
  begin_turn(w);
  return true;
}

static bool call_paused_thread(job *j) {
  worker *w = TAILQ_FIRST(&j->threads.paused);
  if (!w)
    return false;
  TAILQ_REMOVE(&j->threads.paused, w, link);
  begin_turn(w);
  return true;
}

/* To the first job in the lane that can use it. */
static bool give_turn_to_a_job(pool *p, lane *l) {
  job *j;
  TAILQ_FOREACH (j, &l->jobs, link)
    if ((wants_new_thread(p, j) && call_new_thread(p, l, j)) || call_paused_thread(j)) {
      leave_queue(j);
      queue_job(p, j);
      return true;
    }
  return false;
}

static bool give_turn_to_a_helper(pool *p) {
  search_round *round;
  TAILQ_FOREACH (round, &p->offers, link)
    if (round->count - round->taken > round->owner->job->threads.arriving)
      return call_new_thread(p, &p->lanes[LANE_HARD], round->owner->job);
  return false;
}

static void give_out_turns(pool *p) {
  for (lane *l = p->lanes; l < p->lanes + LANE_COUNT; l++)
    while (l->running < p->config.workers && give_turn_to_a_job(p, l))
      continue;
  while (p->lanes[LANE_HARD].running < p->config.workers && give_turn_to_a_helper(p))
    continue;
}

void turns_update(pool *p, job *j) {
  queue_job(p, j);
  give_out_turns(p);
}

/* Between turns. */

void turns_end(worker *w) {
  end_turn(w);
  give_out_turns(w->pool);
}

void turns_ask(worker *w) {
  TAILQ_INSERT_TAIL(&w->job->threads.paused, w, link);
  turns_update(w->pool, w->job);
}

void turns_await(worker *w) {
  while (!w->has_turn)
    pthread_cond_wait(&w->called, &w->pool->lock);
}

/* Waking an idle CPU takes longer than many parts of a round do. So a thread that expects a turn soon stays
 * awake for a moment, if no other wants the CPU. */
void turns_linger(worker *w) {
  pool *p = w->pool;
  if (w->has_turn || p->lanes[LANE_HARD].running == p->config.workers)
    return;
  pthread_mutex_unlock(&p->lock);
  for (nanoseconds end = clock_now() + LINGER_TIME; !w->has_turn && clock_now() < end;)
    sched_yield();
  pthread_mutex_lock(&p->lock);
}

void turns_pause(worker *w) {
  end_turn(w);
  turns_ask(w);
  turns_await(w);
}

void turns_sleep(worker *w, nanoseconds time) {
  assert(!w->has_turn);
  struct timespec until = clock_timespec(clock_now() + time);
  pthread_cond_timedwait(&w->called, &w->pool->lock, &until);
}

/* The life of a thread. */

void turns_close(pool *p) {
  p->closing = true;
  worker *spare;
  TAILQ_FOREACH (spare, &p->spares, link)
    pthread_cond_signal(&spare->called);
}

static void send_back(pool *p, job *j) {
  assert(!j->threads.count && !j->queue);
  p->hard_job_count -= j->is_hard;
  TAILQ_INSERT_TAIL(&p->done, j, link);
  if (!has_submitter(p))
    turns_close(p);
  if (p->submitter_sleeps)
    eventfd_write(p->wake_descriptor, 1);
  p->submitter_sleeps = false;
}

static void leave_job(worker *w) {
  job *j = w->job;
  end_turn(w);
  w->job = NULL;
  w->lane->threads--;
  j->threads.count--;
  if (j->state == JOB_DONE)
    send_back(w->pool, j);
  else
    queue_job(w->pool, j);
}

static void trim_if_due(pool *p) {
  if (!has_submitter(p) || !memory_trim_is_due())
    return;
  give_out_turns(p);
  pthread_mutex_unlock(&p->lock);
  memory_trim();
  pthread_mutex_lock(&p->lock);
}

static bool is_needed(const pool *p) {
  return p->thread_count <= MAX(LASTING_THREADS, p->lanes[LANE_HARD].threads + 1);
}

/* For a spare. False if it is to end. */
static bool await_job(worker *w) {
  pool *p = w->pool;
  struct timespec until = clock_timespec(clock_now() + SPARE_LIFETIME);
  while (!w->job && !p->closing) {
    if (pthread_cond_timedwait(&w->called, &p->lock, &until) == 0 || w->job)
      continue;
    if (!is_needed(p))
      break;
    trim_if_due(p); /* for the replies that have been sent since */
    until = clock_timespec(clock_now() + SPARE_LIFETIME);
  }
  return w->job != NULL;
}

/* The thread is the first spare when turns are given out, so it often goes on without sleeping. */
static void serve(worker *w) {
  pool *p = w->pool;
  this_worker = w;
  while (await_job(w)) {
    w->job->threads.arriving--;
    p->work(w);
    bool search_goes_on = w->job->tasks.searches > 0;
    leave_job(w);
    trim_if_due(p);
    TAILQ_INSERT_HEAD(&p->spares, w, link);
    give_out_turns(p);
    if (search_goes_on)
      turns_linger(w);
  }
  this_worker = NULL;
  TAILQ_REMOVE(&p->spares, w, link);
  pthread_cond_destroy(&w->called);
  p->thread_count--;
  pthread_cond_signal(&p->thread_ended);
}

void turns_serve(pool *p, job *j) {
  worker self;
  worker_init(&self, p);
  TAILQ_INSERT_HEAD(&p->spares, &self, link);
  p->thread_count++;
  turns_update(p, j);
  serve(&self);
}

/* A batch thread does not preempt the one that wakes it, which thus gets to hand over more at once. It also
 * gives way to the submitter, though not so far that other programs would starve it. */
static void lower_priority(const pool *p) {
  enum { NICER = 5 };
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
  setpriority(PRIO_PROCESS, (id_t)gettid(), p->nice_level + NICER);
}

/* Signals are left to the main thread, which may be waiting for one. */
static void block_signals(void) {
  sigset_t blocked;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  pthread_sigmask(SIG_BLOCK, &blocked, NULL);
}

static void *thread_main(void *its_worker) {
  worker *w = its_worker;
  pool *p = w->pool;
  pthread_setname_np(pthread_self(), "worker");
  block_signals();
  if (has_submitter(p))
    lower_priority(p);
  pthread_mutex_lock(&p->lock);
  serve(w);
  free(w);
  pthread_mutex_unlock(&p->lock);
  return NULL;
}
