/* What a thread does for a job: it decodes it, gives its tasks a first try, searches one, or encodes it. */
#include "server/pool/turns.h"

#include <assert.h>

/* About a quarter of a millisecond. Judge-size problems nearly always need under half of it. */
enum { FIRST_TRY_WORK = 50000 };

/* What the submitter takes on itself. */
enum { TINY_BODY = 1 << 10, TINY_WORK = 10000 };
#define TINY_TIME (50 * MICROSECOND)

/* Jobs that are being decoded or encoded end well within this. Others may hold their memory for long. */
#define LONGEST_WAIT_FOR_MEMORY SECOND

static bool wait_for_memory(worker *w, size_t bytes) {
  job *j = w->job;
  nanoseconds give_up = clock_now() + LONGEST_WAIT_FOR_MEMORY;
  bool granted = false;
  pthread_mutex_lock(&w->pool->lock);
  while (!granted && j->stop != JOB_CLIENT_GONE && clock_now() < give_up) {
    turns_pause(w, MEMORY_RETRY);
    granted = memory_resize(&j->memory, bytes);
  }
  pthread_mutex_unlock(&w->pool->lock);
  memory_drop_claim(&j->memory);
  return granted;
}

/* If each of several jobs were refused for the memory that the others hold, none would succeed. So the first
 * that runs short claims what it needs and waits, while the others finish or are refused. */
static bool reserve_request_memory(void *its_job, ptrdiff_t bytes) {
  job *j = its_job;
  size_t wanted = j->memory.held + (size_t)bytes;
  return memory_resize(&j->memory, wanted) ||
         (j->stage_worker && memory_claim(&j->memory, wanted) && wait_for_memory(j->stage_worker, wanted));
}

static bool client_is_gone(void *its_job) {
  return ((job *)its_job)->stop == JOB_CLIENT_GONE;
}

static void decode(job *j) {
  j->request.is_abandoned = client_is_gone;
  j->request.reserve_memory = reserve_request_memory;
  j->request.context = j;
  job_decode(j);
}

/* Decoding or encoding, for which a job has one thread. */
static void run_stage(worker *w, void (*stage)(job *)) {
  job *j = w->job;
  assert(j->threads == 1);
  j->stage_worker = w;
  pthread_mutex_unlock(&w->pool->lock);
  stage(j);
  pthread_mutex_lock(&w->pool->lock);
  j->stage_worker = NULL;
}

/* For one turn, beside any other threads that do the same. */
static void try_tasks(worker *w) {
  pool *p = w->pool;
  job *j = w->job;
  pthread_mutex_unlock(&p->lock);
  nanoseconds now = clock_now(), turn_ends = now + TURN_LENGTH;
  for (size_t task; now < turn_ends && !job_is_stopped(j, now) && (task = j->next_task++) < j->task_count;) {
    if (!run_first_try(p, j, task, FIRST_TRY_WORK)) {
      pthread_mutex_lock(&p->lock);
      job_push_hard_task(j, (job_task){.index = task});
      pthread_mutex_unlock(&p->lock);
    }
    now = clock_now();
  }
  pthread_mutex_lock(&p->lock);
}

/* A stream cannot be refused once it has begun, so it takes its place early, and begins then. */
static void admit_if_hard(pool *p, job *j) {
  bool untried = job_has_untried_tasks(j), needs_search = !untried && j->hard_count && j->threads == 1;
  if (j->is_hard || j->stop || !(needs_search || (j->streams && untried)))
    return;
  if (p->hard_job_count < p->config.max_hard_jobs) {
    p->hard_job_count++;
    j->is_hard = true;
  } else if (needs_search) {
    job_ask_to_stop(j, JOB_QUEUE_FULL);
  }
}

/* Most jobs end in their first turn. The last thread to leave one that needs no more work encodes it. */
bool work_on_job(worker *w) {
  pool *p = w->pool;
  job *j = w->job;
  if (!j->decoded) {
    j->request.waited_ms = (uint64_t)((clock_now() - j->received) / MILLISECOND);
    run_stage(w, decode);
    j->decoded = true;
    try_tasks(w);
  } else if (job_has_untried_tasks(j)) {
    if (j->next_task + 1 < j->task_count) {
      turns_queue_job(p, j);
      turns_give_out(p);
    }
    try_tasks(w);
  } else if (w->lane == &p->lanes[LANE_HARD] && turns_allow_search(p, j)) {
    run_search(w);
  }
  admit_if_hard(p, j);
  if (j->threads > 1 || job_has_untried_tasks(j) || (j->hard_count && !j->stop))
    return false;
  turns_queue_job(p, j);
  run_stage(w, job_encode);
  return true;
}

bool pool_try_at_once(pool *p, job *j) {
  if (j->request.body_size > TINY_BODY)
    return false;
  decode(j);
  j->decoded = true;
  size_t task = 0;
  while (task < j->task_count && (!task || clock_now() - j->received < TINY_TIME) &&
         run_first_try(p, j, task, TINY_WORK))
    task++;
  if (task == j->task_count) {
    job_encode(j);
    return true;
  }
  j->next_task = task;
  j->idle_since = clock_now();
  return false;
}
