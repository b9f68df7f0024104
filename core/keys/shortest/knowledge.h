/* What the methods for the shortest walk share: the keys that can matter, the best walk, and the bound. */
#ifndef CORE_KEYS_SHORTEST_KNOWLEDGE_H
#define CORE_KEYS_SHORTEST_KNOWLEDGE_H

#include "core/keys/walker.h"
#include "core/solve.h"

typedef struct {
  int32_t cell;
  walk_cell place;
  int32_t to_goal; /* the steps on to an end with every door open; 0 if the walk ends anywhere */
  int letter;
} useful_key;

/* The caller sets the first group, and the survey the others. */
typedef struct {
  keys_bfs *bfs;
  const solve_question *question; /* to hear of progress; may be NULL */
  keys_walk *best;
  int32_t steps;        /* to beat: the best walk's, or fewer if a shorter one is known elsewhere */
  int32_t bound;        /* no walk in question is shorter */
  letter_set letters;   /* the walks in question enter no other doors */
  letter_set necessary; /* and they unlock these */

  bool every_key; /* is the goal */
  bool ends_anywhere;
  bool one_a_letter; /* a second key of a letter is of no use */

  /* These hold for every walk in question that beats `steps`. */
  useful_key *keys; /* all that it can have a use for, by rising cell */
  int32_t key_count;
  int32_t keys_of[CELL_LETTERS];
  int32_t least_steps[CELL_LETTERS]; /* that it takes if it unlocks this letter */
} keys_knowledge;

/* Also narrows `letters`, widens `necessary` and gives a first bound. It may wall off cells of `bfs` that no
 * shortest walk needs. False if that settles it, or a limit comes first; keys_knowledge_free is due anyway.
 */
bool keys_survey(keys_knowledge *known);
void keys_knowledge_free(keys_knowledge *known);

/* If `walk` is shorter than the best, the two change places. */
void keys_knowledge_take_walk(keys_knowledge *known, keys_walk *walk);
void keys_knowledge_raise_bound(keys_knowledge *known, int64_t bound);

/* The place in `keys` of the key on this cell, or -1. */
int32_t keys_knowledge_key_at(const keys_knowledge *known, int32_t cell, budget *b);

/* Whether every walk in question picks up this very key. */
static inline bool keys_knowledge_requires(const keys_knowledge *known, const useful_key *key) {
  return known->necessary & letter_bit(key->letter) &&
         (!known->one_a_letter || known->keys_of[key->letter] == 1);
}

static inline bool keys_knowledge_is_settled(const keys_knowledge *known) {
  return known->bound >= known->steps;
}

#endif
