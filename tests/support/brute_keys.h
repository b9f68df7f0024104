/* The reference for keys-doors: a search over (cell, keys held) that shares nothing with the solver. */
#ifndef TESTS_SUPPORT_BRUTE_KEYS_H
#define TESTS_SUPPORT_BRUTE_KEYS_H

#include "core/maze.h"

enum { BRUTE_KEYS_MOST = 64 };

/* The length of the shortest walk to the goal, or -1. The maze has at most BRUTE_KEYS_MOST keys, and the
 * cost doubles with each one that can be picked up in any order. */
int32_t brute_keys(const maze *grid);

#endif
