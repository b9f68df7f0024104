/* The cases that have been made so far, by their digests. Two cases with one digest only cost a second
 * attempt. */
#ifndef CORE_JUDGE_CASE_SET_H
#define CORE_JUDGE_CASE_SET_H

#include "core/maze.h"

typedef struct {
  uint64_t *slots; /* 0 where free */
  size_t slot_count, count;
} case_set;

uint64_t case_digest(const maze *grid, int32_t time);

/* Makes an empty set for up to `most` cases. False when out of memory. */
bool case_set_open(case_set *set, size_t most);
void case_set_close(case_set *set);

bool case_set_has(const case_set *set, uint64_t digest);
void case_set_add(case_set *set, uint64_t digest);

#endif
