#include "core/utf8.h"

#include <stdio.h>

utf8_character utf8_read(const char *at, const char *end) {
  static const int32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
  const utf8_character invalid = {UTF8_INVALID, 1};
  uint8_t first = (uint8_t)*at;
  if (first < 0x80)
    return (utf8_character){first, 1};
  size_t size = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
  if (first < 0xC0 || first > 0xF4 || size > (size_t)(end - at))
    return invalid;
  int32_t code = first & (0x7F >> size);
  for (size_t i = 1; i < size; i++) {
    if (((uint8_t)at[i] & 0xC0) != 0x80)
      return invalid;
    code = code << 6 | ((uint8_t)at[i] & 0x3F);
  }
  if (code < least_code[size] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
    return invalid;
  return (utf8_character){code, size};
}

size_t utf8_write(int32_t code, char *out) {
  static const int32_t first_marks[] = {0, 0, 0xC0, 0xE0, 0xF0};
  size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  for (size_t i = size - 1; i > 0; i--, code >>= 6)
    out[i] = (char)(0x80 | (code & 0x3F));
  out[0] = (char)(first_marks[size] | code);
  return size;
}

void utf8_name(const char *at, const char *end, char name[UTF8_NAME_SIZE]) {
  int32_t code = utf8_read(at, end).code;
  if (code == UTF8_INVALID)
    snprintf(name, UTF8_NAME_SIZE, "the byte 0x%02X", (unsigned)(uint8_t)*at);
  else if (code == ' ' || code == '\t')
    snprintf(name, UTF8_NAME_SIZE, "a %s", code == ' ' ? "space" : "tab");
  else if (code == '\n' || code == '\r')
    snprintf(name, UTF8_NAME_SIZE, "a line break");
  else if (code > ' ' && code < 0x7F)
    snprintf(name, UTF8_NAME_SIZE, "'%c'", *at);
  else
    snprintf(name, UTF8_NAME_SIZE, "U+%04X", (unsigned)code);
}

/* The size of the beginning that is printable, and no longer than `most`. */
static size_t printable_size(const char *bytes, size_t size, size_t most) {
  size_t good = 0;
  while (good < size) {
    utf8_character character = utf8_read(bytes + good, bytes + size);
    if (character.code < ' ' || (character.code >= 0x7F && character.code < 0xA0) ||
        good + character.size > most)
      break;
    good += character.size;
  }
  return good;
}

/* Not one of the blanks, combining accents and marks of direction that would garble a sentence. */
static bool is_visible_beyond_ascii(int32_t code) {
  return (code > 0xAD && code < 0x300) || (code >= 0x370 && code < 0x590) ||
         (code >= 0x2070 && code < 0xFE00 && code != 0x3000) || (code > 0xFF00 && code < 0xFFF0) ||
         (code >= 0x1F000 && code < 0x20000);
}

void utf8_name_text(const char *bytes, size_t size, char name[UTF8_NAME_SIZE]) {
  size_t shown = printable_size(bytes, size, UTF8_NAME_SIZE - sizeof "\"...\"");
  utf8_character first = utf8_read(bytes, bytes + size);
  if (first.size == size && is_visible_beyond_ascii(first.code))
    snprintf(name, UTF8_NAME_SIZE, "'%.*s' (U+%04X)", (int)size, bytes, (unsigned)first.code);
  else if (shown == 0 || first.size == size)
    utf8_name(bytes, bytes + size, name);
  else
    snprintf(name, UTF8_NAME_SIZE, "\"%.*s%s\"", (int)shown, bytes, shown < size ? "..." : "");
}

bool utf8_is_printable(const char *bytes, size_t size) {
  return printable_size(bytes, size, size) == size;
}
