/* Runs one task, and answers the solver's two questions: may I go on, and may I have this memory? */
#include "server/pool/lanes.h"

#include <sys/param.h>

/* A run has this much without asking, so that hard problems cannot take the memory of easy ones. */
enum { OWN_MEMORY = 512 << 10 };

static bool should_stop(void *context) {
  run *r = context;
  nanoseconds now = clock_now();
  if (r->interruptible && !r->interrupted)
    r->interrupted = hard_lane_must_yield(r->pool, r, now);
  return job_is_stopped(r->job, now) || r->interrupted || r->lacked_memory;
}

/* The solver keeps to one problem's limit by itself, so a refusal here is the fault of other runs. Rather
 * than let the answer depend on them, the run stops, and the next one starts with its memory set aside. */
static bool reserve_memory(void *context, ptrdiff_t bytes) {
  run *r = context;
  size_t allocated = r->allocated + (size_t)bytes;
  size_t shared = allocated > OWN_MEMORY ? allocated - OWN_MEMORY : 0;
  if (bytes > 0 && r->lacked_memory)
    return false;
  if (r->lacked_memory || memory_resize(&r->memory, MAX(shared, r->task.memory))) {
    r->allocated = allocated;
    return true;
  }
  r->lacked_memory = true;
  r->task.memory = MIN(2 * shared, r->pool->config.problem_memory);
  return false;
}

run run_prepare(pool *p, job *j, job_task task) {
  return (run){.pool = p, .job = j, .task = task, .memory = {.quota = &p->solver_memory}};
}

bool run_perform(run *r, uint64_t work) {
  const maze_limits limits = {.memory_bytes = r->pool->config.problem_memory,
                              .work = work,
                              .should_stop = should_stop,
                              .reserve_memory = reserve_memory,
                              .context = r};
  bool settled = api_run_task(r->job->call, r->task.index, &limits);
  memory_record(&r->memory, 0);
  return settled && !r->lacked_memory;
}
