/* Reads the cells of one maze from judge text. */
#ifndef CORE_TEXT_ROWS_H
#define CORE_TEXT_ROWS_H

#include "core/text/header.h"
#include "core/text/options.h"

/* From just after the header's last digit. The caller frees the grid, even after an error. */
maze_status rows_read(scanner *s, const case_header *header, const text_options *options, maze **out,
                      grid_error *error);

#endif
