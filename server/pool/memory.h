/* Memory is reserved before it is allocated, so that running short is a refusal and never the OOM killer. */
#ifndef SERVER_POOL_MEMORY_H
#define SERVER_POOL_MEMORY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* A total that any thread may draw on. */
typedef struct {
  size_t capacity;
  size_t kept_for_small; /* the last bytes, which only small reservations may take */
  atomic_size_t used;
  atomic_size_t claimed; /* by the one reservation that waits to grow; other large ones cannot have it */
} memory_quota;

/* What one request or one search holds of a quota. For one thread at a time. */
typedef struct {
  memory_quota *quota;
  size_t held;
  bool has_claim;
  bool never_fits; /* it was refused more than it could have even alone */
} reservation;

/* Only growing can fail, and leaves it as it was. */
bool reservation_resize(reservation *r, size_t bytes);

/* The same, for memory that is already allocated and so cannot be refused. */
void reservation_set(reservation *r, size_t bytes);

/* Puts it first in line for growing to `bytes`. False if another is, or if it could never fit. */
bool reservation_claim(reservation *r, size_t bytes);
void reservation_drop_claim(reservation *r);

typedef struct {
  size_t kept; /* of what a thread has freed, which saves faulting it in again */
  size_t step; /* by which a heap grows */
} heap_sizes;

/* Sets up malloc, before any thread starts, for `workers` threads at a time. */
void memory_tune_allocator(size_t workers, heap_sizes sizes);

/* Trimming hands freed memory back. It may take milliseconds, so it is due only after much was freed. */
bool memory_trim_is_due(void);
void memory_trim(void);

#endif
