/* Turns the flood's findings into a walk. */
#ifndef CORE_KEYS_ROUTE_H
#define CORE_KEYS_ROUTE_H

#include "core/keys/field.h"
#include "core/solve.h"

typedef struct {
  /* The letters that opened together, in order. A stage's keys lie behind doors of earlier stages only. */
  letter_set stages[KEYS_LETTERS];
  int stage_count;
  letter_set needed; /* letters that are enough to reach a treasure, and each other's keys */
} keys_plan;

/* Sets the result's `moves`, from malloc, and `steps`. False when the budget or memory runs out. */
bool route_build(keys_field *f, keys_plan plan, solve_outcome *result);

#endif
