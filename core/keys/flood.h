/* Decides keys-doors, and says why not. */
#ifndef CORE_KEYS_FLOOD_H
#define CORE_KEYS_FLOOD_H

#include "core/keys/bfs.h"
#include "core/solve.h"

typedef struct {
  keys_bfs *bfs;
  bool stops_at_goal;
  int32_t end;        /* the last that it met, or -1 */
  letter_set waiting; /* the shut doors at which it has stopped */
  letter_set unlocked;
  int32_t keys_seen[CELL_LETTERS], key_count;
  int32_t first_key[CELL_LETTERS];
} keys_flood;

/* Whether the goal can be reached through doors of the `allowed` letters only. Also false when the budget
 * stops. flood_needed_letters and flood_explain_no read the search that this one leaves behind. */
bool flood_run(keys_flood *flood, keys_bfs *bfs, letter_set allowed);

/* The same flood, which goes on past the goal to all that it can reach. */
void flood_everywhere(keys_flood *flood, keys_bfs *bfs, letter_set allowed);

/* After a yes: letters whose doors are enough to reach the goal, and each other's keys. */
letter_set flood_needed_letters(keys_flood *flood);

/* After a no: sets the reason, the sentence and its cells. False when the budget stops. */
bool flood_explain_no(keys_flood *flood, solve_outcome *outcome);

#endif
