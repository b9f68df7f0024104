/* Turns the flood's findings into a walk. */
#ifndef CORE_KEYS_WITNESS_H
#define CORE_KEYS_WITNESS_H

#include "core/keys/bfs.h"
#include "core/solve.h"

typedef struct {
  /* The letters that opened together, in order. A stage's keys lie behind doors of earlier stages only. */
  letter_set letters[KEYS_LETTERS];
  int count;
  letter_set needed; /* letters that are enough to reach a treasure, and each other's keys */
} key_stages;

/* Sets the result's `moves`, from malloc, and `steps`. False when the budget or memory runs out. */
bool witness_build(keys_bfs *bfs, key_stages stages, solve_outcome *result);

#endif
