/* Builds keys-doors walks, a step at a time. */
#ifndef CORE_KEYS_WALKER_H
#define CORE_KEYS_WALKER_H

#include "core/keys/bfs.h"

typedef struct {
  int32_t cell;
  int32_t step;     /* on which the walk first gets there */
  letter_set doors; /* entered since the key before */
  char key;
} key_pickup;

/* All zero at first. Building again reuses its memory. */
typedef struct {
  char *moves;
  key_pickup *pickups;
  int32_t steps, pickup_count;
  size_t move_room, pickup_room;
  letter_set entered, doors_after_keys; /* the doors of the whole walk, and those since its last key */
} keys_walk;

void keys_walk_free(budget *b, keys_walk *walk);

typedef enum { FETCH_NEAREST, FETCH_BY_TREE } fetch_order;

/* Both are false when the budget or memory runs out. */

/* A walk to the goal, in time linear in the cells. The doors of `letters` must be enough for that. On its way
 * it unlocks those of them that are `promised`. */
bool walker_fetch(keys_bfs *bfs, letter_set letters, letter_set promised, fetch_order order, keys_walk *walk);

/* The walk that takes a shortest way to each of these keys in turn, and then to an end if the maze has
 * one. Also false if the doors do not allow this order. */
bool walker_follow(keys_bfs *bfs, const int32_t *keys, int32_t count, keys_walk *walk);

#endif
