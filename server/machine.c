#include "server/machine.h"

#include "server/pool/pool.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

static FILE *open_in(const char *folder, const char *name) {
  char path[PATH_MAX];
  return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

/* The number that is a file's word at `index`; 0 for "max", for -1, and where there is no such file. */
static uint64_t read_number(const char *folder, const char *name, int index) {
  char text[128] = "";
  FILE *file = open_in(folder, name);
  if (!file)
    return 0;
  char *next = fgets(text, sizeof text, file);
  fclose(file);
  long long number = 0;
  for (int i = 0; next && i <= index; i++)
    number = strtoll(next, &next, 10);
  return number > 0 ? (uint64_t)number : 0;
}

static void tighten(uint64_t *limit, uint64_t other) {
  if (other && (!*limit || other < *limit))
    *limit = other;
}

static uint64_t whole_cpus(uint64_t quota, uint64_t period) {
  return period ? (quota + period - 1) / period : 0;
}

static void read_group(const char *folder, cgroup_limits *limits) {
  tighten(&limits->cpus, whole_cpus(read_number(folder, "cpu.max", 0), read_number(folder, "cpu.max", 1)));
  tighten(&limits->cpus, whole_cpus(read_number(folder, "cpu.cfs_quota_us", 0),
                                    read_number(folder, "cpu.cfs_period_us", 0)));
  tighten(&limits->memory_bytes, read_number(folder, "memory.max", 0));
  tighten(&limits->memory_bytes, read_number(folder, "memory.high", 0));
  tighten(&limits->memory_bytes, read_number(folder, "memory.limit_in_bytes", 0));
  tighten(&limits->tasks, read_number(folder, "pids.max", 0));
}

/* The mount shows the hierarchy from `root` down, and in a container that is often our own group. */
static void read_group_and_ancestors(const char *group, const char *root, const char *mount_point,
                                     cgroup_limits *limits) {
  size_t root_length = strcmp(root, "/") == 0 ? 0 : strlen(root);
  const char *below_root = strncmp(group, root, root_length) == 0 ? group + root_length : "";
  char folder[PATH_MAX];
  if (snprintf(folder, sizeof folder, "%s%s", mount_point, below_root) >= PATH_MAX)
    return;
  read_group(folder, limits);
  for (char *slash; (slash = strrchr(folder + strlen(mount_point), '/'));) {
    *slash = '\0';
    read_group(folder, limits);
  }
}

/* Whether a line of mountinfo is the hierarchy of `controllers`, which is empty for version 2. */
static bool mounts_hierarchy(const char *line, const char *controllers) {
  if (!*controllers)
    return strstr(line, " - cgroup2 ");
  const char *type = strstr(line, " - cgroup ");
  const char *listed = type ? strstr(strrchr(type, ' '), controllers) : NULL;
  return listed && strchr(",\n", listed[strlen(controllers)]);
}

static void read_hierarchy(const char *proc, const char *controllers, const char *group,
                           cgroup_limits *limits) {
  FILE *mounts = open_in(proc, "mountinfo");
  if (!mounts)
    return;
  char line[PATH_MAX], root[1024], mount_point[1024];
  while (fgets(line, sizeof line, mounts))
    if (mounts_hierarchy(line, controllers) &&
        sscanf(line, "%*s %*s %*s %1023s %1023s", root, mount_point) == 2)
      read_group_and_ancestors(group, root, mount_point, limits);
  fclose(mounts);
}

/* A command reads these at every start, and version 1 has a dozen hierarchies. */
static bool may_hold_limits(const char *controllers) {
  char list[128];
  snprintf(list, sizeof list, ",%.100s,", controllers);
  return !*controllers || strstr(list, ",cpu,") || strstr(list, ",memory,") || strstr(list, ",pids,");
}

cgroup_limits machine_cgroup_limits(const char *proc) {
  cgroup_limits limits = {0};
  FILE *groups = open_in(proc, "cgroup");
  if (!groups)
    return limits;
  char line[PATH_MAX]; /* such as "4:cpu,cpuacct:/docker/1f2e" or "0::/system.slice" */
  while (fgets(line, sizeof line, groups)) {
    char *rest = line;
    strsep(&rest, ":");
    const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
    if (group && may_hold_limits(controllers))
      read_hierarchy(proc, controllers, group, &limits);
  }
  fclose(groups);
  return limits;
}

static uint64_t allowed_cpus(void) {
  cpu_set_t allowed;
  bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  long count = known ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? (uint64_t)count : 1;
}

/* 0 if there is none. */
static uint64_t soft_limit(int resource) {
  struct rlimit limit;
  return getrlimit((unsigned)resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : 0;
}

static uint64_t bytes_of_pages(uint64_t pages) {
  return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

/* What is mapped already counts against a limit on address space, and so does each thread's whole stack.
 * The stacks get an eighth of what is left. */
static void fit_address_space(machine_limits *limits, int resource, int statm_field) {
  uint64_t limit = soft_limit(resource);
  if (!limit)
    return;
  uint64_t mapped = bytes_of_pages(read_number("/proc/self", "statm", statm_field));
  uint64_t left = MAX(limit - MIN(mapped, limit), 8 * (uint64_t)POOL_STACK_SIZE);
  tighten(&limits->threads, left / 8 / POOL_STACK_SIZE);
  tighten(&limits->memory_bytes, left - left / 8);
}

machine_limits machine_read_limits(void) {
  enum { STATM_SIZE = 0, STATM_DATA = 5 };
  uint64_t installed = bytes_of_pages((uint64_t)sysconf(_SC_PHYS_PAGES));
  machine_limits limits = {.cpus = MAX_WORKERS, .memory_bytes = installed, .threads = UINT64_MAX};
  cgroup_limits cgroup = machine_cgroup_limits("/proc/self");
  tighten(&limits.cpus, allowed_cpus());
  tighten(&limits.cpus, cgroup.cpus);
  tighten(&limits.memory_bytes, cgroup.memory_bytes);
  tighten(&limits.threads, cgroup.tasks);
  tighten(&limits.threads, soft_limit(RLIMIT_NPROC));
  fit_address_space(&limits, RLIMIT_AS, STATM_SIZE);
  fit_address_space(&limits, RLIMIT_DATA, STATM_DATA);
  limits.memory_is_shared = limits.memory_bytes == installed;
  tighten(&limits.memory_bytes, SIZE_MAX / 2);
  return limits;
}

uint64_t machine_resident_bytes(void) {
  return bytes_of_pages(read_number("/proc/self", "statm", 1));
}
