/* A domino is two sets of junctions that touch, with no end in either. Parity cuts can cross between its
 * halves as if that were one corridor. */
#ifndef CORE_EXACT_BOUNDS_DOMINOES_H
#define CORE_EXACT_BOUNDS_DOMINOES_H

#include "core/exact/bounds/cuts.h"

enum { DOMINO_MOST_JUNCTIONS = 64, NO_DOMINO = -1 };

/* A slack of 1 costs this much, and a term 1, so that of two equal cuts the shorter is found. */
enum { TOUR_UNIT = 1024 };

typedef struct {
  int32_t faces[2]; /* where the line between its halves begins and ends */
  int32_t next[2];  /* the next domino at each */
  float slack;
  bool is_odd;        /* its slack for the sample walk */
  int32_t term_count; /* roughly */
  size_t members;     /* the place of its junctions in the list, first half first */
  int32_t first_half, size;
  int32_t visited[2]; /* the most visited junction of each half */
} domino;

typedef struct {
  domino *all;
  int32_t *first_at; /* for each face */
  int32_t *members;
  uint8_t *rank; /* 0 for each junction, between calls */
  size_t count, capacity, member_count, member_capacity;
} dominoes;

/* Finds some of up to `size` junctions, which may be 0, that have little slack at the present uses.
 * dominoes_free is due even when the budget runs out. */
void dominoes_find(dominoes *d, relaxation *r, int32_t size);
void dominoes_free(dominoes *d, budget *b);

/* What crossing its line adds to a tour: see parity_cuts.c. */
static inline int32_t domino_cost(const domino *one) {
  return (int32_t)(one->slack * TOUR_UNIT) + one->term_count;
}

/* Adds 1 less its slack to the cut being written. */
void domino_add_terms(const dominoes *d, const domino *one, relaxation *r);

#endif
