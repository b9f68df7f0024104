#include "server/pool/memory.h"

#include <malloc.h>
#include <sys/resource.h>

enum { SMALL_RESERVATION = 128 << 10, TRIM_AFTER = 8 << 20 };

/* Like the heap that it describes, this belongs to the whole process. */
static atomic_size_t freed_since_trim;

bool reservation_resize(reservation *r, size_t bytes) {
  if (bytes <= r->held) {
    reservation_set(r, bytes);
    return true;
  }
  memory_quota *quota = r->quota;
  size_t ceiling = quota->capacity - (bytes > SMALL_RESERVATION ? quota->kept_for_small : 0);
  if (bytes > ceiling) {
    r->never_fits = true;
    return false;
  }
  size_t growth = bytes - r->held, used = quota->used;
  size_t claimed = bytes > SMALL_RESERVATION && !r->has_claim ? quota->claimed : 0;
  do {
    if (used + claimed > ceiling - growth)
      return false;
  } while (!atomic_compare_exchange_weak(&quota->used, &used, used + growth));
  r->held = bytes;
  return true;
}

void reservation_set(reservation *r, size_t bytes) {
  if (bytes == r->held)
    return;
  if (r->held > bytes + SMALL_RESERVATION)
    freed_since_trim += r->held - bytes;
  r->quota->used += bytes - r->held; /* wraps round to a subtraction */
  r->held = bytes;
}

bool reservation_claim(reservation *r, size_t bytes) {
  size_t none = 0;
  if (!r->has_claim && !r->never_fits)
    r->has_claim = atomic_compare_exchange_strong(&r->quota->claimed, &none, bytes - r->held);
  return r->has_claim;
}

void reservation_drop_claim(reservation *r) {
  if (r->has_claim)
    r->quota->claimed = 0;
  r->has_claim = false;
}

/* Each arena but the first takes 64 MiB of address space, used or not. */
void memory_tune_allocator(size_t workers, heap_sizes sizes) {
#ifdef __GLIBC__
  struct rlimit space;
  bool is_limited = getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY;
  mallopt(M_ARENA_MAX, is_limited ? 1 : (int)workers);
  mallopt(M_MMAP_THRESHOLD, (int)(sizes.kept / 2));
  mallopt(M_TOP_PAD, (int)sizes.step);
  mallopt(M_TRIM_THRESHOLD, (int)sizes.kept);
#else
  (void)workers, (void)sizes;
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
