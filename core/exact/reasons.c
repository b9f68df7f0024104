/* The cheap proofs, in the order in which the API names them. Each step changes the chessboard colour, so all
 * walks between two cells have the same parity; and a walk of T steps stands on T + 1 different cells. */
#include "core/exact/reasons.h"

#include "core/grid.h"
#include "core/sentence.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

SENTENCE_FORMAT(3) static bool say_no(solve_outcome *result, maze_reason reason, const char *format, ...) {
  result->answer = MAZE_NO;
  result->reason = reason;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(result->detail, sizeof result->detail, format, arguments);
  va_end(arguments);
  return true;
}

bool prove_by_walk(int32_t steps, budget *b, solve_outcome *result) {
  result->moves = malloc((size_t)steps + 1);
  if (!result->moves) {
    budget_starve(b);
    return false;
  }
  result->answer = MAZE_YES;
  result->steps = steps;
  result->moves[steps] = '\0';
  return true;
}

bool refute_as_unreachable(const maze *grid, solve_outcome *result) {
  solve_point_at(result, grid->exit / grid->columns, grid->exit % grid->columns);
  solve_point_at(result, grid->start / grid->columns, grid->start % grid->columns);
  const walk_cell *ends = result->cells;
  return say_no(result, MAZE_REASON_UNREACHABLE,
                "Walls cut the exit at [%d,%d] off from the start at [%d,%d].", ends[0].row, ends[0].column,
                ends[1].row, ends[1].column);
}

bool refute_by_distance(const maze *grid, int32_t time, int32_t shortest, int32_t cells,
                        solve_outcome *result) {
  if (shortest < 0)
    return refute_as_unreachable(grid, result);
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

bool refute_by_colours(int32_t time, int32_t cells, int32_t bound, solve_outcome *result) {
  return time > bound &&
         say_no(result, MAZE_REASON_NO_SUCH_WALK,
                "Colour the maze like a chessboard, and every step changes colour. Among the %d cells that a "
                "walk "
                "could use, one colour runs out after at most %d step%s, so no walk takes %d.",
                cells, bound, sentence_plural((size_t)bound), time);
}

bool refute_by_shape(const reduction *m, int32_t time, solve_outcome *result) {
  if (time >= m->region.cells)
    return say_no(
        result, MAZE_REASON_NO_SUCH_WALK,
        "A walk of %d steps needs %d cells, and only %d lie on any walk from the start to the exit.", time,
        time + 1, m->region.cells);
  if (refute_by_colours(time, m->region.cells, m->chain.bound, result))
    return true;
  if ((time - m->shortest) % m->period)
    return say_no(
        result, MAZE_REASON_NO_SUCH_WALK,
        "The shortest walk takes %d step%s and every detour in this maze adds a multiple of %d, so no walk "
        "takes %d.",
        m->shortest, sentence_plural((size_t)m->shortest), m->period, time);
  return false;
}

void refute_by_method(const char *proof, int32_t time, int32_t shortest, int32_t bound,
                      solve_outcome *result) {
  if (time > bound)
    say_no(result, MAZE_REASON_NO_SUCH_WALK, "%s So no walk takes more than %d step%s, and none takes %d.",
           proof, bound, sentence_plural((size_t)bound), time);
  else
    say_no(result, MAZE_REASON_NO_SUCH_WALK,
           "%s No walk takes exactly %d steps, though the shortest takes %d.", proof, time, shortest);
}

void admit_unbegun(maze_reason reason, solve_outcome *result) {
  result->reason = reason;
  snprintf(result->detail, sizeof result->detail, "The %s limit was reached before the search could begin.",
           reason == MAZE_REASON_MEMORY ? "memory" : "time");
}

void admit_undecided(int32_t time, int32_t longest, int32_t bound, maze_reason reason,
                     solve_outcome *result) {
  result->reason = reason;
  result->longest_found = longest;
  result->bound = bound;
  snprintf(
      result->detail, sizeof result->detail,
      "A walk of %d steps was neither found nor ruled out %s. The longest walk found takes %d, and none can "
      "take more than %d.",
      time, sentence_limit(reason), longest, bound);
}

void admit_unproved(maze_reason reason, solve_outcome *result) {
  result->reason = reason;
  snprintf(result->detail, sizeof result->detail,
           "This is the longest walk found %s. It takes %d step%s, and none can take more than %d.",
           sentence_limit(reason), result->steps, sentence_plural((size_t)result->steps), result->bound);
}
