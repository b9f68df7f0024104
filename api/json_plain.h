/* Skips what stands for itself in a JSON string. Grids and sentences are nearly all of that, so this is most
 * of what reading or writing one costs. */
#ifndef API_JSON_PLAIN_H
#define API_JSON_PLAIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A byte's top bit ends up set if it was set before, or if a subtraction borrowed, as one does for a control
 * character, a quote or a backslash. */
static inline bool json_is_plain_word(const char *bytes) {
  const uint64_t each = UINT64_C(0x0101010101010101);
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  uint64_t marks = word | (word - each * ' ') | ((word ^ each * '"') - each) | ((word ^ each * '\\') - each);
  return !(marks & each * 0x80);
}

/* Gives the first control character, quote, backslash or byte beyond ASCII, or `end`. */
static inline const char *json_skip_plain(const char *at, const char *end) {
  while (end - at >= (ptrdiff_t)sizeof(uint64_t) && json_is_plain_word(at))
    at += sizeof(uint64_t);
  while (at < end && (signed char)*at >= ' ' && *at != '"' && *at != '\\')
    at++;
  return at;
}

#endif
