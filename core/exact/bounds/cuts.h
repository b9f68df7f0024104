/* The cuts of the longest walk's program. A cut's notes are a run of parts, each a cut_part and then its
 * numbers. A loop cut has one part. The parts of a parity cut are slacks, whose sum is odd for every walk
 * and so at least 1. Their corridors, with the dominoes' lines, cross the border of a set of junctions: each
 * of the border's corridors comes an odd number of times, and any other an even number. */
#ifndef CORE_EXACT_BOUNDS_CUTS_H
#define CORE_EXACT_BOUNDS_CUTS_H

#include "core/exact/bounds/relaxation.h"

typedef enum {
  /* size, that many junctions (the set), count, that many of them. The cut is the sum over the latter of
   * "the uses at the junction are at most those on the set's border". The set holds no end. */
  PART_LOOP,
  /* corridor. The slack is its use. */
  PART_USE,
  /* corridor. The slack is 1 less its use. */
  PART_DISUSE,
  /* size, that many junctions (one half), the same for the other half, a junction a of the first and b of
   * the second. The slack is the uses on the border of both halves together, plus those on the line between
   * them, plus 1, less the uses at a and at b. Neither half holds an end. */
  PART_DOMINO,
  /* This ends a cut in a list of them, and is not among the notes. */
  PART_END,
  /* This begins the notes of a row of the second stage: see face_colours.h. */
  PART_FACE_COLOURS,
} cut_part;

enum { DOMINO_MOST_JUNCTIONS = 64 };

typedef struct {
  int32_t reach;       /* the most junctions in a loop cut's set */
  int32_t face_reach;  /* about the most faces that one search for a parity cut passes */
  int32_t domino_size; /* the most in a domino, or 0 */
  float least_move; /* only the places where some use has moved this far since its last search are searched */
} cut_effort;

/* Adds cuts that the present uses break. */
void cuts_add(relaxation *r, cut_effort effort);

#endif
