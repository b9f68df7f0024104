/* Helpers for the sentences that explain errors and answers. */
#ifndef CORE_SENTENCE_H
#define CORE_SENTENCE_H

#include "core/maze.h"

#if defined(__GNUC__)
#define SENTENCE_FORMAT(place) __attribute__((format(printf, place, (place) + 1)))
#else
#define SENTENCE_FORMAT(place)
#endif

/* For "%zu cell%s". */
static inline const char *sentence_plural(size_t count) {
  return count == 1 ? "" : "s";
}

/* How a search ended that did not finish. */
static inline const char *sentence_limit(maze_reason reason) {
  return reason == MAZE_REASON_TOO_HARD ? "before every method gave up"
         : reason == MAZE_REASON_MEMORY ? "within the memory limit"
                                        : "within the time limit";
}

#endif
