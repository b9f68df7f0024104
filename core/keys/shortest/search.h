/* The methods for the shortest walk, and what each of them has to itself. */
#ifndef CORE_KEYS_SHORTEST_SEARCH_H
#define CORE_KEYS_SHORTEST_SEARCH_H

#include "core/keys/shortest/knowledge.h"
#include "core/keys/shortest/ways.h"
#include "core/schedule.h"

/* Methods run side by side, so each has its own searches, and its findings wait here for the round's end. */
typedef struct {
  const keys_knowledge *known;
  budget *budget;
  keys_bfs *bfs;
  way_memory ways;
  int32_t steps, bound; /* as they are known, or as this method has improved them */
  keys_walk found, spare;
  bool has_found;
} keys_search;

/* A way to a better walk or bound, which works in turns. Its state begins as `size` zero bytes. */
typedef struct {
  const char *name;
  size_t size;
  /* The work that other methods do before this one starts, or KEYS_NEVER. */
  uint64_t (*delay)(const keys_knowledge *known);
  bool (*begin)(void *state, keys_search *search);          /* false if it has nothing to give */
  method_outlook (*take_turn)(void *state, uint64_t until); /* ends soon after the budget's work is `until` */
  void (*finish)(void *state);                              /* follows every begin */
} keys_method;

#define KEYS_NEVER UINT64_MAX

/* With no more keys than this, trying their orders is nearly always quickest, and the other methods hold
 * back. */
enum { FEW_KEYS = 26 };

extern const keys_method key_orders_method, key_letters_method, local_search_method, spanning_tree_method,
    keys_frontier_method, branch_and_cut_method, letter_cases_method;

/* Gives turns to the methods, which end with NULL, until the walk meets the bound, all have given up, or they
 * have done about `allowance` steps of work. */
void keys_search_run(keys_knowledge *known, const keys_method *const *methods, uint64_t allowance);

/* A delay for a method whose first turn costs some searches of the whole maze. */
uint64_t keys_search_delay(const keys_knowledge *known, uint64_t searches);

/* Keeps the walk through these cells' keys, as by walker_follow, if it is the best. False if it could not be
 * built. */
bool keys_search_offer(keys_search *search, const int32_t *cells, int32_t count);

/* The same for the walk in `spare`. */
void keys_search_offer_spare(keys_search *search);

/* No walk in question is shorter than this, unless it is the best one. */
void keys_search_raise_bound(keys_search *search, int64_t bound);

static inline bool keys_search_is_over(const keys_search *search) {
  return search->bound >= search->steps || search->budget->stopped;
}

#endif
