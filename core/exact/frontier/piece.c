#include "core/exact/frontier/piece.h"

#include <assert.h>

enum { WORK_PER_PIECE = 12 };

static bool has_port(const part *side, int32_t port) {
  for (int32_t i = 0; i < side->width; i++)
    if (side->ports[i] == port)
      return true;
  return false;
}

static void hand_ports_down(piece *whole, const part *first, const part *second) {
  for (int32_t i = 0; i < first->width; i++) {
    if (!has_port(second, first->ports[i]))
      continue;
    whole->halves[0]->ports[whole->shared] = whole->halves[1]->ports[whole->shared] = first->ports[i];
    whole->shared++;
  }
  whole->halves[0]->width = whole->halves[1]->width = whole->shared;
  for (int32_t i = 0; i < whole->width; i++) {
    bool side = has_port(second, whole->ports[i]);
    whole->second_half |= (uint32_t)side << i;
    whole->halves[side]->ports[whole->halves[side]->width++] = whole->ports[i];
  }
}

piece *pieces_lay_out(const plan *p, const graph *g, arena *a, budget *b) {
  piece *pieces = arena_take(a, NULL, (size_t)p->count, sizeof *pieces, b), *next = pieces;
  if (!pieces)
    return NULL;
  *next++ = (piece){.part = p->count - 1};
  for (piece *whole = pieces; whole < next; whole++) {
    const int32_t *halves = p->parts[whole->part].halves;
    if (halves[0] == NO_PART) {
      if (junction_is_end(&g->junctions[whole->part]))
        for (piece *holder = whole; holder && !holder->holds_end; holder = holder->parent)
          holder->holds_end = true;
      continue;
    }
    for (int side = 0; side < 2; side++) {
      *next = (piece){.parent = whole, .part = halves[side]};
      assert(p->parts[halves[side]].width <= PIECE_MAX_WIDTH);
      next->ports = arena_take(a, NULL, (size_t)p->parts[halves[side]].width, sizeof *next->ports, b);
      if (!next->ports || !budget_spend(b, WORK_PER_PIECE))
        return NULL;
      whole->halves[side] = next++;
    }
    hand_ports_down(whole, &p->parts[halves[0]], &p->parts[halves[1]]);
  }
  assert(next == pieces + p->count);
  return pieces;
}

rows piece_rows(const piece *p, uint32_t crossing) {
  uint32_t ports = crossing_ports(crossing), second = 0, first = 0;
  for (int32_t i = p->width - 1; i >= 0; i--) {
    uint32_t side = p->second_half >> i & 1, used = ports >> i & 1;
    second = second << side | (used & side);
    first = first << (side ^ 1) | (used & ~side);
  }
  return (rows){{first * piece_columns(p), second * piece_columns(p)}};
}
