/* Which of the required keys must come before which. */
#ifndef CORE_KEYS_SHORTEST_RELAXED_PRECEDENCE_H
#define CORE_KEYS_SHORTEST_RELAXED_PRECEDENCE_H

#include "core/graph.h"
#include "core/keys/shortest/search.h"

typedef struct {
  keys_search *search;
  letter_set *needs;     /* for each known key, the letters of required keys that must be open before it */
  letter_set needed;     /* by any required key */
  letter_set never_last; /* no key of these letters can be the last required one */
  letter_set shut;       /* no door of these can be entered before the last required key */
} precedence;

/* False when the budget or memory runs out; precedence_close is due either way. */
bool precedence_open(precedence *p, keys_search *search);
void precedence_close(precedence *p);

/* A bridge is a step that is the only way between two parts of the floor. With no door, a walk crosses it
 * once or twice, but the order of the keys may force it to and fro. This adds to `extra_steps`, for each
 * known key, the further crossings of a walk whose last required key it is. False when the budget or memory
 * runs out. */
bool precedence_count_crossings(const precedence *p, graph_floor floor, int32_t *extra_steps);

#endif
