/* Finds the sheets in a text by its lines. That is the only way where a digit or a blank may be a cell. */
#ifndef CORE_TEXT_LINES_H
#define CORE_TEXT_LINES_H

#include "core/text/scanner.h"
#include "core/text/sheet.h"

/* Whether the rest of the line is two or three whole numbers. */
bool line_is_header(scanner s);

/* Moves over titles to the first header. False, staying put, if a row comes first. */
bool lines_find_header(scanner *s, const maze_legend *legend, bool digits_are_cells);

/* Whether that header could instead be the first row of a matrix. */
bool lines_header_may_be_row(scanner s, const maze_legend *legend, bool digits_are_cells);

/* Takes up to `rows` rows, from the end of their header's line. */
span lines_take_rows(scanner *s, int32_t rows, const maze_legend *legend, bool digits_are_cells);

/* The one grid of a text that has no judge header: a Moving AI map, or all its lines. The one error code is
 * "bad-header". */
maze_status lines_find_grid(span text, sheet *found, grid_error *error);

/* Whether the text's first line is that of a Moving AI map. */
bool lines_begin_map(span text);

#endif
