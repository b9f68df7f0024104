/* Why a maze is refused. The strings are the codes that users see, and never change. */
#ifndef CORE_READ_ERRORS_H
#define CORE_READ_ERRORS_H

#define READ_ERRORS(X)                              \
  X(BAD_ENCODING, "bad-encoding")                   \
  X(BAD_KIND, "bad-kind")                           \
  X(BAD_LEGEND, "bad-legend")                       \
  X(AMBIGUOUS, "ambiguous")                         \
  X(NO_CASES, "no-cases")                           \
  X(ONE_LINE_GRID, "one-line-grid")                 \
  X(BAD_HEADER, "bad-header")                       \
  X(MISSING_TIME, "missing-time")                   \
  X(CONFLICTING_PARAMETER, "conflicting-parameter") \
  X(TOO_MANY_PROBLEMS, "too-many-problems")         \
  X(TOO_MANY_CELLS, "too-many-cells")               \
  X(EMPTY_GRID, "empty-grid")                       \
  X(UNEQUAL_ROWS, "unequal-rows")                   \
  X(SHORT_ROW, "short-row")                         \
  X(LONG_ROW, "long-row")                           \
  X(MISSING_ROWS, "missing-rows")                   \
  X(EXTRA_ROWS, "extra-rows")                       \
  X(BAD_ROOMS, "bad-rooms")                         \
  X(BAD_PICTURE, "bad-picture")                     \
  X(BAD_CHARACTER, "bad-character")                 \
  X(NO_START, "no-start")                           \
  X(TWO_STARTS, "two-starts")                       \
  X(NO_EXIT, "no-exit")                             \
  X(TWO_EXITS, "two-exits")                         \
  X(NO_TREASURE, "no-treasure")                     \
  X(NO_KEYS, "no-keys")

#define READ_ENUMERATOR(name, code) READ_##name,
typedef enum { READ_NO_ERROR, READ_ERRORS(READ_ENUMERATOR) } read_code;

static inline const char *read_code_name(read_code code) {
#define READ_NAME(name, code) code,
  static const char *const names[] = {"", READ_ERRORS(READ_NAME)};
  return names[code];
}

#endif
