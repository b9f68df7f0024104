/* The parts of a plan, laid out for the dynamic program.
 *
 * A piece's ports are the corridors that leave it, and a crossing says which of them a walk uses. That is
 * always an even number, so a crossing is numbered by its mask of ports without bit 0. The ports that a piece
 * shares with its sibling come first, in the same order on both sides. A piece's crossings therefore form a
 * matrix: a row for each use of the outer ports, and a column for each use of the shared ones. */
#ifndef CORE_EXACT_FRONTIER_PIECE_H
#define CORE_EXACT_FRONTIER_PIECE_H

#include "core/exact/frontier/rooms.h"
#include "core/exact/frontier/table.h"
#include "core/plan/plan.h"

/* IMPOSSIBLE stays negative when any length, or itself, is added to it. */
enum { PIECE_MAX_WIDTH = 24, IMPOSSIBLE = -(1 << 29) };

typedef struct piece {
  struct piece *parent, *halves[2];
  int32_t part; /* in the plan; for a piece with no halves, also its junction or room */
  int32_t width;
  int32_t shared;       /* ports between the halves */
  uint32_t second_half; /* the ports that belong to halves[1] */
  bool holds_end;       /* of its block, so that a walk cannot miss it */
  bool guessed;         /* its table may lack states */
  int32_t *ports;

  /* By crossing: no walk of a wanted length spends more steps inside, or outside, the piece. */
  int32_t *inside, *outside;
  table table;
  int32_t *proved_inside; /* while a guess has changed `inside`, the true one */
} piece;

/* One array, parents before their halves. The plan must fit in PIECE_MAX_WIDTH. NULL when the budget runs
 * out. */
piece *pieces_lay_out(const plan *p, const graph *g, arena *a, budget *b);

/* Whether the piece has a table that holds some state for the crossing. */
static inline bool piece_is_crossed(const piece *p, uint32_t crossing) {
  return p->table.runs && p->table.runs[crossing].count > 0;
}

static inline uint32_t piece_crossings(const piece *p) {
  return ((1U << p->width) + 1) / 2;
}

static inline uint32_t piece_columns(const piece *p) {
  return ((1U << p->shared) + 1) / 2;
}

static inline uint32_t crossing_ports(uint32_t crossing) {
  return crossing << 1 | (uint32_t)__builtin_parity(crossing);
}

/* In each half, the first crossing of the row that agrees with a crossing of the whole. */
typedef struct {
  uint32_t first[2];
} rows;

rows piece_rows(const piece *p, uint32_t crossing);

#endif
