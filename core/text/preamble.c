#include "core/text/preamble.h"

#include "core/utf8.h"

bool line_is_cells(scanner s) {
  return scan_run(&s, NULL, 0) > 0 && scan_at_line_end(&s);
}

/* Whether a title ends in a number and cells with a start, as "Input: 1 2 1 SD" does. */
static bool title_hides_case(scanner s) {
  bool number = false, start = false;
  while (!scan_at_line_end(&s)) {
    scan_blanks(&s);
    char letter = scan_cell(&s);
    start |= number && letter == CELL_START;
    if (!letter && !scan_at_line_end(&s)) {
      number = scan_at_digit(&s);
      start &= number;
      s.at++;
    }
  }
  return start;
}

text_preamble preamble_read(scanner s) {
  text_preamble top = {0};
  for (; s.at < s.end && !scan_at_digit(&s); top.lines++, scan_space(&s)) {
    if (line_is_cells(s)) {
      if (top.rows++ == 0)
        top.first_row = s;
    } else if (!top.hidden_case && title_hides_case(s)) {
      top.hidden_case = s.line;
    }
    scan_to_line_end(&s);
  }
  top.header = s;
  return top;
}

maze_status preamble_refuse(scanner *s, size_t lines, grid_error *error) {
  static const char advice[] = "Begin each case on a new line with \"rows columns [time]\".";
  if (lines == 0)
    return grid_refuse(error, "no-cases", -1, -1, "The text is empty. %s", advice);
  scan_run(s, NULL, 0);
  char name[UTF8_NAME_SIZE];
  utf8_name(s->at, s->end, name);
  return grid_refuse(error, "no-cases", -1, -1,
                     "The text has no header, and no line of only cells: here is %s. %s", name, advice);
}
