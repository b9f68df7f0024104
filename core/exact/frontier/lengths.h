/* Sets of lengths that share a parity, as bits. */
#ifndef CORE_EXACT_FRONTIER_LENGTHS_H
#define CORE_EXACT_FRONTIER_LENGTHS_H

#include "core/bits.h"
#include "core/budget.h"

/* Bit i stands for the length top - 2i, so the long ones, which matter most, come first. */
typedef struct {
  const uint64_t *words;
  int32_t word_count;
  int32_t top;
} lengths;

/* A set under construction. Whatever falls outside its `span` bits is not wanted. */
typedef struct {
  uint64_t *words;
  int32_t span;
  int32_t top;
  int32_t period; /* the set is of use only if all its lengths differ by multiples of this */
} length_window;

static inline int32_t lengths_words_for(int32_t span) {
  return (span + 63) / 64;
}

static inline lengths lengths_only(int32_t length) {
  static const uint64_t first_bit = 1;
  return (lengths){&first_bit, 1, length};
}

static inline bool lengths_has(lengths set, int32_t length) {
  int32_t below = set.top - length;
  return below >= 0 && below % 2 == 0 && below / 128 < set.word_count &&
         set.words[below / 128] >> (below / 2 % 64) & 1;
}

/* Adds to `sums` each length of `a` plus each of `b`. False if it left some out, because the budget stopped
 * or its work passed `stop_at`. */
bool lengths_add_sums(length_window sums, lengths a, lengths b, uint64_t stop_at, budget *spent);

/* The set that a window holds, without empty words at either end. */
lengths lengths_close(length_window window);

/* A length of `a` that makes `sum` with one of `b`, or -1. */
int32_t lengths_split(lengths a, lengths b, int32_t sum);

#endif
