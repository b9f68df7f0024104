#include "server/pool/memory.h"

#include <malloc.h>

enum { SMALL_SHARE = 128 << 10, TRIM_AFTER = 8 << 20 };

/* Like the heap that it describes, this belongs to the whole process. */
static atomic_size_t freed_since_trim;

size_t memory_available(const memory_quota *quota) {
  size_t used = quota->used + quota->claimed;
  return used < quota->capacity ? quota->capacity - used : 0;
}

bool memory_resize(memory_share *share, size_t bytes) {
  if (bytes <= share->held) {
    memory_record(share, bytes);
    return true;
  }
  memory_quota *quota = share->quota;
  size_t ceiling = quota->capacity - (bytes > SMALL_SHARE ? quota->kept_for_small : 0);
  if (bytes > ceiling) {
    share->never_fits = true;
    return false;
  }
  size_t growth = bytes - share->held, used = quota->used;
  size_t claimed = bytes > SMALL_SHARE && !share->has_claim ? quota->claimed : 0;
  do {
    if (used + claimed > ceiling - growth)
      return false;
  } while (!atomic_compare_exchange_weak(&quota->used, &used, used + growth));
  share->held = bytes;
  return true;
}

void memory_record(memory_share *share, size_t bytes) {
  if (bytes == share->held)
    return;
  if (share->held > bytes + SMALL_SHARE)
    freed_since_trim += share->held - bytes;
  share->quota->used += bytes - share->held; /* wraps round to a subtraction */
  share->held = bytes;
}

bool memory_claim(memory_share *share, size_t bytes) {
  size_t none = 0;
  if (!share->has_claim && !share->never_fits)
    share->has_claim = atomic_compare_exchange_strong(&share->quota->claimed, &none, bytes - share->held);
  return share->has_claim;
}

void memory_drop_claim(memory_share *share) {
  if (share->has_claim)
    share->quota->claimed = 0;
  share->has_claim = false;
}

/* Left alone, glibc raises both thresholds as far as 32 and 64 MiB, and each thread's arena then keeps
 * that much of what it has freed. Only about `workers` threads run at once, so they can share arenas. */
void memory_tune_allocator(size_t workers) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, (int)workers);
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 << 20);
#else
  (void)workers;
#endif
}

bool memory_trim_is_due(void) {
  return freed_since_trim >= TRIM_AFTER;
}

void memory_trim(void) {
  freed_since_trim = 0;
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}
