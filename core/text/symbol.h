/* The symbols that a grid and its legend are written in: characters, and values such as numbers and words. */
#ifndef CORE_TEXT_SYMBOL_H
#define CORE_TEXT_SYMBOL_H

#include "core/grid.h"
#include "core/span.h"

/* Takes a character off `text`, which is not empty. A space of any width is " ", and a mark with no width,
 * such as what follows an emoji to change its look, is empty. */
span take_wide_character(span *text);

static inline span take_character(span *text) {
  return *text->bytes & 0x80 ? take_wide_character(text) : span_take(text, 1);
}

/* Whether what take_character gave is white space, or nothing. */
static inline bool is_blank(span character) {
  return !character.size || *character.bytes == ' ' || (*character.bytes >= '\t' && *character.bytes <= '\r');
}

static inline bool is_ellipsis(span character) {
  return span_begins(character, "\u2026");
}

/* These take off white space: within the line, across lines, and at both ends. */
span skip_blanks(span text);
span skip_space(span text);
span trim(span text);

/* In decimal notation, such as "-1", "0.5" or "1e+02". */
bool is_number(span value);

/* Neither a number nor one character. */
bool is_word(span value);

/* The one form in which a value is compared, so that 1.0 is 1, #FF0000 is #ff0000 and an empty value is a
 * space. Empty if the value is too long to be a symbol. */
symbol symbol_of(span value);

/* A symbol in one byte. An ASCII character is its own id, and a table numbers the longer symbols. */
typedef uint8_t symbol_id;

enum {
  SYMBOL_NONE,
  SYMBOL_WALL, /* these two need no legend: a format that draws its walls gives them */
  SYMBOL_FLOOR,
  SYMBOL_SURPLUS = 127, /* every symbol that a full table has no room for */
  SYMBOL_FIRST_LONG,
  SYMBOL_IDS = 256
};

/* Zeroed, it is empty. */
typedef struct {
  int count;
  symbol names[SYMBOL_IDS - SYMBOL_FIRST_LONG];
  symbol_id slots[SYMBOL_IDS]; /* a hash table of the names */
} symbol_table;

/* The first gives SYMBOL_NONE for a symbol that is not in the table, and the second adds it. */
symbol_id symbol_find(const symbol_table *table, const symbol *name);
symbol_id symbol_add(symbol_table *table, const symbol *name);

symbol symbol_name(const symbol_table *table, symbol_id id);

#endif
