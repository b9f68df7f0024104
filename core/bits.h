/* Bit counting that needs no particular CPU. */
#ifndef CORE_BITS_H
#define CORE_BITS_H

#include <stdint.h>

/* Written out, because without -mpopcnt the builtin is a library call. */
static inline int32_t bits_count(uint64_t x) {
  x -= x >> 1 & UINT64_C(0x5555555555555555);
  x = (x & UINT64_C(0x3333333333333333)) + (x >> 2 & UINT64_C(0x3333333333333333));
  x = (x + (x >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
  return (int32_t)(x * UINT64_C(0x0101010101010101) >> 56);
}

/* The position of the lowest set bit of a word that is not 0. */
static inline int32_t bits_lowest(uint64_t x) {
  return __builtin_ctzll(x);
}

#endif
