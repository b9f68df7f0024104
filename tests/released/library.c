/* A program written for the last release, and built with its header, runs on today's shared library.
 * Its structs end where a page that it may not touch begins, so a library with larger ones crashes. */
#define _DEFAULT_SOURCE
#include "maze.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) check(condition, #condition, __LINE__)

static void check(bool holds, const char *condition, int line) {
  if (holds)
    return;
  fprintf(stderr, "%s:%d: %s is false\n", __FILE__, line, condition);
  exit(EXIT_FAILURE);
}

static bool same(const char *text, const char *expected) {
  return text && strcmp(text, expected) == 0;
}

static void *fenced(size_t size) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
  return pages + page - size;
}

static maze *made(maze_kind kind, const char *const *rows, size_t count) {
  maze *grid = NULL;
  CHECK(maze_new(kind, rows, count, &grid, NULL) == MAZE_OK);
  return grid;
}

static void check_names(void) {
  static const char *const kinds[] = {"exact-time", "keys-doors"}, *const answers[] = {"UNKNOWN", "YES",
                                                                                       "NO"};
  static const char *const reasons[] = {"unreachable", "too-soon", "parity", "too-late", "no-such-walk",
                                        "locked",      "timeout",  "memory", "work",     "too-hard"};
  static const char *const faults[] = {"wrong-start", "not-adjacent", "outside",   "wall",
                                       "revisit",     "locked",       "wrong-end", "wrong-time"};
  for (size_t i = 0; i < COUNT(kinds); i++)
    CHECK(same(maze_kind_name((maze_kind)i), kinds[i]));
  for (size_t i = 0; i < COUNT(answers); i++)
    CHECK(same(maze_answer_name((maze_answer)i), answers[i]));
  for (size_t i = 0; i < COUNT(reasons); i++)
    CHECK(same(maze_reason_name((maze_reason)(i + 1)), reasons[i]));
  for (size_t i = 0; i < COUNT(faults); i++)
    CHECK(same(maze_fault_name((maze_fault)(i + 1)), faults[i]));
  CHECK(strlen(maze_version()) >= strlen("0.1.0"));
}

static void check_errors(void) {
  maze_error *error = fenced(sizeof *error);
  maze *grid = NULL;
  CHECK(maze_new(MAZE_EXACT_TIME, (const char *[]){"S..", "D.S"}, 2, &grid, error) == MAZE_BAD_INPUT);
  CHECK(same(error->code, "two-starts") && error->row == 1 && error->column == 2 && error->detail[0]);
  CHECK(maze_new(MAZE_KEYS_DOORS, (const char *[]){"S."}, 1, &grid, error) == MAZE_BAD_INPUT);
  CHECK(same(error->code, "no-treasure") && error->row == -1 && error->column == -1);
}

static void check_exact_time(void) {
  static const maze_reason reasons[] = {[0] = MAZE_REASON_TOO_SOON,
                                        [3] = MAZE_REASON_PARITY,
                                        [4] = MAZE_REASON_NO_SUCH_WALK,
                                        [10] = MAZE_REASON_TOO_LATE};
  maze *grid = made(MAZE_EXACT_TIME, (const char *[]){"S.D", ".X.", ".X.", "..."}, 4);
  maze_result *result = fenced(sizeof *result);
  CHECK(maze_solve(grid, 8, true, NULL, result) == MAZE_OK && result->answer == MAZE_YES);
  CHECK(result->reason == MAZE_REASON_NONE && result->steps == 8 && same(result->moves, "DDDRRUUU"));
  CHECK(result->longest_found == -1 && result->upper_bound == -1);
  maze_result_free(result);
  CHECK(maze_solve(grid, 2, false, NULL, result) == MAZE_OK && result->answer == MAZE_YES && !result->moves);
  maze_result_free(result);
  for (int32_t time = 0; time < (int32_t)COUNT(reasons); time++) {
    if (!reasons[time])
      continue;
    CHECK(maze_solve(grid, time, true, NULL, result) == MAZE_OK && result->answer == MAZE_NO);
    CHECK(result->reason == reasons[time] && result->detail[0] && !result->moves);
    maze_result_free(result);
  }

  maze_time_list *times = fenced(sizeof *times);
  CHECK(maze_times(grid, NULL, times) == MAZE_OK && times->reason == MAZE_REASON_NONE);
  CHECK(times->feasible_count == 2 && times->undecided_count == 0);
  CHECK(memcmp(times->feasible, (maze_range[]){{2, 2}, {8, 8}}, 2 * sizeof(maze_range)) == 0);
  maze_time_list_free(times);

  maze_verdict *verdict = fenced(sizeof *verdict);
  CHECK(maze_verify(grid, 2, "RR", verdict) == MAZE_OK && !verdict->fault && verdict->step == 2);
  CHECK(maze_verify(grid, 2, "RD", verdict) == MAZE_OK && verdict->fault == MAZE_FAULT_WALL);
  CHECK(verdict->step == 2 && verdict->detail[0]);
  CHECK(maze_verify(grid, 2, "R?", verdict) == MAZE_BAD_INPUT);
  maze_free(grid);
}

static void check_keys_doors(void) {
  maze *open = made(MAZE_KEYS_DOORS, (const char *[]){"aSAG"}, 1);
  maze *locked = made(MAZE_KEYS_DOORS, (const char *[]){"aSAaG"}, 1);
  maze_result *result = fenced(sizeof *result);
  maze_verdict *verdict = fenced(sizeof *verdict);
  CHECK(maze_solve(open, 77, true, NULL, result) == MAZE_OK && result->answer == MAZE_YES);
  CHECK(maze_verify(open, 0, result->moves, verdict) == MAZE_OK && !verdict->fault);
  CHECK(verdict->step == result->steps);
  maze_result_free(result);
  CHECK(maze_solve(locked, 0, false, NULL, result) == MAZE_OK && result->reason == MAZE_REASON_LOCKED);
  maze_result_free(result);
  CHECK(maze_verify(locked, 0, "LRR", verdict) == MAZE_OK && verdict->fault == MAZE_FAULT_LOCKED);
  CHECK(maze_times(open, NULL, fenced(sizeof(maze_time_list))) == MAZE_BAD_INPUT);
  maze_free(open);
  maze_free(locked);
}

static maze *read_with(maze_kind kind, const char *text, maze_legend given) {
  maze_legend *legend = fenced(sizeof *legend);
  maze *grid = NULL;
  *legend = given;
  CHECK(maze_read(kind, text, strlen(text), legend, &grid, NULL) == MAZE_OK);
  return grid;
}

static int32_t shortest_of(maze *grid) {
  maze_best *best = fenced(sizeof *best);
  CHECK(maze_find(grid, MAZE_SHORTEST, false, NULL, best) == MAZE_OK && best->answer == MAZE_YES);
  CHECK(best->optimal && best->bound == best->steps && !best->moves);
  int32_t steps = best->steps;
  maze_best_free(best);
  maze_free(grid);
  return steps;
}

static void check_legends(void) {
  maze_legend corners = {.wall = "1", .start = "0,0", .end = "-1,-1"};
  maze_legend any_key = {.start = "*", .end = "X", .keys = "by", .doors = "BY", .unlock = "any"};
  CHECK(shortest_of(read_with(MAZE_EXACT_TIME, "0,1,0\n0,1,0\n0,0,0\n", corners)) == 4);
  CHECK(shortest_of(read_with(MAZE_KEYS_DOORS, "y*.Y.X\n####y#\n", any_key)) == 6);
  CHECK(shortest_of(
            read_with(MAZE_KEYS_DOORS, "aS--b\n#####\n", (maze_legend){.floor = "-", .goal = "keys"})) == 5);

  maze *grid = NULL;
  maze_error *error = fenced(sizeof *error);
  CHECK(maze_read(MAZE_KEYS_DOORS, "S?\n.G\n", 6, NULL, &grid, error) == MAZE_BAD_INPUT);
  CHECK(same(error->code, "bad-character") && error->row == 0 && error->column == 1);
  CHECK(maze_read(MAZE_KEYS_DOORS, "SB\n.G\n", 6, NULL, &grid, error) == MAZE_OK);
  char *sentence = fenced(MAZE_DETAIL_SIZE);
  CHECK(maze_warning(grid, sentence) && sentence[0]);
  maze_free(grid);
}

static void check_longest(void) {
  maze *grid = made(MAZE_EXACT_TIME, (const char *[]){"S.D", ".X.", ".X.", "..."}, 4);
  maze_best *best = fenced(sizeof *best);
  CHECK(!maze_warning(grid, fenced(MAZE_DETAIL_SIZE)));
  CHECK(maze_find(grid, MAZE_LONGEST, true, NULL, best) == MAZE_OK && best->answer == MAZE_YES);
  CHECK(best->steps == 8 && best->bound == 8 && best->optimal && same(best->moves, "DDDRRUUU"));
  maze_best_free(best);
  maze_free(grid);
  grid = made(MAZE_EXACT_TIME, (const char *[]){"SXD"}, 1);
  CHECK(maze_find(grid, MAZE_LONGEST, true, NULL, best) == MAZE_OK && best->answer == MAZE_NO);
  CHECK(best->reason == MAZE_REASON_UNREACHABLE && best->detail[0]);
  maze_best_free(best);
  maze_free(grid);
}

static bool stop_at_once(void *polls) {
  return ++*(ptrdiff_t *)polls;
}

static bool count_memory(void *held, ptrdiff_t bytes) {
  *(ptrdiff_t *)held += bytes;
  return true;
}

static bool refuse_memory(void *context, ptrdiff_t bytes) {
  (void)context;
  return bytes < 0;
}

static maze_reason reason_within(const maze *grid, maze_limits given) {
  maze_limits *limits = fenced(sizeof *limits);
  maze_result *result = fenced(sizeof *result);
  *limits = given;
  CHECK(maze_solve(grid, 0, false, limits, result) == MAZE_OK);
  CHECK(result->answer == (result->reason ? MAZE_UNKNOWN : MAZE_YES));
  maze_reason reason = result->reason;
  maze_result_free(result);
  return reason;
}

static void check_limits(void) {
  static char corridor[1000001];
  memset(corridor, '.', sizeof corridor - 1);
  corridor[0] = 'S';
  corridor[sizeof corridor - 2] = 'G';
  maze *grid = made(MAZE_KEYS_DOORS, (const char *[]){corridor}, 1);
  ptrdiff_t polls = 0, held = 0;
  CHECK(reason_within(grid, (maze_limits){.memory_bytes = 100}) == MAZE_REASON_MEMORY);
  CHECK(reason_within(grid, (maze_limits){.work = 100}) == MAZE_REASON_WORK);
  CHECK(reason_within(grid, (maze_limits){.should_stop = stop_at_once, .context = &polls}) ==
        MAZE_REASON_TIMEOUT);
  CHECK(reason_within(grid, (maze_limits){.reserve_memory = refuse_memory}) == MAZE_REASON_MEMORY);
  CHECK(!reason_within(grid, (maze_limits){.reserve_memory = count_memory, .context = &held}));
  CHECK(polls > 0 && held == 0);
  maze_free(grid);
}

int main(void) {
  check_names();
  check_errors();
  check_exact_time();
  check_keys_doors();
  check_legends();
  check_longest();
  check_limits();
  return EXIT_SUCCESS;
}
