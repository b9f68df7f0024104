/* Makes test data with proved answers. A case depends only on the options and its own index, and on nothing
 * but integer arithmetic, so cases may be made in any order, on any thread and on any platform. */
#ifndef CORE_JUDGE_GENERATE_H
#define CORE_JUDGE_GENERATE_H

#include "core/judge/generate_options.h"

typedef struct {
  maze *grid;
  int32_t time; /* -1 for keys-doors */
  maze_answer answer;
  char *moves; /* for a YES with `witness`, else NULL */
} generated_case;

typedef enum {
  GENERATE_DONE,
  GENERATE_UNMET, /* no maze of this size and density turned up with the answer that is due */
  GENERATE_TIMEOUT,
  GENERATE_WORK,
  GENERATE_MEMORY,
  GENERATE_INTERNAL_ERROR,
} generate_status;

/* Short of GENERATE_DONE only `answer` is set, and there is nothing to free. */
generate_status generate_case(const generate_options *options, size_t index, const maze_limits *limits,
                              generated_case *out);
void generated_case_free(generated_case *made);

/* Write judge input with its terminator, and the output that goes with it. Each returns the size, and only
 * measures when `text` is NULL. No NUL is written. */
size_t generated_input(maze_kind kind, const generated_case *cases, size_t count, char *text);
size_t generated_output(const generated_case *cases, size_t count, char *text);

#endif
