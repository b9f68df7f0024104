/* Writes a walk as the "path" member: its cells. A path can be tens of megabytes, so it may go in pieces. */
#ifndef API_REPLY_PATH_H
#define API_REPLY_PATH_H

#include "api/reply/json_writer.h"
#include "api/result.h"

/* What is still to be written. Zeroed, it is no path, or one that is closed. */
typedef struct {
  walk_cell at;
  span moves;
} reply_path;

static inline bool path_is_open(const reply_path *path) {
  return path->moves.bytes;
}

/* No less than the whole member takes. */
size_t path_size(const api_problem *problem, size_t steps);

/* Writes the member's name and its first cell. */
reply_path path_begin(json_writer *w, const api_problem *problem, span moves);

/* Goes on until the member is closed, which gives true, or `w` holds `enough` bytes. */
bool path_continue(json_writer *w, reply_path *path, size_t enough);

#endif
