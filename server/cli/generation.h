/* The flags that choose a problem and shape its data, and what else the judge's commands share. */
#ifndef SERVER_CLI_GENERATION_H
#define SERVER_CLI_GENERATION_H

#include "server/cli/options.h"

/* clang-format off */
#define GENERATION_KIND_OPTION {OPTION_PASSED_TEXT("kind"), .argument = "KIND", .help = KIND_NAMES " (required)"}
#define GENERATION_QUESTION_OPTIONS \
  {OPTION_PASSED_TEXT("find"), .argument = "WALK", .help = "ask for the shortest or the longest, in place of YES or NO alone"}, \
  {OPTION_PASSED_TEXT("unlock"), .argument = "RULE", \
   .help = "a door needs all the keys of its letter, or any one (default: all)"}, \
  {OPTION_PASSED_TEXT("goal"), .argument = "RULE", .help = "reach the end, or pick up all the keys (default: end)"}, \
  {OPTION_PASSED_TEXT("end"), .argument = "G", .help = "with --goal keys: and then finish on the treasure"}
#define GENERATION_ONE_DOOR_OPTION \
  {.name = "one-door", .type = OPTION_IS_FLAG, .passed = "one_door", .help = "no two doors have the same letter"}
#define GENERATION_SHAPE_OPTIONS \
  {OPTION_PASSED_TEXT("rows"), .argument = "N", .help = "rows of every grid (default: they vary)"}, \
  {OPTION_PASSED_TEXT("columns"), .argument = "N", .help = "columns of every grid (default: they vary)"}, \
  {OPTION_PASSED_AS("max-size", "max_size"), .argument = "N", \
   .help = "the longest that a side which varies may be (default: 6 with a time or the longest walk, else 19)"}, \
  {OPTION_PASSED_AS("wall-percent", "wall_percent"), .argument = "N", \
   .help = "the share of each grid that is wall (default: it varies)"}, \
  {OPTION_PASSED_AS("yes-percent", "yes_percent"), .argument = "N", \
   .help = "the share of the cases whose answer is YES (default: 50, and more with --find)"}, \
  {OPTION_PASSED_AS("min-steps", "min_steps"), .argument = "N", .help = "the least time, or length, of each YES"}, \
  {OPTION_PASSED_AS("max-steps", "max_steps"), .argument = "N", .help = "the most"}, \
  {OPTION_PASSED_AS("min-doors", "min_doors"), .argument = "N", \
   .help = "the letters that a shortest walk must unlock"}, \
  GENERATION_ONE_DOOR_OPTION
/* clang-format on */

/* `cases` are spread evenly over as few files as will hold them. */
static inline size_t generation_file_count(size_t cases, size_t most_a_file) {
  return (cases + most_a_file - 1) / most_a_file;
}

static inline size_t generation_cases_in(size_t index, size_t files, size_t cases) {
  return (cases + files - 1 - index) / files;
}

/* The last tenth of the files, but never the only one, are there to stop slow solutions. */
static inline bool generation_is_stress(const judge_problem *problem, size_t index, size_t files) {
  return problem->has_stress && index > 0 && (files - 1 - index) * 10 < files;
}

/* Enough for one YES in the smallest of them, which has five cases. */
enum { GENERATION_STRESS_YES_PERCENT = 20 };

/* The value of a parameter, or NULL. */
const char *generation_given(const parameter_list *parameters, const char *name);

/* Reads the parameters as generate does. False, after a line on standard error, if they are refused. */
bool generation_read(const command_syntax *syntax, const parameter_list *parameters,
                     generate_options *options);

#endif
