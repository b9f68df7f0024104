#include "core/text/formats/header.h"

#include <stdio.h>

enum { MOST_NUMBERS = 3 };

static maze_status refuse(reader *r, span place, const char *fault) {
  return reader_refuse(
      r, place.bytes, READ_BAD_HEADER,
      "The header %s. It must be whole numbers with blanks between: \"rows columns time\" for "
      "exact-time, \"rows columns\" for keys-doors.",
      fault);
}

/* False, taking nothing, for a number past INT32_MAX. */
static bool take_number(span *text, int32_t *number) {
  span rest = *text;
  int64_t value = 0;
  while (span_at_digit(rest) && value <= INT32_MAX)
    value = value * 10 + (*span_take(&rest, 1).bytes - '0');
  if (value > INT32_MAX)
    return false;
  *text = rest;
  *number = (int32_t)value;
  return true;
}

/* Moves to the next number, if only white space is before it. */
static bool goes_on(span *text) {
  span next = skip_space(*text);
  if (span_at_digit(next))
    *text = next;
  return span_at_digit(next);
}

/* Takes only one digit: where line breaks were stripped, what follows the terminator may join its last zero.
 */
static bool take_zero(span *text) {
  span next = skip_space(*text);
  if (!span_begins(next, "0"))
    return false;
  span_take(&next, 1);
  *text = next;
  return true;
}

/* After a first number of 0. Either kind may end with two zeros or three. */
static bool take_terminator(span *text, const case_header *previous) {
  if (!take_zero(text))
    return previous && !skip_space(*text).size;
  if (take_zero(text) || (previous && previous->time < 0))
    return true;
  span next = skip_blanks(*text);
  return next.size == text->size || !span_at_digit(next);
}

/* A sign, a comma or a point among the numbers is no cell. */
static maze_status check_what_follows(span text, reader *r) {
  span next = skip_blanks(text);
  if (next.size < 2 || !is_ascii_digit(next.bytes[1]) || !strchr("-+,;.x", *next.bytes))
    return MAZE_OK;
  char fault[sizeof "has ','"];
  snprintf(fault, sizeof fault, "has '%c'", *next.bytes);
  return refuse(r, next, *next.bytes == '.' ? "has a fraction" : fault);
}

maze_status header_read(span *text, const case_header *previous, case_header *header, reader *r) {
  span first = *text;
  int32_t numbers[MOST_NUMBERS] = {0, 0, -1};
  int count = 0;
  do {
    if (count == MOST_NUMBERS)
      return refuse(r, *text, "has more than three numbers");
    if (!take_number(text, &numbers[count++]))
      return refuse(r, *text, "has a number above 2147483647");
  } while (numbers[0] != 0 && goes_on(text));
  *header = (case_header){numbers[0], numbers[1], numbers[2]};
  if (header->rows == 0 && take_terminator(text, previous))
    return MAZE_OK;
  maze_status status = header->rows ? check_what_follows(*text, r) : MAZE_OK;
  if (status != MAZE_OK || (header->rows && header->columns))
    return status;
  if (header->rows && count == 1)
    return refuse(r, first, "has only one number");
  return reader_refuse(r, first.bytes, READ_BAD_HEADER,
                       "The header says 0 %s, but it is not the terminator, which is \"0 0 0\" or \"0 0\".",
                       header->rows ? "columns" : "rows");
}

size_t numbers_on_line(span text) {
  size_t numbers = 0;
  for (text = skip_blanks(text); span_take_digits(&text).size; text = skip_blanks(text))
    numbers++;
  return span_at_line_end(text) ? numbers : 0;
}
