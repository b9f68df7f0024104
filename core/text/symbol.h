/* The symbols that a grid and its legend are written in: characters, and values such as numbers and words. */
#ifndef CORE_TEXT_SYMBOL_H
#define CORE_TEXT_SYMBOL_H

#include "core/grid.h"
#include "core/span.h"

/* Takes a character off `text`, which is not empty. A space of any width is " ", and a mark with no width,
 * such as what follows an emoji to change its look, is empty. */
span symbol_take_character(span *text);

/* Takes off a value and the separator after it, without blanks or quotes around it. After the last value,
 * `text->bytes` is NULL. */
span symbol_take_value(span *text, char separator);

/* A space, or one of the controls from tab to carriage return. */
static inline bool symbol_is_blank(span character) {
  return *character.bytes == ' ' || (*character.bytes >= '\t' && *character.bytes <= '\r');
}

span symbol_trim(span text);

/* In decimal notation, such as "-1", "0.5" or "1e+02". */
bool symbol_is_number(span value);

/* Neither a number nor one character. */
bool symbol_is_word(span value);

/* A word such as "[0", "0 1 0" or "S.#", which is more likely a piece of a program's output than one cell. */
bool symbol_is_fragment(span value);

/* The one form in which a value is compared, so that 1.0 is 1 and an empty value is a space. Empty if the
 * value is too long to be a symbol. */
symbol symbol_of(span value);

#endif
