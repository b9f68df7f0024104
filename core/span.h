/* A run of a user's bytes. It may hold NULs, and need not end in one. */
#ifndef CORE_SPAN_H
#define CORE_SPAN_H

#include "core/utf8.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
  const char *bytes; /* NULL for "absent" */
  size_t size;
} span;

static inline span span_of(const char *text) {
  return (span){text, strlen(text)};
}

static inline const char *span_end(span text) {
  return text.bytes + text.size;
}

static inline char span_last(span text) {
  return text.bytes[text.size - 1];
}

static inline bool span_begins(span text, const char *prefix) {
  return text.size >= strlen(prefix) && memcmp(text.bytes, prefix, strlen(prefix)) == 0;
}

/* Takes `size` bytes off the front. */
static inline span span_take(span *text, size_t size) {
  span taken = {text->bytes, size};
  *text = (span){text->bytes + size, text->size - size};
  return taken;
}

/* Takes off a line and its LF, CRLF or CR, and gives the line. */
static inline span span_take_line(span *text) {
  size_t size = 0;
  while (size < text->size && text->bytes[size] != '\n' && text->bytes[size] != '\r')
    size++;
  span line = span_take(text, size);
  span_take(text, text->size >= 2 && memcmp(text->bytes, "\r\n", 2) == 0 ? 2 : text->size > 0);
  return line;
}

/* Whatever the locale. */
static inline char ascii_lower(char c) {
  return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_ascii_letter(char c) {
  return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool is_ascii_digit(char c) {
  return c >= '0' && c <= '9';
}

static inline bool span_at_digit(span text) {
  return text.size && is_ascii_digit(*text.bytes);
}

static inline bool span_at_line_end(span text) {
  return !text.size || *text.bytes == '\n' || *text.bytes == '\r';
}

static inline span span_take_digits(span *text) {
  size_t size = 0;
  while (size < text->size && is_ascii_digit(text->bytes[size]))
    size++;
  return span_take(text, size);
}

/* Whether `text` is the lower-case `word` in any letter case. */
static inline bool span_is(span text, const char *word) {
  for (size_t i = 0; i < text.size; i++)
    if (!word[i] || ascii_lower(text.bytes[i]) != word[i])
      return false;
  return !word[text.size];
}

/* The size of the well-formed UTF-8 character that begins `text`, or 0. `size` is at least 1. */
static inline size_t utf8_character_size(const char *text, size_t size) {
  utf8_character character = utf8_read(text, text + size);
  return character.code == UTF8_INVALID ? 0 : character.size;
}

#endif
