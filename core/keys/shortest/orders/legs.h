/* The maze as a small graph: its points are a few keys, the start and the goal, and a leg is a way between
 * two of them that no other beats in both its steps and its doors. */
#ifndef CORE_KEYS_SHORTEST_ORDERS_LEGS_H
#define CORE_KEYS_SHORTEST_ORDERS_LEGS_H

#include "core/keys/shortest/search.h"

/* Bit i stands for point i. */
typedef uint64_t key_set;

enum { MOST_ORDERED_KEYS = 63, MOST_POINTS = MOST_ORDERED_KEYS + 1 };

/* Legs lead from the keys and the start to the goal, and to keys that are still left. The start and the goal
 * share the number `count`. A leg's doors include all that must be open before those are. */
typedef struct {
  keys_search *search;
  int32_t count;
  const useful_key *keys[MOST_ORDERED_KEYS];
  key_set keys_of[CELL_LETTERS];
  letter_set letters;               /* whose doors may be entered; all their keys are points */
  key_set later[MOST_ORDERED_KEYS]; /* the keys that cannot come before this one */
  int32_t depth[MOST_ORDERED_KEYS]; /* of the dead end in which a key lies alone, or 0 */
  /* Unless it is complete, each pair has one leg, whose steps are only a lower bound. */
  bool is_complete;
  leg *legs;
  size_t leg_count, room;
  int32_t first_leg[MOST_POINTS][MOST_POINTS]; /* by rising steps, and ended by one that has no doors */
} leg_table;

/* The known keys must be few enough. False when the budget or memory runs out. */
bool legs_open(leg_table *table, keys_search *search);
void legs_close(leg_table *table);

static inline const leg *legs_between(const leg_table *table, int32_t from, int32_t to) {
  return &table->legs[table->first_leg[from][to]];
}

/* With these doors open, no way has fewer steps. It may be NO_WAY. */
static inline int32_t legs_least_steps(const leg_table *table, int32_t from, int32_t to, letter_set open) {
  const leg *way = legs_between(table, from, to);
  while (way->doors & ~open)
    way++;
  return way->steps;
}

/* The very steps, unless they are more than `limit`. This may take a search. */
int32_t legs_steps(const leg_table *table, int32_t from, int32_t to, letter_set open, int32_t limit);

static inline key_set key_bit(int32_t key) {
  return (key_set)1 << key;
}

key_set legs_keys(const leg_table *table);

/* The doors that are open while these keys are left lying. */
letter_set legs_open_letters(const leg_table *table, key_set left);

/* Where one key of a letter is enough, the others go with it. */
static inline key_set legs_left_after(const leg_table *table, key_set left, int32_t key) {
  return left &
         ~(table->search->known->one_a_letter ? table->keys_of[table->keys[key]->letter] : key_bit(key));
}

#endif
