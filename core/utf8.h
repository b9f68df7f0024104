/* Just enough UTF-8 to read cells and to name a character that is not one. */
#ifndef CORE_UTF8_H
#define CORE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_INVALID = -1, UTF8_ELLIPSIS = 0x2026, UTF8_NAME_SIZE = 32 };

typedef struct {
  int32_t code; /* UTF8_INVALID for a byte that begins no character */
  size_t size;  /* at least 1 */
} utf8_character;

/* The character at `at`, which is before `end`. */
utf8_character utf8_read(const char *at, const char *end);

/* Writes up to 4 bytes, and returns how many. */
size_t utf8_write(int32_t code, char *out);

/* Names the character at `at` in ASCII, such as "'?'", "a tab" or "U+00E9". */
void utf8_name(const char *at, const char *end, char name[UTF8_NAME_SIZE]);

/* The same for one character, with the character itself if it is visible; or quotes the beginning of a longer
 * text. */
void utf8_name_text(const char *bytes, size_t size, char name[UTF8_NAME_SIZE]);

/* Whether it is UTF-8 with no control character. */
bool utf8_is_printable(const char *bytes, size_t size);

#endif
