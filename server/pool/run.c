/* Runs one task, and answers the solver's two questions: may I go on, and may I have this memory?
 *
 * A search is begun again in only two cases. When memory runs short, the search that holds most gives it
 * back, though never the oldest, so one always gets on. And a batch may have more hard tasks than threads:
 * then half of its threads give way once they have had four times as long as the task that waits, so that
 * no task is stuck behind endless ones. A task is pure, so neither changes its result. */
#include "server/pool/turns.h"

#include <assert.h>
#include <sys/param.h>

/* A first try has this much without asking, so that hard problems cannot take the memory of easy ones. */
enum { FIRST_TRY_MEMORY = 512 << 10 };

enum { MEMORY_STEP = 64 << 10, GROWTH_OF_TRIES = 4 };

static bool blocks_its_batch(const run *r) {
  const job *j = r->job;
  return !r->is_patient && !turns_allow_another_thread(r->pool, j) && turns_allow_search(r->pool, j) &&
         r->spent > GROWTH_OF_TRIES * job_next_hard_task(j)->time;
}

static bool should_stop(void *its_run) {
  run *r = its_run;
  nanoseconds now = clock_now();
  if (job_is_stopped(r->job, now) || r->must_restart)
    return true;
  if (!r->worker || now - r->worker->turn_began < TURN_LENGTH)
    return false;
  r->spent += now - r->worker->turn_began;
  pthread_mutex_lock(&r->pool->lock);
  if (blocks_its_batch(r))
    r->must_restart = true;
  else
    turns_pause(r->worker, 0);
  pthread_mutex_unlock(&r->pool->lock);
  return r->job->stop || r->must_restart;
}

/* Tells the largest searches to end, until they will have made room for `asker` or it is one of them. */
static void make_room(run *asker, size_t wanted) {
  pool *p = asker->pool;
  while (!asker->must_restart) {
    size_t room = asker->memory.held + p->solver_memory.capacity - p->solver_memory.used, most = 0;
    run *largest = asker, *r;
    TAILQ_FOREACH (r, &p->searches, link) {
      size_t size = r == asker ? wanted : r->memory.held;
      if (r->must_restart) {
        room += size;
      } else if (size > most && r != TAILQ_FIRST(&p->searches)) {
        largest = r;
        most = size;
      }
    }
    if (room >= wanted)
      return;
    assert(most);
    largest->must_restart = true;
    largest->task.memory = MIN(2 * most, p->config.problem_memory);
  }
}

/* One search at a time has room made for it. Without its claim, others would take that first. */
static bool resize_share(run *r, size_t wanted) {
  pthread_mutex_lock(&r->pool->lock);
  while (!memory_resize(&r->memory, wanted) && !r->job->stop) {
    if (memory_claim(&r->memory, wanted))
      make_room(r, wanted);
    if (r->must_restart)
      break;
    turns_pause(r->worker, MEMORY_RETRY);
  }
  memory_drop_claim(&r->memory);
  pthread_mutex_unlock(&r->pool->lock);
  return r->memory.held == wanted;
}

/* The solver keeps to one problem's limit by itself, so a refusal here is never the answer. */
static bool reserve_memory(void *its_run, ptrdiff_t bytes) {
  run *r = its_run;
  size_t allocated = r->allocated + (size_t)bytes;
  size_t wanted =
      MAX(MIN((allocated + MEMORY_STEP - 1) / MEMORY_STEP * MEMORY_STEP, r->pool->config.problem_memory),
          r->set_aside);
  bool granted =
      r->worker ? wanted == r->memory.held || resize_share(r, wanted) : allocated <= FIRST_TRY_MEMORY;
  if (granted)
    r->allocated = allocated;
  else
    r->must_restart = r->was_refused = true;
  return granted;
}

static bool perform(run *r, size_t task, uint64_t work) {
  const maze_limits limits = {.memory_bytes = r->pool->config.problem_memory,
                              .work = work,
                              .should_stop = should_stop,
                              .reserve_memory = reserve_memory,
                              .context = r};
  bool settled = api_run_task(r->job->call, task, &limits, NULL) && !r->was_refused;
  if (settled)
    api_settle(r->job->call, task);
  return settled;
}

bool run_first_try(pool *p, job *j, size_t task, uint64_t work) {
  return perform(&(run){.pool = p, .job = j}, task, work);
}

static void enlist(pool *p, run *r) {
  run *younger = TAILQ_FIRST(&p->searches);
  while (younger && younger->job->received <= r->job->received)
    younger = TAILQ_NEXT(younger, link);
  if (younger)
    TAILQ_INSERT_BEFORE(younger, r, link);
  else
    TAILQ_INSERT_TAIL(&p->searches, r, link);
  p->search_count++;
}

void run_search(worker *w) {
  pool *p = w->pool;
  job *j = w->job;
  assert(j->is_hard && w->lane == &p->lanes[LANE_HARD]);
  const job_task task = job_pop_hard_task(j);
  run r = {.pool = p,
           .job = j,
           .task = task,
           .worker = w,
           .is_patient = j->patient_searches < j->threads / 2,
           .memory = {.quota = &p->solver_memory}};
  r.set_aside = memory_resize(&r.memory, task.memory) ? task.memory : 0;
  j->patient_searches += r.is_patient;
  enlist(p, &r);
  turns_queue_job(p, j);
  turns_give_out(p);

  pthread_mutex_unlock(&p->lock);
  bool settled = perform(&r, task.index, 0);
  pthread_mutex_lock(&p->lock);

  TAILQ_REMOVE(&p->searches, &r, link);
  p->search_count--;
  j->patient_searches -= r.is_patient;
  memory_record(&r.memory, 0);
  if (settled || j->stop)
    return;
  assert(r.must_restart);
  p->restarts++;
  r.task.time = MAX(task.time, r.spent);
  job_push_hard_task(j, r.task);
}
