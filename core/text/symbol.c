#include "core/text/symbol.h"

#include <stdio.h>
#include <stdlib.h>

enum { JOINER = 0x200D, KEYCAP = 0x20E3, FIRST_SKIN_TONE = 0x1F3FB, LAST_SKIN_TONE = 0x1F3FF };

static bool has_no_width(int32_t code) {
  return code == 0x200B || code == 0xFEFF || code == 0xFE0E || code == 0xFE0F || code == JOINER ||
         code == KEYCAP || (code >= FIRST_SKIN_TONE && code <= LAST_SKIN_TONE);
}

/* The spaces that web pages, word processors and East Asian keyboards put in. */
static bool is_wide_space(int32_t code) {
  return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000;
}

span take_wide_character(span *text) {
  utf8_character character = utf8_read(text->bytes, span_end(*text));
  span taken = span_take(text, character.size);
  /* Emoji that are joined show as one, for which the first stands. */
  if (character.code == JOINER && text->size && (*text->bytes & 0x80))
    span_take(text, utf8_read(text->bytes, span_end(*text)).size);
  if (has_no_width(character.code))
    return (span){taken.bytes, 0};
  return is_wide_space(character.code) ? span_of(" ") : taken;
}

span skip_blanks(span text) {
  for (span rest = text; !span_at_line_end(rest) && is_blank(take_character(&rest));)
    text = rest;
  return text;
}

span skip_space(span text) {
  for (span rest = text; rest.size && is_blank(take_character(&rest));)
    text = rest;
  return text;
}

span trim(span text) {
  text = skip_space(text);
  if (!text.size || (signed char)span_last(text) > ' ')
    return text;
  span kept = {text.bytes, 0};
  while (text.size)
    if (!is_blank(take_character(&text)))
      kept.size = (size_t)(text.bytes - kept.bytes);
  return kept;
}

static bool take_one_of(span *text, char first, char second) {
  return text->size && (*text->bytes == first || *text->bytes == second) && span_take(text, 1).size;
}

bool is_number(span value) {
  take_one_of(&value, '-', '+');
  if (!span_take_digits(&value).size)
    return false;
  if (take_one_of(&value, '.', '.'))
    span_take_digits(&value);
  if (!take_one_of(&value, 'e', 'E'))
    return value.size == 0;
  take_one_of(&value, '-', '+');
  return span_take_digits(&value).size && value.size == 0;
}

bool is_word(span value) {
  return value.size > 1 && utf8_read(value.bytes, span_end(value)).size < value.size && !is_number(value);
}

/* Whole numbers, with or without ".0", are most of what there is, and need no conversion. */
static symbol symbol_of_number(span value) {
  symbol plain = {""};
  span rest = value;
  take_one_of(&rest, '-', '-');
  bool zero_first = *rest.bytes == '0';
  span_take_digits(&rest);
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
  if (!value.size)
    return (symbol){" "};
  if (is_number(value))
    return symbol_of_number(value);
  symbol plain = {""};
  if (value.size < sizeof plain.text)
    memcpy(plain.text, value.bytes, value.size);
  if (*plain.text == '#' && value.size == 7 && strspn(plain.text + 1, "0123456789ABCDEFabcdef") == 6)
    for (char *digit = plain.text; *digit; digit++)
      *digit = ascii_lower(*digit);
  return plain;
}

/* The slot that holds the name, or the free one where it belongs. Half of the slots stay free. */
static uint8_t slot_of(const symbol_table *table, const symbol *name) {
  uint64_t halves[2];
  memcpy(halves, name, sizeof halves);
  uint8_t slot = (uint8_t)((halves[0] + 31 * halves[1]) * UINT64_C(0x9E3779B97F4A7C15) >> 56);
  while (table->slots[slot] &&
         memcmp(&table->names[table->slots[slot] - SYMBOL_FIRST_LONG], name, sizeof *name) != 0)
    slot++;
  return slot;
}

symbol_id symbol_find(const symbol_table *table, const symbol *name) {
  bool is_ascii = !name->text[1] && !(name->text[0] & 0x80);
  return is_ascii ? (symbol_id)name->text[0] : table->slots[slot_of(table, name)];
}

symbol_id symbol_add(symbol_table *table, const symbol *name) {
  symbol_id id = symbol_find(table, name);
  if (id)
    return id;
  if (SYMBOL_FIRST_LONG + table->count == SYMBOL_IDS)
    return SYMBOL_SURPLUS;
  table->names[table->count] = *name;
  id = (symbol_id)(SYMBOL_FIRST_LONG + table->count++);
  table->slots[slot_of(table, name)] = id;
  return id;
}

symbol symbol_name(const symbol_table *table, symbol_id id) {
  return id < SYMBOL_FIRST_LONG ? (symbol){{(char)id}} : table->names[id - SYMBOL_FIRST_LONG];
}
