#include "core/text/lines.h"

#include <stdlib.h>

static size_t skip_numbers(scanner *s) {
  size_t numbers = 0;
  for (scan_blanks(s); scan_at_digit(s); scan_blanks(s), numbers++)
    while (scan_at_digit(s))
      s->at++;
  return numbers;
}

bool line_is_header(scanner s) {
  size_t numbers = skip_numbers(&s);
  return (numbers == 2 || numbers == 3) && scan_at_line_end(&s);
}

static bool is_mentioned(const maze_legend *legend, span character) {
  return legend_mentions(legend, symbol_of(character).text);
}

/* A title has a letter that is no cell by default, and that the legend does not mention. */
static bool line_is_title(scanner s, const maze_legend *legend) {
  enum { LOOKED_AT = 80 };
  span rest = {s.at, (size_t)(s.end - s.at)}, line = span_take_line(&rest);
  for (int i = 0; i < LOOKED_AT && line.size && !scan_at_digit(&s); i++) {
    span character = symbol_take_character(&line);
    char c = (char)(character.size ? ascii_lower(*character.bytes) : ' ');
    if (((c & 0x80) || is_ascii_letter(c)) && !s.letters[(uint8_t)c] && !is_mentioned(legend, character))
      return true;
  }
  return false;
}

/* Nothing but digits, blanks and commas: never a row of a maze in which digits are not cells. */
static bool line_is_numbers(scanner s) {
  while (skip_numbers(&s) && s.at < s.end && *s.at == ',')
    s.at++;
  return scan_at_line_end(&s);
}

bool lines_find_header(scanner *s, const maze_legend *legend, bool digits_are_cells) {
  scanner next = *s;
  for (scan_space(&next); line_is_title(next, legend); scan_space(&next))
    scan_to_line_end(&next);
  if (!scan_at_digit(&next) || !(digits_are_cells ? line_is_header(next) : line_is_numbers(next)))
    return false;
  *s = next;
  return true;
}

static span take_number(scanner *s) {
  span number = {s->at, 0};
  for (; scan_at_digit(s); s->at++)
    number.size++;
  scan_blanks(s);
  return number;
}

/* A matrix is mostly 0 and 1. */
static bool is_likely_cell(span number, const maze_legend *legend, bool digits_are_cells) {
  return !number.size || (digits_are_cells && number.size == 1 && *number.bytes <= '1') ||
         is_mentioned(legend, number);
}

bool lines_header_may_be_row(scanner s, const maze_legend *legend, bool digits_are_cells) {
  if (*s.at == '0' && !line_is_header(s))
    return true;
  span rows = take_number(&s), columns = take_number(&s);
  if (digits_are_cells && (*rows.bytes == '0' || *columns.bytes == '0'))
    return true;
  return is_likely_cell(rows, legend, digits_are_cells) && is_likely_cell(columns, legend, digits_are_cells);
}

span lines_take_rows(scanner *s, int32_t rows, const maze_legend *legend, bool digits_are_cells) {
  span rest = {s->at, (size_t)(s->end - s->at)};
  span_take_line(&rest);
  span taken = {rest.bytes, 0};
  bool empty_is_row = digits_are_cells ? legend_mentions(legend, " ") : legend_makes_space_a_cell(legend);
  while (rows > 0 && rest.size) {
    span line = span_take_line(&rest), marks = symbol_trim(line);
    if (!digits_are_cells && line_is_header(scan_open(line.bytes, line.size)) &&
        !is_mentioned(legend, (span){marks.bytes, 1}))
      break;
    empty_is_row &= !memchr(line.bytes, ',', line.size) || legend_mentions(legend, ",");
    rows -= marks.size || empty_is_row;
    taken.size = (size_t)(rest.bytes - taken.bytes);
    s->at = span_end(line);
    s->line++;
  }
  return taken;
}

/* Takes a line that begins with `word`, and gives what follows the word; else NULL bytes. */
static span take_keyword_line(span *text, const char *word) {
  span line = {text->bytes, 0}, rest = *text;
  while (rest.size && !line.size)
    line = symbol_trim(span_take_line(&rest));
  if (line.size < strlen(word) || !span_is(span_take(&line, strlen(word)), word))
    return (span){NULL, 0};
  *text = rest;
  return symbol_trim(line);
}

static bool take_map_side(span *text, const char *word, int32_t *side) {
  span number = take_keyword_line(text, word);
  char *end;
  symbol digits = symbol_of(number);
  long value = strtol(digits.text, &end, 10);
  *side = *end || value < 0 || value > INT32_MAX ? *side : (int32_t)value;
  return number.bytes;
}

/* Above a judge's header, the same words are a title. */
bool lines_begin_map(span text) {
  span type = take_keyword_line(&text, "type");
  if (!span_is(type, "octile") && !span_is(type, "tile"))
    return false;
  scanner next = scan_open(text.bytes, text.size);
  scan_space(&next);
  return !scan_at_digit(&next);
}

maze_status lines_find_grid(span text, sheet *found, grid_error *error) {
  *found = (sheet){.text = text, .moving_ai = lines_begin_map(text)};
  span rest = text;
  if (take_keyword_line(&rest, "sep=").bytes) /* Excel's note of its separator */
    found->text = rest;
  if (!found->moving_ai)
    return MAZE_OK;
  take_keyword_line(&found->text, "type");
  while (take_map_side(&found->text, "height", &found->header_rows) ||
         take_map_side(&found->text, "width", &found->header_columns))
    continue;
  if (found->header_rows && found->header_columns && take_keyword_line(&found->text, "map").bytes)
    return MAZE_OK;
  grid_refuse(error, "bad-header", -1, -1,
              "A Moving AI map goes on with the lines \"height ROWS\", \"width COLUMNS\" and \"map\".");
  error->at = found->text.bytes;
  return MAZE_BAD_INPUT;
}
