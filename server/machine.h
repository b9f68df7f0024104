/* How much CPU, memory and threads this process may use. A container's limits show only in its cgroup: the
 * count of CPUs and the size of memory are still the host's. */
#ifndef SERVER_MACHINE_H
#define SERVER_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_WORKERS = 256 };

typedef struct {
  uint64_t cpus; /* by affinity and the cgroup's quota; at most MAX_WORKERS */
  uint64_t memory_bytes;
  uint64_t threads;      /* at best, since other processes may count against the same limit */
  bool memory_is_shared; /* no limit is set, so that it is the whole machine's */
} machine_limits;

machine_limits machine_read_limits(void);

/* Zero means no limit. */
typedef struct {
  uint64_t cpus; /* the quota, rounded up */
  uint64_t memory_bytes, tasks;
} cgroup_limits;

/* The tightest limits on our cgroup and its ancestors, in version 1 or 2. `proc` is "/proc/self". */
cgroup_limits machine_cgroup_limits(const char *proc);

/* Of this process; 0 if it cannot be read. */
uint64_t machine_resident_bytes(void);

#endif
