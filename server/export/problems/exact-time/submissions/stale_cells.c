/* Wrong: builds its border of walls once, so a small case lies amid the cells of a larger one. */
#include "server/export/problems/exact-time/submissions/common.h"

static bool solve(void) {
  if (!cells[0])
    memset(cells, 'X', sizeof cells);
  read_number(&time_asked);
  overwrite_cells();
  survey_cells();
  return time_asked < open_cells && walk(start, time_asked);
}
