/* Decides keys-doors, and says why not. */
#ifndef CORE_KEYS_FLOOD_H
#define CORE_KEYS_FLOOD_H

#include "core/keys/bfs.h"
#include "core/solve.h"

typedef struct {
  keys_bfs *bfs;
  int32_t treasure;   /* the first that it met, or -1 */
  letter_set waiting; /* the shut doors at which it has stopped */
  letter_set unlocked;
  int32_t keys_seen[CELL_LETTERS], key_count;
  int32_t first_key[CELL_LETTERS];
} keys_flood;

/* Whether the goal can be reached through doors of the `allowed` letters only. Also false when the budget
 * stops. The other two functions read the search that this one leaves behind. */
bool flood_run(keys_flood *flood, keys_bfs *bfs, letter_set allowed);

/* After a yes: letters whose doors are enough to reach the goal, and each other's keys. */
letter_set flood_needed_letters(keys_flood *flood);

/* After a no: sets the reason, the sentence and its cells. False when the budget stops. */
bool flood_explain_no(keys_flood *flood, solve_outcome *outcome);

#endif
