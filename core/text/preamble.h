/* What stands above the first header of a judge text: titles, or the rows of a bare grid. */
#ifndef CORE_TEXT_PREAMBLE_H
#define CORE_TEXT_PREAMBLE_H

#include "core/text/scanner.h"

typedef struct {
  scanner header;     /* the first line that begins with a digit, or the end */
  scanner first_row;  /* the first line above it that is only cells */
  size_t lines, rows; /* above it: those that are not blank, and those that are only cells */
  size_t hidden_case; /* the first title line that seems to hold a case, or 0 */
} text_preamble;

/* From the text's first character that is not white space. */
text_preamble preamble_read(scanner s);

/* The error for a text that is nothing but `lines` titles. */
maze_status preamble_refuse(scanner *s, size_t lines, grid_error *error);

/* Whether the rest of the line is cells and blanks. */
bool line_is_cells(scanner s);

#endif
