/* A priority queue of small numbers by small keys, in constant time. Of equal keys the latest comes first. */
#ifndef CORE_EXACT_BUILDER_BUCKETS_H
#define CORE_EXACT_BUILDER_BUCKETS_H

#include "core/bits.h"

#include <stdbool.h>

enum { BUCKET_KEYS = 64 * 64, BUCKET_END = -1 };

typedef struct {
  uint64_t words;    /* which words of `keys` are not empty; the others may hold anything */
  uint64_t keys[64]; /* which keys have items */
  int32_t first[BUCKET_KEYS];
  int32_t *next; /* for each item */
} buckets;

static inline void buckets_clear(buckets *q) {
  q->words = 0;
}

static inline bool buckets_are_empty(const buckets *q) {
  return !q->words;
}

/* A key out of range counts as the nearest that is in range. */
static inline void buckets_put(buckets *q, int32_t item, int64_t wanted_key) {
  int32_t key = wanted_key < 0 ? 0 : wanted_key < BUCKET_KEYS ? (int32_t)wanted_key : BUCKET_KEYS - 1;
  int32_t word = key >> 6;
  uint64_t keys = q->words >> word & 1 ? q->keys[word] : 0, bit = UINT64_C(1) << (key & 63);
  q->next[item] = keys & bit ? q->first[key] : BUCKET_END;
  q->first[key] = item;
  q->keys[word] = keys | bit;
  q->words |= UINT64_C(1) << word;
}

/* Takes out an item with the least key. There must be one. */
static inline int32_t buckets_take(buckets *q) {
  int32_t word = bits_lowest(q->words), key = word * 64 + bits_lowest(q->keys[word]), item = q->first[key];
  q->first[key] = q->next[item];
  q->keys[word] &= q->keys[word] - (q->next[item] == BUCKET_END);
  q->words &= q->words - !q->keys[word];
  return item;
}

#endif
