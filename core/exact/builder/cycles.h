/* Finds cycles of corridors that can all be changed at once, leaving each junction two links or none. */
#ifndef CORE_EXACT_BUILDER_CYCLES_H
#define CORE_EXACT_BUILDER_CYCLES_H

#include "core/exact/builder/buckets.h"
#include "core/exact/builder/walk.h"

typedef struct {
  int32_t reach;  /* about how many paths to try */
  int32_t price;  /* how many moves are worth making to save the steps of one spacing */
  int32_t enough; /* a cycle that gains this much is taken at once */
  int32_t least;  /* and one that gains less than this, never */
  int32_t sight;  /* a loop of up to so many corridors is never closed */
  dart kept;      /* a link that must stay, or 0 */
} cycle_style;

/* Changes along a path from the root, after which one junction, the loose end, lacks a link. */
typedef struct {
  int32_t parent;   /* the path that is one move shorter */
  dart first, last; /* the move's corridors; `first` is 0 if it has only one */
  int32_t loose;
  int32_t gain, moves;
} cycle_path;

typedef struct {
  int32_t best;   /* the path of most gain that leaves it loose, or 0 */
  int32_t visits; /* how many such paths have been followed further */
} cycle_mark;

typedef struct {
  walk *walk;
  cycle_style style;
  cycle_path *paths;
  int32_t count, capacity;
  cycle_mark *marks; /* for each junction; all 0 between searches */
  uint8_t *changed;  /* for each junction, the sides that the path in hand changes; all 0 between searches */
  int32_t in_hand;
  int32_t home; /* where a path must end; 0 if any other loose end will do */
  buckets queue;
  int64_t per_spacing; /* 65536 over the network's spacing in cells */
  int64_t keys_per_move;
  int32_t most_visits;
} cycle_search;

/* False when out of memory; cycles_free is due either way. */
bool cycles_init(cycle_search *s, walk *w);
void cycles_free(cycle_search *s, budget *b);

/* Changes a cycle through the unlinked corridor `forced`, which may close loops. False if it finds none. */
bool cycles_change(cycle_search *s, dart forced, cycle_style style);

/* Changes a path from one loose end to any other, which may close loops. False if it finds none. */
bool cycles_tie_up(cycle_search *s, int32_t loose, cycle_style style);

#endif
