/* A walk as a list of stops at keys, which can be cut and joined again in another order. */
#ifndef CORE_KEYS_SHORTEST_LOCAL_TOUR_H
#define CORE_KEYS_SHORTEST_LOCAL_TOUR_H

#include "core/keys/shortest/search.h"

enum { MOST_CUTS = 5 };

typedef struct {
  int32_t point;     /* a place in the known keys; after them come the start and the goal */
  leg way;           /* from the stop before */
  letter_set letter; /* of its key */
  letter_set open;   /* on leaving */
} tour_stop;

typedef struct {
  keys_search *search;
  tour_stop *stops; /* from the start to the goal */
  tour_stop *kept, *scratch;
  int32_t count;
  int32_t *place; /* of each point among the stops, or -1 */
  int64_t steps, kept_steps;
  int32_t first_changed, last_changed; /* since the stops were kept */
} key_tour;

/* The stops from one place to another, which may run backwards. */
typedef struct {
  int32_t from, to;
} tour_piece;

/* The stops after the place `before`, up to `last`, are cut into pieces and joined in this order. */
typedef struct {
  int32_t before, last;
  int32_t piece_count;
  tour_piece pieces[MOST_CUTS - 1];
  leg ways[MOST_CUTS]; /* into each piece, and out of the last; one that is NOT_FOUND will be searched for */
} tour_change;

/* These three are false when the budget or memory runs out. */
bool tour_open(key_tour *tour, keys_search *search);
bool tour_load(key_tour *tour); /* takes the stops of the best walk known */
bool tour_offer(key_tour *tour);
void tour_close(key_tour *tour);

/* Makes the change if the doors allow it and it adds at most `slack` steps. */
bool tour_try(key_tour *tour, const tour_change *change, int32_t slack);

/* Undoing goes back to the tour that was last kept or loaded. */
void tour_keep(key_tour *tour);
void tour_undo(key_tour *tour);

static inline int32_t tour_start(const key_tour *tour) {
  return tour->search->known->key_count;
}

static inline int32_t tour_goal(const key_tour *tour) {
  return tour->search->known->key_count + 1;
}

static inline int32_t tour_cell(const key_tour *tour, int32_t point) {
  if (point == tour_goal(tour))
    return ANY_END;
  return point == tour_start(tour) ? tour->search->bfs->start : tour->search->known->keys[point].cell;
}

/* The point of the tour on a cell, or -1. */
int32_t tour_point_at(const key_tour *tour, int32_t cell);

/* What is known of the way between two points without a search. */
leg tour_glance(const key_tour *tour, int32_t from, int32_t to);

#endif
