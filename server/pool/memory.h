/* Memory is promised before it is allocated, so that running short is a refusal and never the OOM killer. */
#ifndef SERVER_POOL_MEMORY_H
#define SERVER_POOL_MEMORY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* A total that any thread may draw on. */
typedef struct {
  size_t capacity;
  size_t kept_for_small; /* the last bytes, which only small shares may take */
  atomic_size_t used;
  atomic_size_t claimed; /* by the one share that waits to grow; other large ones cannot have it */
} memory_quota;

/* What one request or one run holds of a quota. For one thread at a time. */
typedef struct {
  memory_quota *quota;
  size_t held;
  bool has_claim;
  bool never_fits; /* it was refused more than it could have even alone */
} memory_share;

size_t memory_available(const memory_quota *quota);

/* Makes the share `bytes` large. Only growing can fail, and leaves it as it was. */
bool memory_resize(memory_share *share, size_t bytes);

/* The same, for memory that is already allocated and so cannot be refused. */
void memory_record(memory_share *share, size_t bytes);

/* Puts the share first in line for growing to `bytes`. False if another is, or if it could never fit. */
bool memory_claim(memory_share *share, size_t bytes);
void memory_drop_claim(memory_share *share);

/* Sets up malloc so that what is freed can go back to the system. Call before any thread starts. */
void memory_tune_allocator(size_t workers);

/* Trimming hands freed memory back. It may take milliseconds, so it is due only after much was freed. */
bool memory_trim_is_due(void);
void memory_trim(void);

#endif
