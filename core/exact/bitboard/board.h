/* Sets of cells, and of the links between them, on a board of 8 x 8. Bit 8 * row + column is a cell. */
#ifndef CORE_EXACT_BITBOARD_BOARD_H
#define CORE_EXACT_BITBOARD_BOARD_H

#include "core/sides.h"

enum { BOARD_SIDE = 8 };

typedef struct {
  uint64_t open, start, exit;
} bitboard;

static const uint64_t NOT_FIRST_COLUMN = UINT64_C(0xFEFEFEFEFEFEFEFE);
static const uint64_t NOT_LAST_COLUMN = UINT64_C(0x7F7F7F7F7F7F7F7F);
static const uint64_t BLACK_CELLS = UINT64_C(0xAA55AA55AA55AA55);

static inline uint64_t leftward(uint64_t cells) {
  return cells >> 1 & NOT_LAST_COLUMN;
}

static inline uint64_t rightward(uint64_t cells) {
  return cells << 1 & NOT_FIRST_COLUMN;
}

static inline uint64_t beside(uint64_t cells) {
  return leftward(cells) | rightward(cells) | cells << BOARD_SIDE | cells >> BOARD_SIDE;
}

/* Links between neighbours. Each is held at its left, or its upper, cell. */
typedef struct {
  uint64_t across, down;
} link_set;

/* The cells with at least so many links. */
typedef struct {
  uint64_t one, two, three;
} link_counts;

static inline link_set links_among(uint64_t cells) {
  return (link_set){cells & leftward(cells), cells & cells >> BOARD_SIDE};
}

static inline link_set links_at(link_set links, uint64_t cells) {
  return (link_set){links.across & (cells | cells >> 1), links.down & (cells | cells >> BOARD_SIDE)};
}

static inline link_set links_except(link_set links, link_set lost) {
  return (link_set){links.across & ~lost.across, links.down & ~lost.down};
}

static inline uint64_t linked_to(link_set links, uint64_t cells) {
  return (cells & links.across) << 1 | (cells >> 1 & links.across) | (cells & links.down) << BOARD_SIDE |
         (cells >> BOARD_SIDE & links.down);
}

/* A cell in `ends` counts one link more, since a walk uses one less there. */
static inline link_counts count_links(link_set links, uint64_t ends) {
  uint64_t one_across = links.across | links.across << 1, two_across = links.across & links.across << 1;
  uint64_t one_down = links.down | links.down << BOARD_SIDE, two_down = links.down & links.down << BOARD_SIDE;
  uint64_t one = one_across | one_down, two = two_across | two_down | (one_across & one_down);
  uint64_t three = (two_across & one_down) | (two_down & one_across);
  return (link_counts){one | ends, two | (one & ends), three | (two & ends)};
}

static inline char move_letter(uint64_t from, uint64_t to) {
  int upright = to != from << 1 && to != from >> 1;
  return side_letter(upright + 2 * (to < from));
}

#endif
