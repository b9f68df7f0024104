#include "core/text/header.h"

#include "core/kinds.h"
#include "core/utf8.h"

enum { HEADER_MOST_NUMBERS = 3 };

static maze_status header_refuse(grid_error *error, const char *fault) {
  return grid_refuse(error, "bad-header", -1, -1,
                     "The header %s. It must be whole numbers with blanks between: \"rows columns time\" for "
                     "exact-time, \"rows columns\" for keys-doors.",
                     fault);
}

/* False, staying put, for a number past INT32_MAX. */
static bool header_number(scanner *s, int32_t *number) {
  scanner digits = *s;
  int64_t value = 0;
  while (scan_at_digit(&digits) && value <= INT32_MAX)
    value = value * 10 + (*digits.at++ - '0');
  if (value > INT32_MAX)
    return false;
  s->at = digits.at;
  *number = (int32_t)value;
  return true;
}

/* Moves to the next number, if only white space is before it. */
static bool header_goes_on(scanner *s) {
  scanner next = *s;
  scan_space(&next);
  if (!scan_at_digit(&next))
    return false;
  *s = next;
  return true;
}

/* Takes only zeros: where line breaks were stripped, the text after the terminator may join its last one. */
static bool header_zero(scanner *s) {
  scanner next = *s;
  if (!header_goes_on(&next) || *next.at != '0')
    return false;
  while (next.at < next.end && *next.at == '0')
    next.at++;
  *s = next;
  return true;
}

/* After a first number of 0. Either kind may end with two zeros or three. */
static bool header_is_terminator(scanner *s, const maze *previous) {
  scanner next = *s;
  if (!header_zero(s)) {
    scan_space(&next);
    return previous && next.at == next.end;
  }
  if (header_zero(s) || (previous && !kind_of(previous->kind)->timed))
    return true;
  next = *s;
  return !scan_blanks(&next) || !scan_at_digit(&next);
}

/* What follows the numbers on their line can only be cells. */
static maze_status header_check_rest(scanner *s, grid_error *error) {
  scanner rest = *s;
  if (scan_at_line_end(s))
    return MAZE_OK;
  if (*rest.at++ == '.' && scan_at_digit(&rest))
    return header_refuse(error, "has a fraction");
  rest = *s;
  scan_blanks(&rest);
  if (scan_at_line_end(&rest) || scan_cell(&rest))
    return MAZE_OK;
  *s = rest;
  char fault[sizeof "has " + UTF8_NAME_SIZE] = "has ";
  utf8_name(s->at, s->end, fault + sizeof "has " - 1);
  return header_refuse(error, fault);
}

maze_status header_read(scanner *s, const maze *previous, case_header *header, grid_error *error) {
  scanner first = *s;
  int32_t numbers[HEADER_MOST_NUMBERS] = {0, 0, -1};
  int count = 0;
  do {
    if (count == HEADER_MOST_NUMBERS)
      return header_refuse(error, "has more than three numbers");
    if (!header_number(s, &numbers[count++]))
      return header_refuse(error, "has a number above 2147483647");
  } while (numbers[0] != 0 && header_goes_on(s));
  *header = (case_header){kind_implied(count == 3), numbers[0], numbers[1], numbers[2]};
  if (header->rows == 0 && header_is_terminator(s, previous))
    return MAZE_OK;
  maze_status status = header->rows ? header_check_rest(s, error) : MAZE_OK;
  if (status != MAZE_OK || (header->rows && header->columns))
    return status;
  *s = first;
  if (header->rows && count == 1)
    return header_refuse(error, "has only one number");
  return grid_refuse(error, "bad-header", -1, -1,
                     "The header says 0 %s, but it is not the terminator, which is \"0 0 0\" or \"0 0\".",
                     header->rows ? "columns" : "rows");
}
