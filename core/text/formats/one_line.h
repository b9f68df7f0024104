/* Reads a case of judge text whose rows are all on one line, as after `curl -d @file`. */
#ifndef CORE_TEXT_FORMATS_ONE_LINE_H
#define CORE_TEXT_FORMATS_ONE_LINE_H

#include "core/text/rows.h"

/* Whether the case's one line holds more cells than a row does. */
bool one_line_holds_rows(reader *r, const written_grid *written);

/* `beside_header` is whether that line is the header's own. */
maze_status one_line_read(reader *r, const written_grid *written, bool beside_header, maze **out);

#endif
