/* Starting and stopping the pool, and the submitter's side of it. */
#include "server/pool/turns.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/resource.h>

pool *pool_new(const pool_config *config) {
  assert(config->problem_memory <= config->solver_memory);
  pool *p = malloc(sizeof *p);
  if (!p)
    return NULL;
  *p = (pool){.config = *config,
              .work = work_on_job,
              .nice_level = getpriority(PRIO_PROCESS, 0),
              .solver_memory = {.capacity = config->solver_memory}};
  pthread_mutex_init(&p->lock, NULL);
  pthread_cond_init(&p->thread_ended, NULL);
  TAILQ_INIT(&p->finished);
  TAILQ_INIT(&p->spares);
  TAILQ_INIT(&p->searches);
  for (lane_id id = 0; id < LANE_COUNT; id++)
    TAILQ_INIT(&p->lanes[id].jobs);
  return p;
}

void pool_free(pool *p) {
  if (!p)
    return;
  pthread_mutex_lock(&p->lock);
  p->closing = true;
  worker *spare;
  TAILQ_FOREACH (spare, &p->spares, link)
    pthread_cond_signal(&spare->called);
  while (p->thread_count)
    pthread_cond_wait(&p->thread_ended, &p->lock);
  pthread_mutex_unlock(&p->lock);
  assert(!p->hard_job_count && !p->search_count && !p->solver_memory.used);
  pthread_cond_destroy(&p->thread_ended);
  pthread_mutex_destroy(&p->lock);
  free(p);
}

void pool_exchange(pool *p, job_list *fresh, job_list *finished) {
  pthread_mutex_lock(&p->lock);
  p->submitter_sleeps = false;
  for (job *j; (j = TAILQ_FIRST(fresh));) {
    TAILQ_REMOVE(fresh, j, link);
    turns_queue_job(p, j);
    turns_give_out(p);
  }
  TAILQ_CONCAT(finished, &p->finished, link);
  pthread_mutex_unlock(&p->lock);
}

bool pool_prepare_to_sleep(pool *p) {
  pthread_mutex_lock(&p->lock);
  bool may_sleep = p->submitter_sleeps = TAILQ_EMPTY(&p->finished);
  pthread_mutex_unlock(&p->lock);
  return may_sleep;
}

void pool_stop_job(pool *p, job *j, job_stop why) {
  pthread_mutex_lock(&p->lock);
  job_ask_to_stop(j, why);
  if (j->lane) {
    turns_queue_job(p, j);
    turns_give_out(p);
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
