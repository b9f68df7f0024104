/* The names that replies use. A value with no name gives "". */
#include "core/kinds.h"

#define NAME_IN(names, value) ((size_t)(value) < sizeof(names) / sizeof *(names) ? (names)[value] : "")

const char *maze_kind_name(maze_kind kind) {
  const problem_kind *found = kind_of(kind);
  return found ? found->name : "";
}

const char *maze_answer_name(maze_answer answer) {
  static const char *const names[] = {[MAZE_UNKNOWN] = "UNKNOWN", [MAZE_YES] = "YES", [MAZE_NO] = "NO"};
  return NAME_IN(names, answer);
}

const char *maze_reason_name(maze_reason reason) {
  static const char *const names[] = {
      [MAZE_REASON_NONE] = "",
      [MAZE_REASON_UNREACHABLE] = "unreachable",
      [MAZE_REASON_TOO_SOON] = "too-soon",
      [MAZE_REASON_PARITY] = "parity",
      [MAZE_REASON_TOO_LATE] = "too-late",
      [MAZE_REASON_NO_SUCH_WALK] = "no-such-walk",
      [MAZE_REASON_LOCKED] = "locked",
      [MAZE_REASON_TIMEOUT] = "timeout",
      [MAZE_REASON_MEMORY] = "memory",
      [MAZE_REASON_WORK] = "work",
      [MAZE_REASON_TOO_HARD] = "too-hard",
  };
  return NAME_IN(names, reason);
}

const char *maze_fault_name(maze_fault fault) {
  static const char *const names[] = {
      [MAZE_FAULT_NONE] = "",
      [MAZE_FAULT_WRONG_START] = "wrong-start",
      [MAZE_FAULT_NOT_ADJACENT] = "not-adjacent",
      [MAZE_FAULT_OUTSIDE] = "outside",
      [MAZE_FAULT_WALL] = "wall",
      [MAZE_FAULT_REVISIT] = "revisit",
      [MAZE_FAULT_LOCKED] = "locked",
      [MAZE_FAULT_WRONG_END] = "wrong-end",
      [MAZE_FAULT_WRONG_TIME] = "wrong-time",
  };
  return NAME_IN(names, fault);
}

const char *maze_version(void) {
  return MAZED_VERSION;
}
