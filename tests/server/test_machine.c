/* Reads cgroup limits from made-up /proc and /sys trees. */
#include "server/machine.h"
#include "tests/support/unit.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char root[32];

static int make_root(void **fixture) {
  (void)fixture;
  snprintf(root, sizeof root, "cgroups-XXXXXX");
  return mkdtemp(root) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
  (void)status, (void)type, (void)place;
  return remove(path);
}

static int remove_root(void **fixture) {
  (void)fixture;
  return nftw(root, remove_entry, 8, FTW_DEPTH);
}

/* An @ in `text` stands for the root. */
static void put(const char *name, const char *text) {
  char path[256];
  snprintf(path, sizeof path, "%s/%s", root, name);
  for (char *slash = path; (slash = strchr(slash, '/')); *slash++ = '/') {
    *slash = '\0';
    mkdir(path, 0700);
  }
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  for (; *text; text++)
    fputs(*text == '@' ? root : (char[]){*text, '\0'}, file);
  fclose(file);
}

static void assert_limits(uint64_t cpus, uint64_t memory_bytes) {
  cgroup_limits limits = machine_cgroup_limits(root);
  assert_int_equal(limits.cpus, cpus);
  assert_int_equal(limits.memory_bytes, memory_bytes);
}

TEST(no_cgroups_means_no_limits) {
  assert_limits(0, 0);
  put("cgroup", "nonsense\n0::/\n");
  assert_limits(0, 0);
}

TEST(version_2_in_a_container) {
  put("cgroup", "0::/\n");
  put("mountinfo", "29 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 29 0:26 / @/fs ro,nosuid - cgroup2 cgroup rw\n");
  put("fs/cpu.max", "max 100000\n");
  put("fs/memory.max", "max\n");
  assert_limits(0, 0);
  put("fs/cpu.max", "150000 100000\n");
  put("fs/memory.max", "268435456\n");
  assert_limits(2, 268435456);
  put("fs/cpu.max", "10000 100000\n");
  put("fs/memory.high", "1000\n");
  assert_limits(1, 1000);
}

TEST(the_tightest_ancestor_counts) {
  put("cgroup", "0::/system.slice/mazed.service\n");
  put("mountinfo", "30 29 0:26 / @/fs rw shared:9 - cgroup2 cgroup2 rw,nsdelegate\n");
  put("fs/system.slice/mazed.service/cpu.max", "300000 100000\n");
  put("fs/system.slice/mazed.service/memory.max", "9000\n");
  put("fs/system.slice/cpu.max", "800000 100000\n");
  put("fs/system.slice/memory.max", "5000\n");
  put("fs/user.slice/memory.max", "10\n");
  put("memory.max", "10\n");
  put("fs/system.slice/mazed.service/pids.max", "max\n");
  put("fs/system.slice/pids.max", "70\n");
  assert_limits(3, 5000);
  assert_int_equal(machine_cgroup_limits(root).tasks, 70);
}

TEST(version_1_in_a_container) {
  put("cgroup", "5:cpuset:/docker/1f\n4:memory:/docker/1f\n3:cpu,cpuacct:/docker/1f\n0::/\n");
  put("mountinfo", "37 36 0:33 /docker/1f @/cpu,cpuacct ro master:1 - cgroup cgroup rw,cpu,cpuacct\n"
                   "38 36 0:34 /docker/1f @/memory ro - cgroup cgroup rw,memory\n");
  put("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  put("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  put("memory/memory.limit_in_bytes", "268435456\n");
  assert_limits(0, 268435456);
  put("cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
  assert_limits(1, 268435456);
}

TEST(version_1_keeps_its_hierarchies_apart) {
  put("cgroup", "4:memory:/a\n1:cpu:/b\n");
  put("mountinfo", "37 36 0:33 / @/cpu rw - cgroup cgroup rw,cpu\n"
                   "38 36 0:34 / @/memory rw - cgroup cgroup rw,memory\n");
  put("memory/memory.limit_in_bytes", "9223372036854771712\n");
  put("memory/a/memory.limit_in_bytes", "7000\n");
  put("memory/b/memory.limit_in_bytes", "10\n");
  assert_limits(0, 7000);
}

#define IN_A_TREE(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_TREE(no_cgroups_means_no_limits),
      IN_A_TREE(version_2_in_a_container),
      IN_A_TREE(the_tightest_ancestor_counts),
      IN_A_TREE(version_1_in_a_container),
      IN_A_TREE(version_1_keeps_its_hierarchies_apart),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
