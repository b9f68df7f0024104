/* What `generate` and `export` share: the flags that shape test data, and the call that makes it. */
#ifndef SERVER_CLI_GENERATION_H
#define SERVER_CLI_GENERATION_H

#include "core/judge/generate.h"
#include "server/cli/call.h"

#include <cJSON.h>

#define GENERATION_UNSET UINT64_MAX
enum { GENERATION_MOST_CASES = 1000000 };

typedef struct {
  const char *kind, *seed;
  uint64_t count, rows, columns, max_size, wall_percent, yes_percent; /* each may be GENERATION_UNSET */
  bool stress, witness;
  uint64_t timeout_ms;
} generation_choices;

/* Rows for a table of options whose struct has a generation_choices named `data`. */
/* clang-format off */
#define GENERATION_OPTIONS(owner, default_count) \
  {OPTION_TEXT("kind", owner, data.kind), .argument = "KIND", .help = "exact-time or keys-doors (required)"}, \
  {OPTION_TEXT("seed", owner, data.seed), .fallback = "0", .help = "the same seed gives the same data"}, \
  {OPTION_NUMBER("count", owner, data.count), .min = 1, .max = GENERATION_MOST_CASES, \
   .help = "how many cases (default: " default_count ")"}, \
  {OPTION_NUMBER("rows", owner, data.rows), .min = INPUT_MIN_SIDE, .max = INT32_MAX, \
   .help = "rows of every grid (default: they vary)"}, \
  {OPTION_NUMBER("columns", owner, data.columns), .min = INPUT_MIN_SIDE, .max = INT32_MAX, \
   .help = "columns of every grid (default: they vary)"}, \
  {OPTION_NUMBER("max-size", owner, data.max_size), .min = INPUT_MIN_SIDE, .max = INT32_MAX, \
   .help = "the longest that a side which varies may be (default: 6 for exact-time, 19 for keys-doors)"}, \
  {OPTION_NUMBER("wall-percent", owner, data.wall_percent), .max = GENERATE_MAX_WALL_PERCENT, \
   .help = "the share of each grid that is wall (default: it varies)"}, \
  {OPTION_NUMBER("yes-percent", owner, data.yes_percent), .max = 100, \
   .help = "the share of the cases whose answer is YES (default: 50)"}, \
  {OPTION_NUMBER("timeout-ms", owner, data.timeout_ms), .min = 1, .max = INT32_MAX, \
   .help = "give up after this long (default: never)"}
/* clang-format on */

generation_choices generation_unset(void);

/* False, after a line on standard error, unless `--kind` names one. */
bool generation_kind(const command_syntax *syntax, const generation_choices *chosen, maze_kind *kind);

typedef struct {
  cli_call call;
  cJSON *reply;
  const char *input, *output;
} generation;

/* False when it has said why on standard error. Free `made` either way. */
bool generation_run(const command_syntax *syntax, const generation_choices *chosen, generation *made);
void generation_free(generation *made);

#endif
