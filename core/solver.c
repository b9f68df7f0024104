#include "core/solver.h"

#include <stdarg.h>
#include <stdio.h>

void solve_point_at(solve_outcome *outcome, int32_t row, int32_t column) {
  if (outcome->cell_count < SOLVE_MAX_CELLS)
    outcome->cells[outcome->cell_count++] = (walk_cell){row, column};
}

void solve_report(const solve_question *question, const char *name, uint64_t work, size_t memory,
                  const char *format, ...) {
  solve_statistics *statistics = question->statistics;
  if (!statistics || statistics->count == SOLVE_MAX_METHODS)
    return;
  solve_method_report *report = &statistics->methods[statistics->count++];
  *report = (solve_method_report){.name = name, .work = work, .memory = memory};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(report->result, sizeof report->result, format, arguments);
  va_end(arguments);
}
