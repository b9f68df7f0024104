/* Wrong: takes the first number for the columns. */
#include "server/export/problems/warehouse/common.h"

static bool solve(void) {
  int first = rows;
  rows = columns;
  columns = first;
  read_case();
  find_shortest("UDLR");
  return best > 0;
}
