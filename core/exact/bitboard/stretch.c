/* Begins with a shortest walk, and adds bumps to it while any fits:
 *
 *   .   .        o - o
 *           ->   |   |
 *   o - o        o   o
 *
 * A bump swaps the one used side of a square for its other three. All squares are tested at once. */
#include "core/exact/bitboard/stretch.h"

#include <assert.h>

/* Returns its length, or -1 if that is more than `most`. */
static int32_t lay_shortest(const bitboard *board, int32_t most, link_set *walk) {
  uint64_t within[BOARD_SIDE * BOARD_SIDE];
  int32_t steps = 0;
  for (within[0] = board->exit; !(within[steps] & board->start); steps++) {
    if (steps == most)
      return -1;
    within[steps + 1] = beside(within[steps]) & board->open;
  }
  uint64_t cells = board->start;
  for (uint64_t head = cells, left = (uint64_t)steps; left > 0; left--) {
    uint64_t closer = beside(head) & within[left - 1];
    cells |= head = closer & head << BOARD_SIDE ? head << BOARD_SIDE : closer & -closer;
  }
  *walk = links_among(cells);
  return steps;
}

static void write_moves(link_set walk, uint64_t head, int32_t steps, char *moves) {
  for (uint64_t behind = 0; steps > 0; steps--) {
    uint64_t next = linked_to(walk, head) ^ behind;
    assert(next && !(next & (next - 1)));
    *moves++ = move_letter(head, next);
    behind = head;
    head = next;
  }
}

bool stretch_walk(const bitboard *board, int32_t time, char *moves) {
  link_set walk;
  int32_t steps = lay_shortest(board, time, &walk);
  if (steps < 0)
    return false;
  for (; steps < time; steps += 2) {
    /* A square is named by its north-west cell. These are its free corners, and its used sides. */
    uint64_t nw = board->open & ~count_links(walk, 0).one, ne = leftward(nw);
    uint64_t sw = nw >> BOARD_SIDE, se = ne >> BOARD_SIDE;
    uint64_t north = walk.across, south = north >> BOARD_SIDE, west = walk.down, east = leftward(west);
    uint64_t squares = (north & sw & se) | (south & nw & ne) | (west & ne & se) | (east & nw & sw);
    if (!squares)
      return false;
    uint64_t square = squares & -squares;
    walk.across ^= square | square << BOARD_SIDE;
    walk.down ^= square | square << 1;
  }
  write_moves(walk, board->start, time, moves);
  return true;
}
