/* One run of a user's program on some cases, and its verdict. */
#ifndef SERVER_CLI_TRIAL_H
#define SERVER_CLI_TRIAL_H

#include "core/judge/generate.h"
#include "core/judge/grade.h"
#include "server/cli/child.h"

typedef struct {
  char *const *command;
  nanoseconds limit;
  generate_options options; /* the problem, and whether a YES must have its moves */
} trial_rules;

typedef struct {
  char *input, *right_output; /* from malloc */
  child_result run;
  char fault[GRADE_FEEDBACK_SIZE + 32]; /* a sentence or two; empty if it passed or could not be judged */
} trial;

/* Free `t` whatever became of it. */
void trial_run(const trial_rules *rules, const generated_case *cases, size_t count, trial *t);
void trial_free(trial *t);

#endif
