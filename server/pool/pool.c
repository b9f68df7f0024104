/* Starting and stopping the pool, and the submitter's side of it. */
#include "server/pool/work.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>

/* A service should be small at rest, and a command quick. */
static const heap_sizes service_heaps = {.kept = 2 << 20, .step = 128 << 10};

static heap_sizes command_heaps(const pool_config *config) {
  size_t kept = MIN(64 << 20, config->solver_memory / 8 / config->workers);
  return (heap_sizes){.kept = kept, .step = kept / 4};
}

static void pool_init(pool *p, const pool_config *config, int wake_descriptor) {
  assert(config->workers && config->problem_memory <= config->solver_memory);
  *p = (pool){.config = *config,
              .work = work_on_job,
              .wake_descriptor = wake_descriptor,
              .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
              .thread_ended = PTHREAD_COND_INITIALIZER,
              .solver_memory = {.capacity = config->solver_memory}};
  TAILQ_INIT(&p->done);
  TAILQ_INIT(&p->spares);
  TAILQ_INIT(&p->offers);
  TAILQ_INIT(&p->searches);
  for (lane_id id = 0; id < LANE_COUNT; id++)
    TAILQ_INIT(&p->lanes[id].jobs);
}

/* Called with the lock. */
static void pool_end(pool *p) {
  while (p->thread_count)
    pthread_cond_wait(&p->thread_ended, &p->lock);
  pthread_mutex_unlock(&p->lock);
  assert(!p->hard_job_count && !p->solver_memory.used);
  pthread_cond_destroy(&p->thread_ended);
  pthread_mutex_destroy(&p->lock);
}

void pool_run(const pool_config *config, job *j) {
  pool p;
  pool_init(&p, config, -1);
  memory_tune_allocator(config->workers, command_heaps(config));
  pthread_mutex_lock(&p.lock);
  turns_serve(&p, j);
  pool_end(&p);
  assert(j->state == JOB_DONE);
}

pool *pool_new(const pool_config *config, int wake_descriptor) {
  pool *p = malloc(sizeof *p);
  if (!p)
    return NULL;
  pool_init(p, config, wake_descriptor);
  memory_tune_allocator(config->workers, service_heaps);
  p->nice_level = getpriority(PRIO_PROCESS, 0);
  pthread_mutex_lock(&p->lock);
  bool started = turns_start_threads(p);
  int error = errno;
  pthread_mutex_unlock(&p->lock);
  if (started)
    return p;
  pool_free(p);
  errno = error;
  return NULL;
}

void pool_free(pool *p) {
  if (!p)
    return;
  pthread_mutex_lock(&p->lock);
  turns_close(p);
  pool_end(p);
  free(p);
}

void pool_exchange(pool *p, job_list *fresh, job_list *done) {
  pthread_mutex_lock(&p->lock);
  p->submitter_sleeps = false;
  for (job *j; (j = TAILQ_FIRST(fresh));) {
    TAILQ_REMOVE(fresh, j, link);
    if (!j->threads.idle_since)
      j->threads.idle_since = j->received;
    turns_update(p, j);
  }
  TAILQ_CONCAT(done, &p->done, link);
  pthread_mutex_unlock(&p->lock);
}

bool pool_prepare_to_sleep(pool *p) {
  pthread_mutex_lock(&p->lock);
  bool may_sleep = p->submitter_sleeps = TAILQ_EMPTY(&p->done);
  pthread_mutex_unlock(&p->lock);
  return may_sleep;
}

void pool_stop_job(pool *p, job *j, job_stop why) {
  pthread_mutex_lock(&p->lock);
  job_ask_to_stop(j, why);
  if (j->queue) {
    if (!j->threads.count)
      work_advance(p, j);
    turns_update(p, j);
  }
  pthread_mutex_unlock(&p->lock);
}

pool_status pool_read_status(pool *p) {
  static const char *const names[LANE_COUNT] = {"small", "medium", "large", "hard"};
  pthread_mutex_lock(&p->lock);
  pool_status status = {
      .restarts = p->restarts, .hard_jobs = p->hard_job_count, .solver_memory = p->solver_memory.used};
  for (lane_id id = 0; id < LANE_COUNT; id++) {
    const lane *l = &p->lanes[id];
    status.lanes[id].name = names[id];
    status.lanes[id].waiting_jobs = l->job_count;
    status.lanes[id].busy_threads = l->running;
  }
  pthread_mutex_unlock(&p->lock);
  return status;
}
