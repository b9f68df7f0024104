#include "server/pool/job.h"

#include <assert.h>

void job_init(job *j, const job_steps *steps) {
  *j = (job){.steps = steps, .received = clock_now(), .deadline = NEVER};
  TAILQ_INIT(&j->threads.paused);
}

void job_ask_to_stop(job *j, job_stop why) {
  job_stop expected = JOB_NOT_STOPPED;
  atomic_compare_exchange_strong(&j->stop, &expected, why);
}

bool job_is_stopped(job *j, nanoseconds now) {
  if (now >= j->deadline)
    job_ask_to_stop(j, JOB_PAST_DEADLINE);
  return j->stop != JOB_NOT_STOPPED;
}

void job_push_hard_task(job *j, hard_task task) {
  assert(j->tasks.hard_count < j->task_count);
  j->tasks.hard[(j->tasks.first_hard + j->tasks.hard_count++) % j->task_count] = task;
}

hard_task job_pop_hard_task(job *j) {
  assert(j->tasks.hard_count);
  hard_task task = j->tasks.hard[j->tasks.first_hard];
  j->tasks.first_hard = (j->tasks.first_hard + 1) % j->task_count;
  j->tasks.hard_count--;
  return task;
}
