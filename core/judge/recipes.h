/* The generator's recipes, for the table of kinds. Each draws a maze for an attempt, and gives false if that
 * came to nothing. */
#ifndef CORE_JUDGE_RECIPES_H
#define CORE_JUDGE_RECIPES_H

#include <stdbool.h>

struct attempt;

bool propose_time_case(struct attempt *a);
bool propose_keys_case(struct attempt *a);

#endif
