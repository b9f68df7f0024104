#include "core/budget.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { WORK_BETWEEN_POLLS = 100000, BYTES_FREED_PER_WORK = 128 };

/* A light solve is over before another thread could wake. */
enum { WORK_BEFORE_THREADS = 200000 };

struct budget_commons {
  atomic_size_t memory;        /* of the whole solve; a task's own count leaves out the tasks beside it */
  _Atomic maze_reason stopped; /* by the caller or the machine */
};

/* Stands before each block, so that freeing it needs no size. */
typedef union {
  size_t bytes;
  max_align_t alignment;
} block_header;

static void schedule_check(budget *b) {
  b->next_check = b->work + WORK_BETWEEN_POLLS;
  if (b->limits.work && b->limits.work < b->next_check)
    b->next_check = b->limits.work;
}

budget budget_open(const maze_limits *limits) {
  budget b = {0};
  if (limits)
    b.limits = *limits;
  schedule_check(&b);
  return b;
}

static void stop_every_task(budget *b, maze_reason reason) {
  b->stopped = reason;
  if (b->commons)
    b->commons->stopped = reason;
}

bool budget_check(budget *b) {
  if (!b->stopped && b->commons)
    b->stopped = b->commons->stopped;
  if (!b->stopped && b->limits.should_stop && b->limits.should_stop(b->limits.context))
    stop_every_task(b, MAZE_REASON_TIMEOUT);
  if (!b->stopped && b->limits.work && b->work >= b->limits.work)
    b->stopped = MAZE_REASON_WORK;
  if (!b->stopped)
    schedule_check(b);
  else
    b->next_check = 0;
  return !b->stopped;
}

void budget_starve(budget *b) {
  if (budget_check(b))
    stop_every_task(b, MAZE_REASON_MEMORY);
  b->next_check = 0;
}

/* Whether the solve may hold `bytes` more than the `held` that it has. */
static bool may_take(budget *b, size_t held, size_t bytes) {
  size_t limit = b->limits.memory_bytes;
  if (limit && (held > limit || bytes > limit - held)) {
    b->was_short = true;
    return false;
  }
  if (b->stopped)
    return false;
  if (b->limits.reserve_memory && !b->limits.reserve_memory(b->limits.context, (ptrdiff_t)bytes)) {
    budget_starve(b);
    return false;
  }
  return true;
}

static bool take_memory(budget *b, size_t bytes) {
  if (!bytes)
    return true;
  size_t held = b->commons ? atomic_fetch_add(&b->commons->memory, bytes) : b->memory;
  if (!may_take(b, held, bytes)) {
    if (b->commons)
      b->commons->memory -= bytes;
    return false;
  }
  b->memory += bytes;
  if (b->memory > b->peak_memory)
    b->peak_memory = b->memory;
  return true;
}

static void return_memory(budget *b, size_t bytes) {
  assert(bytes <= b->memory);
  b->memory -= bytes;
  if (b->commons)
    b->commons->memory -= bytes;
  if (bytes && b->limits.reserve_memory)
    b->limits.reserve_memory(b->limits.context, -(ptrdiff_t)bytes);
}

static void *reallocate(budget *b, void *block, size_t count, size_t size, bool zeroed) {
  if (size && count > (PTRDIFF_MAX - sizeof(block_header)) / size)
    return NULL;
  block_header *header = block ? (block_header *)block - 1 : NULL;
  size_t before = header ? header->bytes : 0, after = sizeof(block_header) + count * size;
  size_t growth = after > before ? after - before : 0;
  if (!take_memory(b, growth))
    return NULL;
  /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): the size includes the header, so is never 0. */
  header = zeroed ? calloc(1, after) : realloc(header, after);
  if (!header) {
    return_memory(b, growth);
    budget_starve(b);
    return NULL;
  }
  return_memory(b, before + growth - after);
  header->bytes = after;
  return header + 1;
}

void *budget_alloc(budget *b, size_t count, size_t size) {
  return reallocate(b, NULL, count, size, false);
}

void *budget_zalloc(budget *b, size_t count, size_t size) {
  return reallocate(b, NULL, count, size, true);
}

void *budget_resize(budget *b, void *block, size_t count, size_t size) {
  return reallocate(b, block, count, size, false);
}

void budget_free(budget *b, void *block) {
  if (!block)
    return;
  block_header *header = (block_header *)block - 1;
  size_t bytes = header->bytes;
  free(header);
  return_memory(b, bytes);
  budget_spend(b, bytes / BYTES_FREED_PER_WORK);
}

void *budget_grow(budget *b, void *array, size_t *capacity, size_t count, size_t size) {
  size_t roomy = count + count / 2 + 8;
  void *grown = budget_resize(b, array, roomy, size);
  if (!grown)
    return array;
  *capacity = roomy;
  return grown;
}

/* Tasks report by sums and maxima, which come out the same in any order. */
typedef struct {
  budget first; /* what each task's budget starts as */
  budget_task *task;
  void *context;
  _Atomic uint64_t work, longest_chain, peak_memory;
  atomic_size_t memory; /* taken less given back, so it may wrap round */
  atomic_bool was_short;
} task_batch;

static void raise_to(_Atomic uint64_t *most, uint64_t value) {
  uint64_t seen = *most;
  while (seen < value && !atomic_compare_exchange_weak(most, &seen, value))
    continue;
}

static void run_task(void *its_batch, size_t index) {
  task_batch *batch = its_batch;
  budget own = batch->first;
  /* Many short tasks would otherwise add up to a long time with no poll. */
  if (index == 0 || budget_check(&own))
    batch->task(batch->context, index, &own);
  uint64_t work = own.work - batch->first.work;
  batch->work += work;
  raise_to(&batch->longest_chain, work - (own.overlap - batch->first.overlap));
  raise_to(&batch->peak_memory, own.peak_memory);
  batch->memory += own.memory - batch->first.memory;
  if (own.was_short)
    batch->was_short = true;
}

bool budget_run_tasks(budget *b, size_t count, budget_task *task, void *context) {
  if (b->stopped)
    return false;
  budget_commons commons = {b->memory, MAZE_REASON_NONE};
  task_batch batch = {.first = *b, .task = task, .context = context, .peak_memory = b->peak_memory};
  if (!b->commons)
    batch.first.commons = &commons;
  if (b->runner && count > 1 && b->work >= WORK_BEFORE_THREADS) {
    b->runner->run(b->runner->context, count, run_task, &batch);
  } else {
    for (size_t index = 0; index < count; index++)
      run_task(&batch, index);
  }
  b->work += batch.work;
  b->overlap += batch.work - batch.longest_chain;
  b->memory += batch.memory;
  b->peak_memory = batch.peak_memory > b->memory ? (size_t)batch.peak_memory : b->memory;
  b->was_short |= batch.was_short;
  b->stopped = batch.first.commons->stopped;
  if (b->stopped)
    b->next_check = 0;
  return budget_spend(b, 0);
}
