/* Makes an input that a program fails on as small as it will go. */
#ifndef CORE_JUDGE_SHRINK_H
#define CORE_JUDGE_SHRINK_H

#include "core/judge/generate.h"

typedef enum { TRIAL_PASSED, TRIAL_FAILED, TRIAL_STOPPED } trial_outcome;

/* Tries the program on these cases. Each has its proved answer, and a YES its moves. */
typedef trial_outcome trial_function(void *context, const generated_case *cases, size_t count);

/* Replaces the cases with those of the last trial that failed, which keep to the options' problem and rules.
 * True if no case, row, column, wall, key or door can be taken from them, whatever the time is changed to;
 * false if a trial stopped it or memory ran out. */
bool shrink_cases(const generate_options *options, generated_case *cases, size_t *count,
                  trial_function *trial, void *context);

#endif
