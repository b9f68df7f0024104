/* The generator's recipes. Each draws a maze for an attempt, and gives false if that came to nothing. */
#ifndef CORE_JUDGE_RECIPES_H
#define CORE_JUDGE_RECIPES_H

#include "core/judge/attempt.h"

/* The one of an array of recipes whose turn it is. */
#define RECIPE_FOR(a, recipes) (&(recipes)[(a)->recipe % (sizeof(recipes) / sizeof *(recipes))])

bool propose_time_case(attempt *a);
bool propose_shortest_case(attempt *a);
bool propose_longest_case(attempt *a);
bool propose_scored_case(attempt *a);
bool propose_keys_case(attempt *a);
bool propose_keys_shortest_case(attempt *a);

#endif
