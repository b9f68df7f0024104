/* Wrong: takes arriving early for arriving on time. */
#include "server/export/problems/exact-time/submissions/common.h"

static bool arrive_by(int cell, int left) {
  return !is_hopeless(cell, left) && (cell == exit_cell || go_on(cell, left, arrive_by));
}

static bool solve(void) {
  read_case();
  return arrive_by(start, time_asked);
}
