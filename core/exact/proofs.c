/* The cheap proofs, in the order in which the API names them. Each step changes the chessboard colour, so all
 * walks between two cells have the same parity; and a walk of T steps stands on T + 1 different cells. */
#include "core/exact/proofs.h"

#include "core/grid.h"
#include "core/sentence.h"

#include <stdarg.h>
#include <stdio.h>

SENTENCE_FORMAT(3) static bool say_no(solve_outcome *result, maze_reason reason, const char *format, ...) {
  result->answer = MAZE_NO;
  result->reason = reason;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(result->detail, sizeof result->detail, format, arguments);
  va_end(arguments);
  return true;
}

bool refute_by_distance(const maze *grid, int32_t time, int32_t shortest, int32_t cells,
                        solve_outcome *result) {
  if (shortest < 0)
    return say_no(result, MAZE_REASON_UNREACHABLE,
                  "Walls cut the exit at [%d,%d] off from the start at [%d,%d].", grid->exit / grid->columns,
                  grid->exit % grid->columns, grid->start / grid->columns, grid->start % grid->columns);
  if (time < shortest)
    return say_no(result, MAZE_REASON_TOO_SOON, "The shortest walk takes %d step%s, which is more than %d.",
                  shortest, sentence_plural((size_t)shortest), time);
  if ((time - shortest) % 2)
    return say_no(result, MAZE_REASON_PARITY,
                  "Every walk to the exit takes an %s number of steps (the shortest takes %d), and %d is %s.",
                  shortest % 2 ? "odd" : "even", shortest, time, time % 2 ? "odd" : "even");
  if (time >= cells)
    return say_no(result, MAZE_REASON_TOO_LATE,
                  "A walk of %d steps needs %lld cells, and only %d are not walls.", time, time + 1LL, cells);
  return false;
}

bool refute_by_shape(const reduction *m, int32_t time, solve_outcome *result) {
  if (time >= m->region.cells)
    return say_no(
        result, MAZE_REASON_NO_SUCH_WALK,
        "A walk of %d steps needs %d cells, and only %d lie on any walk from the start to the exit.", time,
        time + 1, m->region.cells);
  if (time > m->chain.bound)
    return say_no(result, MAZE_REASON_NO_SUCH_WALK,
                  "A walk alternates between the colours of a chessboard, and the %d cells that it could use "
                  "have colours for at most %d steps, not %d.",
                  m->region.cells, m->chain.bound, time);
  if ((time - m->shortest) % m->period)
    return say_no(
        result, MAZE_REASON_NO_SUCH_WALK,
        "The shortest walk takes %d step%s and every detour in this maze adds a multiple of %d, so no walk "
        "takes %d.",
        m->shortest, sentence_plural((size_t)m->shortest), m->period, time);
  return false;
}

void refute_by_bound(int32_t time, int32_t bound, solve_outcome *result) {
  say_no(
      result, MAZE_REASON_NO_SUCH_WALK,
      "A walk links each of its cells to at most two neighbours, and however these cells are linked there is "
      "room for at most %d steps, not %d.",
      bound, time);
}

void refute_by_search(int32_t time, int32_t shortest, solve_outcome *result) {
  say_no(result, MAZE_REASON_NO_SUCH_WALK,
         "The shortest walk takes %d step%s, but an exhaustive search shows that none takes exactly %d.",
         shortest, sentence_plural((size_t)shortest), time);
}

void admit_unknown(int32_t time, maze_reason reason, solve_outcome *result) {
  const char *limit = reason == MAZE_REASON_MEMORY ? "memory" : "time";
  result->reason = reason;
  if (result->longest_found > 0)
    snprintf(result->detail, sizeof result->detail,
             "A walk of %d step%s was neither found nor ruled out within the %s limit. The longest walk "
             "found takes %d, and none can take more than %d.",
             time, sentence_plural((size_t)time), limit, result->longest_found, result->bound);
  else
    snprintf(result->detail, sizeof result->detail, "The %s limit was reached before the search could begin.",
             limit);
}
