/* Wrong: takes the first number for the columns. */
#include "server/export/problems/exact-time/submissions/common.h"

static bool solve(void) {
  int first = rows;
  rows = columns;
  columns = first;
  read_case();
  return time_asked < open_cells && walk(start, time_asked);
}
