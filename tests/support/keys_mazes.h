/* Keys-doors mazes under each rule. Free them with maze_free. */
#ifndef TESTS_SUPPORT_KEYS_MAZES_H
#define TESTS_SUPPORT_KEYS_MAZES_H

#include "core/grid.h"
#include "core/random.h"

/* Where a walk must finish once it holds every key. THEN_ODD_CELL is the last key or door, or else home. */
typedef enum { THEN_NOWHERE, THEN_TREASURE, THEN_HOME, THEN_ODD_CELL } keys_ending;

typedef struct {
  unlock_rule unlock;
  goal_rule goal;
  keys_ending ending;
} keys_rules;

enum { KEYS_RULE_COUNT = 10 };

/* Each in turn: a treasure, every key, and every key with each ending. In odd rounds any one key unlocks. */
keys_rules keys_rules_of(int round);

/* As sketch_maze. */
maze *keys_sketch(const char *sketch, keys_rules rules);

/* Up to 7 x 8, crowded with doors of a few of the 26 letters. */
maze *keys_maze_small(rng *r, keys_rules rules);

typedef struct {
  int32_t side;          /* odd */
  int32_t gaps_in_100;   /* of the walls between corridors; with none there are no loops */
  int32_t keys, letters; /* which the keys take in turn */
  int32_t doors;
  keys_rules rules;
} keys_layout;

/* Corridors, with the start and a treasure in opposite corners. */
maze *keys_maze_carved(rng *r, keys_layout layout);

/* Six bands of open rooms, each full of the keys to the doors in its lower wall. */
maze *keys_maze_banded(rng *r, int32_t side, int32_t walls_in_100);

/* A copy with `content` for each door, and no keys unless they are the goal. */
maze *keys_maze_without_doors(const maze *grid, char content);

#endif
