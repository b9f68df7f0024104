/* What the methods for the shortest walk share: the keys that can matter, the best walk, and the bound. */
#ifndef CORE_KEYS_SHORTEST_SEARCH_H
#define CORE_KEYS_SHORTEST_SEARCH_H

#include "core/keys/shortest/ways.h"
#include "core/keys/walker.h"
#include "core/solve.h"

typedef struct {
  int32_t cell;
  int32_t to_goal; /* the steps on to an end with every door open; 0 if the walk ends anywhere */
  int letter;
} useful_key;

typedef struct {
  keys_bfs *bfs;
  budget *budget;
  const solve_question *question;
  bool every_key; /* is the goal */
  bool ends_anywhere;
  bool one_a_letter; /* a second key of a letter is of no use */

  /* These hold for every walk that is shorter than the first one. */
  useful_key *keys; /* all that it can have a use for, by rising cell */
  int32_t key_count;
  int32_t keys_of[CELL_LETTERS];
  letter_set letters;                /* the doors that it may enter */
  letter_set necessary;              /* those that it must unlock */
  int32_t least_steps[CELL_LETTERS]; /* that it takes if it unlocks this letter */

  way_memory ways;
  keys_walk *best, spare;
  int32_t bound;
} keys_search;

/* A way to a better walk or bound, which works in turns. Its state begins as `size` zero bytes. */
typedef struct {
  const char *name;
  size_t size;
  uint64_t work_weight; /* its work counts this many times when the turns are shared out */
  /* Each is false when the method has nothing more to give. A turn ends soon after the budget's work is
   * `until`. */
  bool (*begin)(void *state, keys_search *search);
  bool (*take_turn)(void *state, uint64_t until);
  void (*finish)(void *state); /* follows every begin */
} keys_method;

extern const keys_method key_orders_method, key_letters_method, annealing_method, spanning_tree_method;

/* Fills in all from `every_key` on, and a first bound. False if that settles it, or a limit comes first. */
bool keys_search_survey(keys_search *search);
void keys_search_close(keys_search *search);

/* The place in `keys` of the key on this cell, or -1. */
int32_t keys_search_key_at(const keys_search *search, int32_t cell);

/* Whether every walk must pick up this very key. */
static inline bool keys_search_requires(const keys_search *search, const useful_key *key) {
  return search->necessary & letter_bit(key->letter) &&
         (!search->one_a_letter || search->keys_of[key->letter] == 1);
}

/* Keeps the walk through these cells' keys, as by walker_follow, if it is the best. False if it could not be
 * built. */
bool keys_search_offer(keys_search *search, const int32_t *cells, int32_t count);

/* No walk is shorter than this, unless it is the best one. */
void keys_search_raise_bound(keys_search *search, int64_t bound);

static inline bool keys_search_is_over(const keys_search *search) {
  return search->bound == search->best->steps || search->budget->stopped;
}

#endif
