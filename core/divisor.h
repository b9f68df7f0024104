#ifndef CORE_DIVISOR_H
#define CORE_DIVISOR_H

#include <stdint.h>

/* The greatest common divisor, which is never negative. With 0 it is the other number's size. */
static inline int32_t common_divisor(int32_t a, int32_t b) {
  while (b) {
    int32_t rest = a % b;
    a = b;
    b = rest;
  }
  return a < 0 ? -a : a;
}

#endif
