/* The generator's recipes. Each draws a maze for an attempt, and gives false if that came to nothing. */
#ifndef CORE_JUDGE_RECIPES_H
#define CORE_JUDGE_RECIPES_H

#include "core/judge/attempt.h"

bool propose_time_case(attempt *a);
bool propose_keys_case(attempt *a);

#endif
