/* Every way in which a walk can pass through a piece of the maze, and with what lengths. */
#ifndef CORE_EXACT_FRONTIER_TABLE_H
#define CORE_EXACT_FRONTIER_TABLE_H

#include "core/exact/frontier/arena.h"
#include "core/exact/frontier/lengths.h"

/* How the stretches inside a piece link up the ports in use. Counting those ports from 0, hexadecimal digit i
 * is the other end of the stretch that begins at the i-th. */
typedef uint64_t pairing;

enum { PAIRING_MAX_ENDS = 16 };

/* One stretch. Pairings of different ends are united by `|`. */
static inline pairing pairing_of(int32_t from, int32_t to) {
  return (pairing)to << 4 * from | (pairing)from << 4 * to;
}

static inline int32_t pairing_other_end(pairing links, int32_t end) {
  return (int32_t)(links >> 4 * end & 15);
}

typedef struct {
  pairing pairing;
  int32_t longest;
  uint32_t words; /* where its set of lengths is kept: the first word, which follows their count; 0 if it has
                     only one length */
} state;

/* The states of one crossing, longest first. */
typedef struct {
  uint32_t first, count;
} state_run;

typedef struct {
  state_run *runs; /* by crossing; NULL while the piece has no table */
  state *states;
  uint64_t *words;
} table;

/* Room in which one table after another is made. It starts zeroed. */
typedef struct {
  table table;
  size_t crossings, state_count, word_count;
  size_t run_capacity, state_capacity, word_capacity;
} table_maker;

/* These return false when the budget runs out. */
bool table_begin(table_maker *m, uint32_t crossings, budget *b);
/* `set` comes from lengths_close and is not empty. A crossing's states are added together, then sorted. */
bool table_add(table_maker *m, uint32_t crossing, pairing links, lengths set, budget *b);
void table_sort(table_maker *m, uint32_t crossing, budget *b);
bool table_keep(const table_maker *m, table *kept, arena *a, budget *b);
void table_maker_free(table_maker *m, budget *b);

static inline lengths table_lengths(const table *t, const state *s) {
  if (!s->words)
    return lengths_only(s->longest);
  const uint64_t *words = &t->words[s->words];
  return (lengths){words, (int32_t)words[-1], s->longest + 2 * bits_lowest(words[0])};
}

#endif
