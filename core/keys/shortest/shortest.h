/* The shortest keys-doors walk. */
#ifndef CORE_KEYS_SHORTEST_SHORTEST_H
#define CORE_KEYS_SHORTEST_SHORTEST_H

#include "core/keys/walker.h"
#include "core/solve.h"

/* Shortens `walk` as far as the budget allows, and sets the outcome's bound; if the two have not met, also
 * its reason and sentence. It may wall off cells of `bfs` that no shortest walk needs. */
void shortest_find(keys_bfs *bfs, const solve_question *question, keys_walk *walk, solve_outcome *outcome);

#endif
