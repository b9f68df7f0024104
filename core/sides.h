/* The four directions, as the sides of a cell in clockwise order, and sets of them as masks of four bits. */
#ifndef CORE_SIDES_H
#define CORE_SIDES_H

#include <stdint.h>

enum { SIDE_RIGHT, SIDE_DOWN, SIDE_LEFT, SIDE_UP, SIDES };

static inline int side_opposite(int side) {
  return side ^ 2;
}

/* The letter of a move through this side. */
static inline char side_letter(int side) {
  return "RDLU"[side];
}

/* The side that a move leaves by, or SIDES for any other letter. */
static inline int side_of_letter(char move) {
  return move == 'R'   ? SIDE_RIGHT
         : move == 'D' ? SIDE_DOWN
         : move == 'L' ? SIDE_LEFT
         : move == 'U' ? SIDE_UP
                       : SIDES;
}

/* From a cell to its neighbour, where cells are numbered row by row and a row has `stride` of them. */
static inline int32_t side_step(int side, int32_t stride) {
  int32_t step = side & 1 ? stride : 1;
  return side & 2 ? -step : step;
}

static inline unsigned side_bit(int side) {
  return 1U << side;
}

/* Each argument is 0 or 1. */
static inline unsigned sides_of(unsigned right, unsigned down, unsigned left, unsigned up) {
  return right << SIDE_RIGHT | down << SIDE_DOWN | left << SIDE_LEFT | up << SIDE_UP;
}

/* The two sides at right angles to `side`. */
static inline unsigned sides_flanking(int side) {
  return 0xAU >> (side & 1);
}

/* The constants in these three are tables, with one entry for each of the sixteen sets. */
static inline int sides_first(unsigned sides) {
  return (int)(0x12131210U >> 2 * sides & 3);
}

static inline int sides_last(unsigned sides) {
  return (int)(0xFFFFAA50U >> 2 * sides & 3);
}

static inline int sides_count(unsigned sides) {
  return (int)(0x4332322132212110U >> 4 * sides & 7);
}

/* The first side of a set that is not empty, going round from the side `from`. */
static inline int sides_first_from(unsigned sides, int from) {
  return (from + sides_first((sides | sides << SIDES) >> from & 0xF)) % SIDES;
}

#endif
