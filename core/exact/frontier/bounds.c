/* The bounds forget how the ports are linked, and so allow stray loops beside the walk wherever a piece has
 * no exact table yet. That only adds to the possibilities, so they never fall below a real walk. What is left
 * is a product of matrices, with maximum for sum and sum for product, which is far cheaper than the exact
 * join. */
#include "core/exact/frontier/bounds.h"

enum { SUMS_PER_WORK = 16, LONGEST_FILL = 1 << 16 };

/* Follows the rows from one crossing to the next. Counting up flips the lowest bits of the crossing, and the
 * rows are linear in its bits, so they change by an amount that depends only on how many were flipped. */
typedef struct {
  rows at;
  rows change[PIECE_MAX_WIDTH];
} row_cursor;

static void cursor_start(row_cursor *c, const piece *p) {
  c->at = (rows){0};
  rows next = {{piece_columns(p), piece_columns(p)}}, ports_so_far = {0};
  for (int32_t port = 0; port < p->width; port++) {
    uint32_t side = p->second_half >> port & 1;
    ports_so_far.first[side] ^= next.first[side];
    next.first[side] *= 2;
    if (port == 0)
      continue;
    c->change[port - 1] = ports_so_far;
    c->change[port - 1].first[p->second_half & 1] ^= port % 2 ? 0 : piece_columns(p);
  }
}

static inline void cursor_advance(row_cursor *c, uint32_t crossing) {
  if (crossing == 0)
    return;
  c->at.first[0] ^= c->change[bits_lowest(crossing)].first[0];
  c->at.first[1] ^= c->change[bits_lowest(crossing)].first[1];
}

bool bounds_fill(int32_t *bounds, const piece *p, int32_t value, budget *b) {
  for (uint32_t done = 0, count = piece_crossings(p); bounds && done < count;) {
    uint32_t slice = count < LONGEST_FILL ? count : LONGEST_FILL;
    for (uint32_t i = 0; i < slice; i++)
      bounds[done + i] = value;
    done += slice;
    if (!budget_spend(b, 4 + slice / 2))
      return false;
  }
  return bounds;
}

static inline int32_t best_sum(const int32_t *a, const int32_t *b, uint32_t count) {
  int32_t best = IMPOSSIBLE;
  for (uint32_t i = 0; i < count; i++)
    best = a[i] + b[i] > best ? a[i] + b[i] : best;
  return best;
}

static inline void raise_to_sums(int32_t *restrict bounds, const int32_t *restrict row, int32_t steps,
                                 uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    bounds[i] = row[i] + steps > bounds[i] ? row[i] + steps : bounds[i];
}

bool bounds_lift(piece *p, budget *b) {
  uint32_t crossings = piece_crossings(p), columns = piece_columns(p);
  row_cursor row;
  cursor_start(&row, p);
  for (uint32_t crossing = 0; crossing < crossings; crossing++) {
    cursor_advance(&row, crossing);
    if (p->inside[crossing] < 0)
      continue;
    int32_t best =
        best_sum(&p->halves[0]->inside[row.at.first[0]], &p->halves[1]->inside[row.at.first[1]], columns);
    if (best < p->inside[crossing])
      p->inside[crossing] = best < 0 ? IMPOSSIBLE : best;
    if (!budget_spend(b, 1 + columns / SUMS_PER_WORK))
      return false;
  }
  /* A walk that neither enters a piece nor ends in it takes no step there. */
  if (!p->holds_end && p->inside[0] > 0)
    p->inside[0] = 0;
  return budget_spend(b, 4 + crossings / 4);
}

bool bounds_hand_down(piece *p, int side, budget *b) {
  int32_t *outside = p->halves[side]->outside;
  if (!bounds_fill(outside, p->halves[side], IMPOSSIBLE, b))
    return false;
  const int32_t *sibling = p->halves[!side]->inside;
  uint32_t crossings = piece_crossings(p), columns = piece_columns(p);
  row_cursor row;
  cursor_start(&row, p);
  for (uint32_t crossing = 0; crossing < crossings; crossing++) {
    cursor_advance(&row, crossing);
    if (p->inside[crossing] < 0)
      continue;
    raise_to_sums(&outside[row.at.first[side]], &sibling[row.at.first[!side]], p->outside[crossing], columns);
    if (!budget_spend(b, 1 + columns / SUMS_PER_WORK))
      return false;
  }
  return budget_spend(b, 4 + crossings / 4);
}

void bounds_prune(piece *p, int32_t least) {
  for (uint32_t crossing = 0, count = piece_crossings(p); crossing < count; crossing++)
    p->inside[crossing] =
        p->inside[crossing] + p->outside[crossing] < least ? IMPOSSIBLE : p->inside[crossing];
}
