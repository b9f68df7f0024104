#include "api/reply/path.h"

static size_t digits(int32_t value) {
  size_t count = 1;
  while (value /= 10)
    count++;
  return count;
}

size_t path_size(const api_problem *problem, size_t steps) {
  size_t cell = digits(problem->rows - 1) + digits(problem->columns - 1) + strlen("[,],");
  return strlen(",\"path\":[]") + cell * (steps + 1);
}

reply_path path_begin(json_writer *w, const api_problem *problem, span moves) {
  json_key(w, "path");
  json_open(w, '[');
  json_pair(w, problem->start.row, problem->start.column);
  return (reply_path){problem->start, moves};
}

bool path_continue(json_writer *w, reply_path *path, size_t enough) {
  if (!w->size) /* the writer cannot see the cell that ended the last piece */
    json_raw(w, ",", 1);
  for (; path->moves.size && w->size < enough && w->state == JSON_WRITER_OK; path->moves.size--) {
    path->at = walk_after(path->at, *path->moves.bytes++);
    json_pair(w, path->at.row, path->at.column);
  }
  if (path->moves.size)
    return false;
  json_close(w, ']');
  *path = (reply_path){0};
  return true;
}
