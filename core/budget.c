#include "core/budget.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { WORK_BETWEEN_POLLS = 100000, BYTES_FREED_PER_WORK = 128 };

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

bool budget_check(budget *b) {
  if (!b->stopped && b->limits.should_stop && b->limits.should_stop(b->limits.context))
    b->stopped = MAZE_REASON_TIMEOUT;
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
    b->stopped = MAZE_REASON_MEMORY;
  b->next_check = 0;
}

static bool take_memory(budget *b, size_t bytes) {
  if (b->limits.memory_bytes && bytes > b->limits.memory_bytes - b->memory) {
    b->was_short = true;
    return false;
  }
  if (bytes && b->stopped)
    return false;
  if (bytes && b->limits.reserve_memory && !b->limits.reserve_memory(b->limits.context, (ptrdiff_t)bytes)) {
    budget_starve(b);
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
