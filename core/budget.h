/* The work and memory of one solve, counted against the caller's limits. */
#ifndef CORE_BUDGET_H
#define CORE_BUDGET_H

#include "core/maze.h"

typedef struct budget_commons budget_commons;

typedef struct {
  maze_limits limits;
  const maze_runner *runner; /* may be NULL */
  budget_commons *commons;   /* what tasks that run side by side have in common; NULL outside a task */
  uint64_t work;             /* spent so far; methods are scheduled by this, never by the clock */
  uint64_t overlap;          /* the part of it that enough threads would do beside the rest */
  uint64_t next_check;       /* the work at which the limits are next looked at */
  size_t memory, peak_memory;
  bool was_short;      /* something was refused at the memory limit */
  maze_reason stopped; /* MAZE_REASON_NONE until the work is spent, or the caller or the machine says stop */
} budget;

budget budget_open(const maze_limits *limits);

bool budget_check(budget *b);

/* Counts `work` steps of roughly 5 ns. False means stop now, and it stays false. */
static inline bool budget_spend(budget *b, uint64_t work) {
  b->work += work;
  return b->work < b->next_check || budget_check(b);
}

/* Ends the solve for want of memory that its own limit would have allowed. Such a shortage depends on the
 * load, so going on by another method would let the load choose the witness. */
void budget_starve(budget *b);

/* These give NULL past the memory limit, which does not stop the budget: another method may need less. They
 * also give NULL when the shared pool or the machine refuses, which starves it. */
void *budget_alloc(budget *b, size_t count, size_t size);
void *budget_zalloc(budget *b, size_t count, size_t size);
void *budget_resize(budget *b, void *block, size_t count, size_t size); /* NULL leaves `block` as it was */
void budget_free(budget *b, void *block);

/* Resizes an array with room to spare, and updates its capacity. On failure both stay as they were. */
void *budget_grow(budget *b, void *array, size_t *capacity, size_t count, size_t size);

/* Makes `array` hold at least `count` items. False when out of memory. */
#define BUDGET_RESERVE(b, array, capacity, count) \
  ((count) <= (capacity) ||                       \
   ((array) = budget_grow(b, array, &(capacity), count, sizeof *(array)), (count) <= (capacity)))

/* One of several tasks that may run at once. It writes nothing that another reads or writes, and spends and
 * allocates only through `b`, which ends with it. What it allocates may outlive it. */
typedef void budget_task(void *context, size_t index, budget *b);

/* Runs `count` tasks, on the runner's threads if there are any, and adds their work and memory to `b`. Each
 * starts from a copy of `b`, so what it does depends on neither the order nor the threads. Choose `count` by
 * the size of the job, with at least some 20,000 steps to a task. A task may call this in turn. False means
 * that the budget has stopped, and then some tasks may not have run. */
bool budget_run_tasks(budget *b, size_t count, budget_task *task, void *context);

/* Why a method could not finish: the budget's stop if there was one, else memory. */
static inline maze_reason budget_failure(const budget *b) {
  return b->stopped ? b->stopped : MAZE_REASON_MEMORY;
}

#endif
