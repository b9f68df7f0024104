/* From a sheet to a maze, through its legend. */
#ifndef CORE_TEXT_SHEET_READER_H
#define CORE_TEXT_SHEET_READER_H

#include "core/text/options.h"
#include "core/text/sheet.h"

/* The error codes are those of grid_alloc and grid_finish, "bad-legend", "bad-character" and "unequal-rows",
 * and under a header "short-row", "long-row" and "missing-rows". For a text, `error->at` is the place in it.
 */
maze_status sheet_read(const sheet *written, const text_options *options, maze **out, grid_error *error);

/* The error for a symbol, or an empty value, that is no cell, with its likely cause. */
maze_status sheet_refuse_symbol(maze_kind kind, bool default_letters, span found, int32_t row, int32_t column,
                                grid_error *error);

/* The error for a row that does not match its header. */
maze_status sheet_refuse_length(const maze *grid, int32_t row, size_t cells, grid_error *error);

#endif
