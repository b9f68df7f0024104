/* Links the stretches of two halves across the ports that they share.
 *
 * Starting from an outer port, a stretch is followed back and forth over the seam until it comes out at
 * another. A shared port that none of them passes lies on a loop. The one loop allowed is the finished walk:
 * it runs through the return corridor, and nothing else is left beside it. */
#ifndef CORE_EXACT_FRONTIER_SEAM_H
#define CORE_EXACT_FRONTIER_SEAM_H

#include "core/exact/frontier/piece.h"

/* An end is a port in use. In each half, the ends on the seam are numbered first. */
typedef struct {
  const piece *piece;
  rows rows;
  int32_t ends;                         /* of the whole */
  uint8_t half_of[PAIRING_MAX_ENDS];    /* for each end of the whole */
  uint8_t number_in[PAIRING_MAX_ENDS];  /* and its number among that half's outer ends */
  uint8_t end_of[2][PAIRING_MAX_ENDS];  /* the other way round */
  int32_t inner_ends;                   /* on the seam, in the chosen column */
  const state *first[2], *past_last[2]; /* each half's states in the chosen column */
} seam;

/* False when the crossing has more ends than a pairing can hold. */
static inline bool seam_open(seam *s, const piece *p, uint32_t crossing) {
  uint8_t outer_ends[2] = {0};
  s->piece = p;
  s->rows = piece_rows(p, crossing);
  s->ends = 0;
  for (uint32_t ports = crossing_ports(crossing); ports; ports &= ports - 1) {
    if (s->ends == PAIRING_MAX_ENDS)
      return false;
    uint8_t side = s->half_of[s->ends] = p->second_half >> bits_lowest(ports) & 1;
    s->number_in[s->ends] = outer_ends[side];
    s->end_of[side][outer_ends[side]++] = (uint8_t)s->ends++;
  }
  return true;
}

/* Chooses how the seam is crossed. False when no walk of `least` steps or more in the piece does that. */
static inline bool seam_choose(seam *s, uint32_t column, int32_t least) {
  piece *const *halves = s->piece->halves;
  const uint32_t crossings[] = {s->rows.first[0] + column, s->rows.first[1] + column};
  if (halves[0]->inside[crossings[0]] + halves[1]->inside[crossings[1]] < least)
    return false;
  for (int side = 0; side < 2; side++) {
    bool finished = halves[side]->holds_end && crossings[side] == 0;
    if (finished && s->ends > 0)
      return false;
    state_run run = halves[side]->table.runs[crossings[side]];
    s->first[side] = &halves[side]->table.states[run.first];
    s->past_last[side] = s->first[side] + run.count;
  }
  s->inner_ends = bits_count(crossing_ports(crossings[0]) & ((1U << s->piece->shared) - 1));
  return true;
}

static inline bool seam_is_one_loop(const seam *s, pairing first, pairing second) {
  int32_t passed = 2;
  for (int32_t end = pairing_other_end(first, 0); (end = pairing_other_end(second, end)) != 0; passed += 2)
    end = pairing_other_end(first, end);
  return passed == s->inner_ends;
}

/* False when the two pairings make a loop that is not the finished walk. */
static inline bool seam_link(const seam *s, pairing first, pairing second, pairing *whole) {
  const pairing links[] = {first, second};
  int32_t inner = s->inner_ends, passed = 0;
  pairing linked = 0;
  for (uint32_t open = (1U << s->ends) - 1; open;) {
    int32_t from = bits_lowest(open), side = s->half_of[from];
    int32_t end = pairing_other_end(links[side], inner + s->number_in[from]);
    for (; end < inner; passed++) {
      side ^= 1;
      end = pairing_other_end(links[side], end);
    }
    int32_t to = s->end_of[side][end - inner];
    linked |= pairing_of(from, to);
    open ^= 1U << from | 1U << to;
  }
  *whole = linked;
  return passed == inner || (s->ends == 0 && s->piece->holds_end && seam_is_one_loop(s, first, second));
}

#endif
