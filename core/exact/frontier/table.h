/* Every way in which a walk can pass through a piece of the maze, and with what lengths. */
#ifndef CORE_EXACT_FRONTIER_TABLE_H
#define CORE_EXACT_FRONTIER_TABLE_H

#include "core/budget.h"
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
  int32_t word_count;
  size_t first_word;
} state;

/* The states of one crossing, longest first. */
typedef struct {
  uint32_t first, count;
} state_run;

typedef struct {
  state_run *runs; /* by crossing; NULL while the piece has no table */
  state *states;
  uint64_t *words;
  size_t state_count, state_capacity, word_count, word_capacity;
} table;

/* These return false when out of memory. */
bool table_open(table *t, uint32_t crossings, budget *b);
/* `set` comes from lengths_close and is not empty. A crossing's states are added together, then sorted. */
bool table_add(table *t, uint32_t crossing, pairing links, lengths set, budget *b);
void table_sort(table *t, uint32_t crossing);
void table_free(table *t, budget *b);

static inline lengths table_lengths(const table *t, const state *s) {
  const uint64_t *words = &t->words[s->first_word];
  return (lengths){words, s->word_count, s->longest + 2 * bits_lowest(words[0])};
}

#endif
