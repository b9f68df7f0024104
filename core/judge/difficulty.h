/* Holds a YES to the difficulty that was asked for. */
#ifndef CORE_JUDGE_DIFFICULTY_H
#define CORE_JUDGE_DIFFICULTY_H

#include "core/judge/attempt.h"

/* The question by which an attempt is solved. Where nothing else has steps to measure, it is the shortest
 * walk. */
solve_goal difficulty_goal(const generate_options *options);

bool difficulty_allows_steps(const generate_options *options, int32_t steps);

/* Changes the attempt's maze a little at a time, towards a shortest walk of the steps that were asked for. It
 * does nothing for the other questions, nor to a maze that is NO or has too few doors. */
void difficulty_approach(attempt *a);

/* `truth` is the attempt's YES to that question. */
bool difficulty_is_met(attempt *a, const solve_outcome *truth);

#endif
