/* Makes the exact table of a piece from those of its halves. */
#ifndef CORE_EXACT_FRONTIER_JOIN_H
#define CORE_EXACT_FRONTIER_JOIN_H

#include "core/exact/frontier/piece.h"

typedef struct {
  int32_t least, most; /* the wanted lengths of the whole walk, bridges aside */
  int32_t period;      /* of the maze */
  uint64_t effort;     /* the work that one join may take */
  bool guessing;       /* keep a table that the effort cut short */
  bool longest_only;   /* keep only the longest length of each state */
} join_terms;

/* Room for one crossing's states, kept from join to join. It starts zeroed. */
typedef struct {
  pairing *pairings;
  uint64_t *words;
  uint32_t *slots; /* a hash table of one more than an index into `pairings` */
  uint32_t *queue; /* the crossings to be joined */
  size_t pairing_capacity, word_capacity, slot_capacity, queue_capacity;
  table_maker maker;
} join_scratch;

/* The piece needs both its bounds, and its halves their tables. If the effort is not enough it is left
 * without a table, or when guessing with a part of one. False when the budget runs out. */
bool join_halves(piece *p, join_terms terms, join_scratch *scratch, arena *a, budget *b);
void join_scratch_free(join_scratch *scratch, budget *b);

#endif
