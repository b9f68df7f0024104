/* Each length of each state came from one state of each half, so it is enough to look for that pair again,
 * from the top down. The tables need no pointers back, and only one crossing of each piece is searched. */
#include "core/exact/frontier/trace.h"

#include "core/exact/frontier/seam.h"

#include <assert.h>

enum { WORK_PER_PAIR = 4 };

/* How the walk passes through one piece. */
typedef struct {
  uint32_t crossing;
  int32_t length;
  pairing pairing;
} passage;

static bool split_in_column(const seam *s, uint32_t column, passage whole, passage *halves, budget *b) {
  const table *firsts = &s->piece->halves[0]->table, *seconds = &s->piece->halves[1]->table;
  for (const state *x = s->first[0]; x < s->past_last[0]; x++) {
    for (const state *y = s->first[1]; y < s->past_last[1] && x->longest + y->longest >= whole.length; y++) {
      pairing links;
      if (!budget_spend(b, WORK_PER_PAIR))
        return false;
      if (!seam_link(s, x->pairing, y->pairing, &links) || links != whole.pairing)
        continue;
      int32_t length = lengths_split(table_lengths(firsts, x), table_lengths(seconds, y), whole.length);
      if (length >= 0) {
        halves[0] = (passage){s->rows.first[0] + column, length, x->pairing};
        halves[1] = (passage){s->rows.first[1] + column, whole.length - length, y->pairing};
        return true;
      }
    }
  }
  return false;
}

static bool split_passage(const piece *p, passage whole, passage *halves, budget *b) {
  seam s;
  seam_open(&s, p, whole.crossing);
  for (uint32_t column = 0; column < piece_columns(p) && !b->stopped; column++)
    if (seam_choose(&s, column, whole.length) && split_in_column(&s, column, whole, halves, b))
      return true;
  return false;
}

bool trace_corridors(const piece *pieces, int32_t count, int32_t length, bool *used, budget *b) {
  passage *passages = budget_zalloc(b, (size_t)count, sizeof *passages);
  bool traced = passages;
  if (traced)
    passages[0].length = length;
  for (int32_t i = 0; traced && i < count; i++) {
    const piece *p = &pieces[i];
    if (p->halves[0])
      traced = split_passage(p, passages[i], &passages[p->halves[0] - pieces], b);
    else
      for (uint32_t ports = crossing_ports(passages[i].crossing); ports; ports &= ports - 1)
        used[p->ports[bits_lowest(ports)]] = true;
  }
  assert(traced || !passages || b->stopped); /* every length of a table came from its halves */
  budget_free(b, passages);
  return traced;
}
