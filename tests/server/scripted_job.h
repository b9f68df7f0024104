/* A job whose script says what each task needs, and records what became of it. */
#ifndef TESTS_SERVER_SCRIPTED_JOB_H
#define TESTS_SERVER_SCRIPTED_JOB_H

#include "server/pool/pool.h"

enum { ENDLESS = INT32_MAX, MOST_TASKS = 40 };

typedef struct {
  atomic_int polls; /* of should_stop, before it is settled; with 0 a first try is enough */
  size_t memory;    /* taken in two halves, one before the polls and one after */
  size_t parts;     /* if set, each poll is a round of this many parts, which have rounds of their own */
  atomic_int searches, running;
  atomic_int turns; /* the times that it polled after another task had */
  atomic_int parts_running, most_parts_running;
  atomic_bool settled;
} scripted_task;

typedef struct scripted_job {
  job job;
  size_t task_count;
  nanoseconds timeout;
  bool streams;
  size_t opening_memory; /* taken in two halves; between them it waits for `opening_partner` */
  const struct scripted_job *opening_partner;
  atomic_bool half_open, lacked_memory;
  scripted_task tasks[MOST_TASKS];
  atomic_int opened, finished, tries;
} scripted_job;

extern const job_steps scripted_steps;

/* The most that the tasks have held at once. */
extern atomic_size_t scripted_peak_memory;

#endif
