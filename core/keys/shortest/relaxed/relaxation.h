/* An easier problem, whose best answer is never above the shortest walk: visit some stops in any order, with
 * no door in the way, and then pay for finishing at the last. Where doors force no order it is the same
 * problem. */
#ifndef CORE_KEYS_SHORTEST_RELAXED_RELAXATION_H
#define CORE_KEYS_SHORTEST_RELAXED_RELAXATION_H

#include "core/graph.h"
#include "core/keys/shortest/search.h"

enum { NO_STOP = -1, NO_KEY = -1 };

/* A cell that every walk comes to, for its own key or for those in the dead ends that open there. */
typedef struct {
  int32_t cell;
  int32_t finish; /* the steps to add if the walk finishes here, which may be less than 0; or NO_WAY */
  int32_t first_key, last_key; /* a list of the known keys, in the order for a walk that finishes here */
} relaxed_stop;

typedef struct {
  keys_search *search;
  uint8_t *cells; /* as a graph's, and laid out as the search's; the stops are kept */
  int32_t *stop_at;
  relaxed_stop *stops; /* the first is the start */
  int32_t stop_count;
  int32_t *next_key;
  int64_t fixed_steps; /* that every walk takes besides */
} relaxation;

/* False when no key is required, or the budget or memory runs out; relaxation_close is due either way. */
bool relaxation_open(relaxation *r, keys_search *search);
void relaxation_close(relaxation *r);

static inline graph_floor relaxation_floor(const relaxation *r) {
  return (graph_floor){r->cells, r->search->bfs->stride, r->search->bfs->size};
}

#endif
