#include "core/text/symbol.h"

#include "core/text/scanner.h"

#include <stdio.h>
#include <stdlib.h>

enum { JOINER = 0x200D, KEYCAP = 0x20E3, FIRST_SKIN_TONE = 0x1F3FB, LAST_SKIN_TONE = 0x1F3FF };

static bool has_no_width(int32_t code) {
  return code == 0x200B || code == 0xFEFF || code == 0xFE0E || code == 0xFE0F || code == JOINER ||
         code == KEYCAP || (code >= FIRST_SKIN_TONE && code <= LAST_SKIN_TONE);
}

span symbol_take_character(span *text) {
  utf8_character character = utf8_read(text->bytes, span_end(*text));
  span taken = span_take(text, character.size);
  /* Emoji that are joined show as one, for which the first stands. */
  if (character.code == JOINER && text->size && (*text->bytes & 0x80))
    span_take(text, utf8_read(text->bytes, span_end(*text)).size);
  if (has_no_width(character.code))
    return (span){taken.bytes, 0};
  return scan_is_wide_blank(character.code) ? span_of(" ") : taken;
}

static bool is_printable_ascii(char c) {
  return c > ' ' && c <= '~';
}

span symbol_trim(span text) {
  if (text.size == 0 || (is_printable_ascii(text.bytes[0]) && is_printable_ascii(text.bytes[text.size - 1])))
    return text;
  span kept = {text.bytes, 0};
  while (text.size) {
    span character = symbol_take_character(&text);
    if (character.size == 0 || symbol_is_blank(character))
      continue;
    if (kept.size == 0)
      kept.bytes = character.bytes;
    kept.size = (size_t)(text.bytes - kept.bytes);
  }
  return kept;
}

span symbol_take_value(span *text, char separator) {
  const char *at = text->bytes, *end = span_end(*text);
  const char *quote =
      text->size > 1 && *at == '"' && separator != '\n' ? memchr(at + 1, '"', text->size - 1) : NULL;
  for (at = quote ? quote : at; at < end && *at != separator;)
    at++;
  span value = symbol_trim(span_take(text, (size_t)(at - text->bytes)));
  *text = at < end ? (span){at + 1, text->size - 1} : (span){NULL, 0};
  return quote && quote + 1 == span_end(value) ? symbol_trim((span){value.bytes + 1, value.size - 2}) : value;
}

static bool take_one_of(span *text, char first, char second) {
  return text->size && (*text->bytes == first || *text->bytes == second) && span_take(text, 1).size;
}

static bool take_digits(span *text) {
  size_t size = text->size;
  while (text->size && is_ascii_digit(*text->bytes))
    span_take(text, 1);
  return text->size < size;
}

bool symbol_is_number(span value) {
  take_one_of(&value, '-', '+');
  if (!take_digits(&value))
    return false;
  if (take_one_of(&value, '.', '.'))
    take_digits(&value);
  if (!take_one_of(&value, 'e', 'E'))
    return value.size == 0;
  take_one_of(&value, '-', '+');
  return take_digits(&value) && value.size == 0;
}

bool symbol_is_word(span value) {
  return value.size > 1 && utf8_read(value.bytes, span_end(value)).size < value.size &&
         !symbol_is_number(value);
}

bool symbol_is_fragment(span value) {
  bool punctuated = false, drawn = false, mixed = false;
  for (const char *at = value.bytes; at < span_end(value); at++) {
    punctuated |= strchr(" \t,;'\"`()[]{}", *at) != NULL;
    drawn |= *at == '#' || *at == '.';
    mixed |= *at != *value.bytes;
  }
  return (punctuated || (drawn && mixed)) && symbol_is_word(value);
}

/* Whole numbers, with or without ".0", are most of what there is, and need no conversion. */
static symbol symbol_of_number(span value) {
  symbol plain = {""};
  span rest = value;
  take_one_of(&rest, '-', '-');
  bool zero_first = *rest.bytes == '0';
  take_digits(&rest);
  size_t size = value.size - rest.size;
  if (take_one_of(&rest, '.', '.'))
    while (take_one_of(&rest, '0', '0'))
      continue;
  char copy[64] = "";
  if (rest.size == 0 && size < sizeof plain.text && (!zero_first || size == 1))
    memcpy(plain.text, value.bytes, size);
  else if (value.size < sizeof copy)
    snprintf(plain.text, sizeof plain.text, "%.8g",
             strtod(memcpy(copy, value.bytes, value.size), NULL) + 0.0);
  return plain;
}

symbol symbol_of(span value) {
  if (value.size > 1 && symbol_is_number(value))
    return symbol_of_number(value);
  symbol plain = {" "};
  if (value.size)
    memcpy(plain.text, value.size < sizeof plain.text ? value.bytes : "",
           value.size < sizeof plain.text ? value.size : 1);
  return plain;
}
