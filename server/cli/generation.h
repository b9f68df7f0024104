/* The flags that shape test data, and what else `generate`, `export` and `test` share. */
#ifndef SERVER_CLI_GENERATION_H
#define SERVER_CLI_GENERATION_H

#include "server/cli/options.h"

/* clang-format off */
#define GENERATION_SHAPE_OPTIONS \
  {OPTION_PASSED_TEXT("rows"), .argument = "N", .help = "rows of every grid (default: they vary)"}, \
  {OPTION_PASSED_TEXT("columns"), .argument = "N", .help = "columns of every grid (default: they vary)"}, \
  {OPTION_PASSED_AS("max-size", "max_size"), .argument = "N", \
   .help = "the longest that a side which varies may be (default: 6 for exact-time, 19 for keys-doors)"}, \
  {OPTION_PASSED_AS("wall-percent", "wall_percent"), .argument = "N", \
   .help = "the share of each grid that is wall (default: it varies)"}, \
  {OPTION_PASSED_AS("yes-percent", "yes_percent"), .argument = "N", \
   .help = "the share of the cases whose answer is YES (default: 50)"}, \
  {.name = "one-door", .type = OPTION_IS_FLAG, .passed = "one_door", .help = "no two doors have the same letter"}
/* clang-format on */

/* `cases` are spread evenly over as few files as will hold them. */
static inline size_t generation_file_count(size_t cases, size_t most_a_file) {
  return (cases + most_a_file - 1) / most_a_file;
}

static inline size_t generation_cases_in(size_t index, size_t files, size_t cases) {
  return (cases + files - 1 - index) / files;
}

/* The last tenth of the files, but never the only one, are there to stop slow solutions. */
static inline bool generation_is_stress(size_t index, size_t files) {
  return index > 0 && (files - 1 - index) * 10 < files;
}

/* Enough for one YES in the smallest of them, which has five cases. */
enum { GENERATION_STRESS_YES_PERCENT = 20 };

/* False, after a line on standard error, unless `name`, which may be NULL, is a kind's. */
bool generation_kind(const command_syntax *syntax, const char *name, maze_kind *kind);

#endif
