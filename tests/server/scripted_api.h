/* Stands in for api/ under the pool: a request's body is a script that says what each task needs, and
 * records what became of it. */
#ifndef TESTS_SERVER_SCRIPTED_API_H
#define TESTS_SERVER_SCRIPTED_API_H

#include "api/api.h"

#include <stdatomic.h>

enum { ENDLESS = INT32_MAX, MOST_TASKS = 40 };

typedef struct {
  atomic_int polls; /* of should_stop, before it is settled; with 0 a first try is enough */
  size_t memory;    /* taken in two halves, one before the polls and one after */
  atomic_int searches, running;
  atomic_int turns; /* the times that it polled after another task had */
  atomic_bool settled;
} scripted_task;

struct api_call {
  size_t task_count;
  uint32_t timeout_ms;
  bool streams;
  size_t decoding_memory; /* taken in two halves; between them it waits for `decoding_partner` */
  const struct api_call *decoding_partner;
  atomic_bool half_decoded, lacked_memory;
  scripted_task tasks[MOST_TASKS];
  atomic_int opened, concluded, closed, tries;
  api_request request;
  size_t held;
};

/* The most that the tasks have held at once. */
extern atomic_size_t scripted_peak_memory;

#endif
