/* Makes test data with proved answers. A case depends only on the options and its own index, and on nothing
 * but integer arithmetic, so cases may be made in any order, on any thread and on any platform. Repeats are
 * replaced afterwards, in order. */
#ifndef CORE_JUDGE_GENERATE_H
#define CORE_JUDGE_GENERATE_H

#include "core/judge/case_set.h"
#include "core/judge/generate_options.h"

typedef struct {
  maze *grid;
  int32_t time;        /* -1 where the problem has none */
  solve_outcome truth; /* with moves only for `witness`; only a scored problem's walk may not be the best */
} generated_case;

typedef enum {
  GENERATE_DONE,
  GENERATE_UNMET,    /* no maze such as was asked for turned up with the answer that is due */
  GENERATE_REPEATED, /* none turned up but those that there are already */
  GENERATE_TIMEOUT,
  GENERATE_WORK,
  GENERATE_MEMORY,
  GENERATE_INTERNAL_ERROR,
} generate_status;

/* Short of GENERATE_DONE only the answer that was due is set, and there is nothing to free. */
generate_status generate_case(const generate_options *options, size_t index, const maze_limits *limits,
                              generated_case *out);

/* Replaces each of the options' cases that is in `seen`, or that repeats an earlier one, and adds them all to
 * `seen`. Only stress cases may repeat, once the open grids have run out. After a failure, `*failed` is the
 * case at fault, which is as it was. */
generate_status generate_replace_repeats(const generate_options *options, generated_case *cases,
                                         case_set *seen, const maze_limits *limits, size_t *failed);

/* Solves a case whose grid and time are set, with its walk. */
maze_status generated_case_solve(generated_case *made, solve_goal goal, const maze_limits *limits);
void generated_case_free(generated_case *made);

/* Write judge input with its terminator, and the output that goes with it. Each returns the size, and only
 * measures when `text` is NULL. No NUL is written. */
typedef size_t generated_writer(const generate_options *options, const generated_case *cases, size_t count,
                                char *text);
generated_writer generated_input, generated_output;

/* What one of those writes, with a NUL. From malloc; NULL when out of memory. */
char *generated_text(generated_writer *write, const generate_options *options, const generated_case *cases,
                     size_t count);

#endif
